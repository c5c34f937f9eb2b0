// Makes the site work offline through a service worker, and asks the browser not to evict its storage.
import { status } from "./connection.js";

const ROOT = new URL("..", import.meta.url);
const HOUR = 3_600_000;

/** `isReady` is undefined while the service worker installs. `update` is the waiting service worker of a newer release. */
export const offline = {};

const tell = (news) => Object.assign(offline, news) && status.dispatchEvent(new Event("change"));

function watch(registration) {
  const look = () => tell({
    isReady: Boolean(registration.active) || (registration.installing ? undefined : false),
    update: registration.active && registration.waiting,
  });
  const follow = () => registration.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", follow);
  follow();
  look();
  let checked = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - checked < HOUR) return;
    checked = Date.now();
    registration.update().catch(() => {});
  });
}

async function register() {
  try {
    watch(await navigator.serviceWorker.register(new URL("service.js", ROOT), { updateViaCache: "none" }));
  } catch {
    tell({ isReady: Boolean(navigator.serviceWorker?.controller) });
  }
}

/** On a first visit, waits until the worker has cached the downloads, so that nothing is fetched twice. */
export function startServiceWorker() {
  function registerIfComplete() {
    if (!status.isComplete) return;
    status.removeEventListener("change", registerIfComplete);
    register();
  }
  if (!navigator.serviceWorker?.controller) return status.addEventListener("change", registerIfComplete), registerIfComplete();
  register();
}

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
