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

function watch(registration) {
  // What the scorer is still downloading must not be fetched twice.
  const checkCache = () => registration.active?.postMessage({ refill: Boolean(status.isComplete) });
  function look() {
    tell({ update: registration.active && registration.waiting, ...(!registration.active && { isReady: registration.installing ? undefined : false }) });
    checkCache();
  }
  const follow = () => registration.installing?.addEventListener("statechange", look);
  navigator.serviceWorker.onmessage = ({ data }) => tell({ isReady: data.isWhole || undefined });
  registration.addEventListener("updatefound", follow);
  follow();
  look();
  onceComplete(checkCache);
  addEventListener("online", checkCache);
  document.addEventListener("visibilitychange", () => document.hidden || checkCache());
  let checked = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - checked < HOUR) return;
    checked = Date.now();
    registration.update().catch(() => {});
  });
}

async function register() {
  try {
    const registering = navigator.serviceWorker.register(new URL("service.js", ROOT), { updateViaCache: "none" });
    watch(await registering.catch(() => navigator.serviceWorker.getRegistration(ROOT)));
  } catch {
    tell({ isReady: false });
  }
}

/** On a first visit, waits until the worker has cached the downloads, so that nothing is fetched twice. */
export const startServiceWorker = () => (navigator.serviceWorker?.controller ? register() : onceComplete(register));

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
