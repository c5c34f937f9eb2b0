// Leaves this release once the host has replaced it, since the files that it still lacks are then gone for good.

const ROOT = new URL("..", import.meta.url);
const ANSWER_MILLISECONDS = 15_000;

/** True only if the host's page is that of another release, and not if the host is away or has taken the site down. */
async function isReplaced() {
  const options = { cache: "no-store", headers: { "Ask-The-Host": "1" }, signal: AbortSignal.timeout(ANSWER_MILLISECONDS) };
  const index = await fetch(ROOT, options).then((answer) => answer.text()).catch(() => "");
  const hosted = index.match(/\bpage-[0-9a-f]+\//)?.[0];
  return Boolean(hosted) && !import.meta.url.includes(hosted);
}

/** Resolves to whether the page is reloading. */
export async function reloadIfReplaced() {
  if (!(await isReplaced())) return false;
  // The service worker would answer with this release again. Its cache stays, and the next one takes it over.
  await navigator.serviceWorker?.getRegistration(ROOT).then((registration) => registration?.scope === ROOT.href && registration.unregister()).catch(() => {});
  location.reload();
  return true;
}
