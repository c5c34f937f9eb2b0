// The service worker. It caches one whole release, so that the page starts offline. The build defines `FILES` above this line.
/* global FILES */

const ROOT = new URL(".", location.href);
const CACHE = `scorecam ${ROOT.pathname}`;
const addressOf = ({ path }) => new URL(path, ROOT).href;

async function missing() {
  const held = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return FILES.filter((file) => !held.has(addressOf(file)));
}

/** Every name holds a hash of the contents, so what two releases share is fetched once. */
async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all((await missing()).map(async (file) => {
    const response = await fetch(addressOf(file), { integrity: `sha256-${file.sha256}` });
    // A host may redirect `index.html`, and such a response cannot answer a navigation.
    await cache.put(addressOf(file), new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
  }));
}

async function activate() {
  await self.clients.claim();
  if (self.registration.installing || self.registration.waiting) return;
  const [cache, own] = [await caches.open(CACHE), new Set(FILES.map(addressOf))];
  for (const request of await cache.keys()) if (!own.has(request.url)) await cache.delete(request);
}

/** Tells the page whether the cache is whole. The browser, or any other app on this host, may have emptied it. */
async function check(page, { refill }) {
  const tell = async () => page.postMessage({ isWhole: (await missing()).length === 0 });
  await tell();
  if (refill) await install().then(tell, () => {});
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(event.data === "take over" ? self.skipWaiting() : check(event.source, event.data)));

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const isThePage = [ROOT.href, `${ROOT.href}index.html`].includes(origin + pathname);
  const file = FILES.find((file) => (isThePage ? file.path.endsWith("/index.html") : addressOf(file) === origin + pathname));
  if (file) event.respondWith(caches.match(addressOf(file), { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
