// Sends the page's requests to Python in a worker, so that no photo leaves the phone. It replaces the server's connection.js.
import { reloadIfReplaced } from "./releases.js";
import { newId, shownNight } from "./storage.js";
import { language, t } from "./words.js";

const MOST_PICTURES = 100;
const PICTURES = "/api/pictures/";
/** How long a failed worker stays stopped. Otherwise each of the page's polls would restart it. */
const PAUSE_MILLISECONDS = 15_000;
/** How long the worker's own scripts may take to arrive. */
const STALL_MILLISECONDS = 60_000;

/** The worker's state: the download progress of Python (`starting`) and of the nets (`rest`), the count of `decoded` photos, and any `failure`. */
export const status = Object.assign(new EventTarget(), { isReady: false });
const tell = (news) => Object.assign(status, news).dispatchEvent(new Event("change"));

export const isStaticSite = true;
export const isStarting = () => !status.isReady;

export const withMessage = ({ code, cause }) => ({
  code,
  message: {
    "too-old": t("this browser is too old to score by itself; update it, or run scorecam on a computer"),
    miscomputes: t("this browser computes wrongly, so its scores could not be trusted; update it or the phone"),
    "not-downloaded": t("a part of scorecam has not been downloaded yet; connect to the internet, and try again or reload"),
    "storage-full": t("this phone's storage is full, so nothing was changed; free some space, or export and delete an earlier game night"),
    "storage-lost": t("this browser has lost the connection to its storage; reload the page, and check that your last change is there"),
    "not-stored": t("this browser does not let the page store a game night, as in private browsing"),
  }[code] ?? t("the scorer has stopped, perhaps for lack of memory; close other apps, and try again ({cause})", { cause }),
});

const pending = new Map();
let worker = null, failedAt = -Infinity, asked = 0, stalling;

function fail(failure) {
  worker?.terminate();
  clearTimeout(stalling);
  [worker, failedAt] = [null, performance.now()];
  tell({ failure, isReady: false, starting: null, decoded: 0 });
  for (const resolve of pending.values()) resolve({ failure });
  pending.clear();
}

function start() {
  if (worker) return;
  tell({ failure: null });
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  stalling = setTimeout(() => fail({ code: "not-downloaded" }), STALL_MILLISECONDS);
  worker.addEventListener("error", ({ message }) => fail({ code: message ? "stopped" : "not-downloaded", cause: message }));
  worker.addEventListener("message", ({ data: { id, news, fatal, ...answer } }) => {
    clearTimeout(stalling);
    if (fatal) fail(fatal);
    else if (news) tell(news);
    else pending.get(id)?.(answer);
    pending.delete(id);
    if (answer.failure?.code === "not-downloaded") reloadIfReplaced();
  });
}

/** Reloads instead if the host has replaced this release, whose files it then no longer has. */
export async function startAgain() {
  if (!(await reloadIfReplaced())) start();
}

/** Runs one of the `tasks` in worker.js. Resolves to `{ result }` or `{ failure }`. */
export function ask(task, ...values) {
  if (!worker && performance.now() - failedAt > PAUSE_MILLISECONDS) start();
  if (!worker) return Promise.resolve({ failure: status.failure });
  return new Promise((resolve) => {
    pending.set(++asked, resolve);
    worker.postMessage({ id: asked, task, values });
  });
}

/** Encodes a form by hand. A `Request` could do it, but WebKit cannot read back one that holds a file. */
function multipart(form) {
  const boundary = `scorecam-${newId()}-${newId()}`;
  const parts = [...form].flatMap(([name, value]) => {
    const file = value instanceof Blob ? `; filename="${value.name.replace(/["\\\r\n]/g, encodeURIComponent)}"` : "";
    return [`--${boundary}\r\nContent-Disposition: form-data; name="${name}"${file}\r\n\r\n`, value, "\r\n"];
  });
  return { type: `multipart/form-data; boundary=${boundary}`, body: new Blob([...parts, `--${boundary}--\r\n`]) };
}

/** A request in the form that can be posted to the worker. It names this tab's night, which no other tab can change. */
export const asRequest = (path, { method = "GET", body = "" } = {}) =>
  ({ path, method, night: shownNight.get(), ...(body instanceof FormData ? multipart(body) : { type: "application/json", body: new Blob([body]) }) });

const pictures = new Map();

/** Fetches a picture from the worker, and gives a blob URL that an image can load. Only the latest URLs are kept. */
async function addressOf(url) {
  let address = pictures.get(url);
  if (!address) {
    const { result } = await ask("call", asRequest(url.replace("/api/", "")));
    if (result?.status !== 200) return url;
    address = URL.createObjectURL(result.body.slice(0, result.body.size, "image/jpeg"));
  }
  pictures.delete(url);
  pictures.set(url, address);
  for (const old of [...pictures.keys()].slice(0, -MOST_PICTURES)) {
    URL.revokeObjectURL(pictures.get(old));
    pictures.delete(old);
  }
  return address;
}

/** These routes need no worker, so that the page can be drawn while Python starts. */
const STATIC_ROUTES = {
  games: async () => (await fetch(new URL(`games-${language}.json`, import.meta.url))).json(),
  editions: () => ({ editions: [], default: null }),
};

/** Resolves to the answer's JSON, which may be an `error`. */
export async function send(path, options) {
  const known = STATIC_ROUTES[path.split("?")[0]];
  if (known) return known();
  const { result, failure } = await ask("call", asRequest(path, options));
  if (failure) return { error: withMessage(failure) };
  if (shownNight.get() == null) shownNight.set(result.night);
  const shown = [];
  const answer = JSON.parse(await result.body.text(), (_, value) => (value?.url?.startsWith?.(PICTURES) && shown.push(value), value));
  for (const picture of shown) picture.url = await addressOf(picture.url);
  return answer;
}

start();
