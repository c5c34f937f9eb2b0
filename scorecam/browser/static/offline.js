// Makes the site work offline through a service worker, and asks the browser not to evict its storage.
import { status } from "./connection.js";

const ROOT = new URL("..", import.meta.url);
const HOUR = 3_600_000;

/** `isReady` is undefined until all files are cached, and false if they cannot be. `update` is the waiting service worker of a newer release. */
export const offline = {};

const tell = (news) => Object.assign(offline, news) && status.dispatchEvent(new Event("change"));

/** Runs `work` once the scorer has downloaded all its files. */
function onceComplete(work) {
  if (status.isComplete) work();
  else status.addEventListener("change", () => onceComplete(work), { once: true });
}

let registration, lastAsked;

/** The service worker answers whether the cache is whole. It refills it only after the scorer's own downloads, so that nothing is fetched twice. */
const checkCache = () => registration?.active?.postMessage({ refill: Boolean(status.isComplete) });

function look() {
  const { active, installing, waiting } = registration ?? {};
  installing?.addEventListener("statechange", look);
  tell({ update: active && waiting, ...(!active && { isReady: installing || waiting ? undefined : false }) });
  checkCache();
}

/** Offline, registering may fail although an earlier visit's service worker is there. */
async function register() {
  const { serviceWorker } = navigator;
  lastAsked = Date.now();
  registration = await serviceWorker.register(new URL("service.js", ROOT), { updateViaCache: "none" })
    .catch(() => serviceWorker.getRegistration(ROOT))
    .catch(() => null);
  registration?.addEventListener("updatefound", look);
  look();
}

/** Runs when the network or the user comes back. It repeats an installation that has failed, and asks for a new release once an hour. */
function catchUp() {
  if (document.hidden) return;
  if (!registration?.active) return register();
  checkCache();
  if (Date.now() - lastAsked < HOUR) return;
  lastAsked = Date.now();
  registration.update().catch(() => {});
}

async function watch() {
  if (!navigator.serviceWorker) return tell({ isReady: false });
  navigator.serviceWorker.onmessage = ({ data }) => tell({ isReady: data.isWhole || undefined });
  await register();
  onceComplete(checkCache);
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", catchUp);
}

/** On a first visit, waits until the worker has cached the downloads, so that nothing is fetched twice. */
export const startServiceWorker = () => (navigator.serviceWorker?.controller ? watch() : onceComplete(watch));

/** Reloads once a new release has taken over and `isIdle()` is true, since this release's files are then deleted. */
export function reloadWithNewRelease(isIdle) {
  let hasOne = Boolean(navigator.serviceWorker?.controller);
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    if (hasOne) setInterval(() => isIdle() && location.reload(), 200);
    hasOne = true;
  });
}

export async function requestPersistentStorage() {
  tell({ isPersistent: Boolean(await navigator.storage?.persist?.().catch(() => false)) });
}
