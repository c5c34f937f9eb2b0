// How the page reaches the routes on the site: in a worker, so that no photo leaves the phone.
import { newId } from "./keep.js";
import { language, t } from "./words.js";

const AT_MOST_PICTURES = 100;
const PICTURES = "/api/pictures/";
/** So that a failure is not repeated at the pace at which the page looks for news. */
const PAUSE_MILLISECONDS = 15_000;

/** What the worker has last told: `starting` and `rest` as bytes done and in all, `decoded` photos, a `failure`. */
export const status = Object.assign(new EventTarget(), { isReady: false });
const tell = (news) => Object.assign(status, news).dispatchEvent(new Event("change"));

export const isAlone = true;
export const isStarting = () => !status.isReady;

export const explained = ({ code, cause }) => ({
  code,
  message: {
    "too-old": t("this browser is too old to score by itself; update it, or run scorecam on a computer"),
    "not-downloaded": t("a part of scorecam has not been downloaded yet; connect to the internet, and try again or reload"),
    "storage-full": t("this phone's storage is full, so nothing was changed; free some space, or export and delete an earlier game night"),
    "not-stored": t("this browser does not let the page store a game night, as in private browsing"),
  }[code] ?? t("the scorer has stopped, perhaps for lack of memory; close other apps, and try again ({cause})", { cause }),
});

const pending = new Map();
let worker = null, failedAt = -Infinity, asked = 0;

function fail(failure) {
  worker?.terminate();
  [worker, failedAt] = [null, performance.now()];
  tell({ failure, isReady: false, starting: null, decoded: 0 });
  for (const resolve of pending.values()) resolve({ failure });
  pending.clear();
}

export function start() {
  if (worker) return;
  tell({ failure: null });
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("error", ({ message }) => fail({ code: message ? "stopped" : "not-downloaded", cause: message }));
  worker.addEventListener("message", ({ data: { id, news, fatal, ...answer } }) => {
    if (fatal) fail(fatal);
    else if (news) tell(news);
    else pending.get(id)?.(answer);
    pending.delete(id);
  });
}

/** `task` is one of the worker's. Resolves to its `result`, or to a `failure`. */
export function ask(task, ...values) {
  if (!worker && performance.now() - failedAt > PAUSE_MILLISECONDS) start();
  if (!worker) return Promise.resolve({ failure: status.failure });
  return new Promise((resolve) => {
    pending.set(++asked, resolve);
    worker.postMessage({ id: asked, task, values });
  });
}

/** A `Request` would do this, but WebKit cannot read back one that holds a file. */
function multipart(form) {
  const boundary = `scorecam-${newId()}-${newId()}`;
  const parts = [...form].flatMap(([name, value]) => {
    const file = value instanceof Blob ? `; filename="${value.name.replace(/["\\\r\n]/g, encodeURIComponent)}"` : "";
    return [`--${boundary}\r\nContent-Disposition: form-data; name="${name}"${file}\r\n\r\n`, value, "\r\n"];
  });
  return { type: `multipart/form-data; boundary=${boundary}`, body: new Blob([...parts, `--${boundary}--\r\n`]) };
}

/** A call as the worker takes it. */
export const packed = (path, { method = "GET", body = "" } = {}) =>
  ({ path, method, ...(body instanceof FormData ? multipart(body) : { type: "application/json", body: new Blob([body]) }) });

const pictures = new Map();

/** The worker's pictures have no address that an image could load. */
async function addressOf(url) {
  let address = pictures.get(url);
  if (!address) {
    const { result } = await ask("call", packed(url.replace("/api/", "")));
    if (result?.status !== 200) return url;
    address = URL.createObjectURL(result.body.slice(0, result.body.size, "image/jpeg"));
  }
  pictures.delete(url);
  pictures.set(url, address);
  for (const old of [...pictures.keys()].slice(0, -AT_MOST_PICTURES)) {
    URL.revokeObjectURL(pictures.get(old));
    pictures.delete(old);
  }
  return address;
}

/** The page can be drawn from these before the worker is ready. */
const WITHOUT_THE_WORKER = {
  games: async () => (await fetch(new URL(`games-${language}.json`, import.meta.url))).json(),
  editions: () => ({ editions: [], default: null }),
};

/** Resolves to the answer's JSON, which may be an `error`. */
export async function send(path, options) {
  const known = WITHOUT_THE_WORKER[path.split("?")[0]];
  if (known) return known();
  const { result, failure } = await ask("call", packed(path, options));
  if (failure) return { error: explained(failure) };
  const shown = [];
  const answer = JSON.parse(await result.body.text(), (_, value) => (value?.url?.startsWith?.(PICTURES) && shown.push(value), value));
  for (const picture of shown) picture.url = await addressOf(picture.url);
  return answer;
}

start();
