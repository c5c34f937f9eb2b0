// Makes the page last: its files through the service worker, and its storage against the browser's tidying.
import { status } from "./connection.js";

const ROOT = new URL("..", import.meta.url);
const HOUR = 3_600_000;

/** `isOffline` is undefined while that is being settled. `update` is a newer release, complete and waiting. */
export const lasting = {};

const tell = (news) => Object.assign(lasting, news) && status.dispatchEvent(new Event("change"));

function watch(registration) {
  const look = () => tell({
    isOffline: Boolean(registration.active) || (registration.installing ? undefined : false),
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
    tell({ isOffline: Boolean(navigator.serviceWorker?.controller) });
  }
}

/** At a first visit the worker downloads, with its progress. Only then does the service worker find it all there. */
export function keepFiles() {
  function onceComplete() {
    if (!status.isComplete) return;
    status.removeEventListener("change", onceComplete);
    register();
  }
  if (!navigator.serviceWorker?.controller) return status.addEventListener("change", onceComplete), onceComplete();
  register();
}

/** The release that this page came from is gone then. `isIdle` says that a reload would interrupt nothing. */
export function reloadWithNewRelease(isIdle) {
  let hasOne = Boolean(navigator.serviceWorker?.controller);
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    if (hasOne) setInterval(() => isIdle() && location.reload(), 200);
    hasOne = true;
  });
}

export async function keepStorage() {
  tell({ isKept: Boolean(await navigator.storage?.persist?.().catch(() => false)) });
}
