// The service worker. It caches one whole release, so that the page starts offline. The build defines `FILES` above this line.
/* global FILES */
import { received } from "./receiving.js";

/** With more, a file would wait so long for its turn on a slow line that it seemed to have stalled. */
const FILES_AT_A_TIME = 4;

const ROOT = new URL(".", location.href);
const CACHE = `scorecam ${ROOT.pathname}`;
const addressOf = ({ path }) => new URL(path, ROOT).href;

async function missing() {
  const held = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return FILES.filter((file) => !held.has(addressOf(file)));
}

/** Every name holds a hash of the contents, so what two releases share is fetched once. */
async function fetchMissing() {
  const [cache, files] = [await caches.open(CACHE), await missing()];
  async function fetchInTurn() {
    for (let file; (file = files.pop()); ) await cache.put(addressOf(file), new Response(await received(addressOf(file), file)));
  }
  await Promise.all(Array.from({ length: FILES_AT_A_TIME }, fetchInTurn));
}

let filling = Promise.resolve();

/** Waits for an earlier fill, which may be about to fail, so that no file is fetched twice. */
const fill = () => (filling = filling.catch(() => {}).then(fetchMissing));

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
  if (refill) await fill().then(tell, () => {});
}

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(event.data === "take over" ? self.skipWaiting() : check(event.source, event.data)));

addEventListener("fetch", (event) => {
  if (event.request.headers.has("Ask-The-Host")) return; // see `isReplaced` in releases.js
  const { origin, pathname } = new URL(event.request.url);
  const isThePage = [ROOT.href, `${ROOT.href}index.html`].includes(origin + pathname);
  const file = FILES.find((file) => (isThePage ? file.path.endsWith("/index.html") : addressOf(file) === origin + pathname));
  if (file) event.respondWith(caches.match(addressOf(file), { cacheName: CACHE }).catch(() => null).then((kept) => kept ?? fetch(event.request)));
});
