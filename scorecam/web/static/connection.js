// How the page reaches the routes: over HTTP. The site has another file in this one's place.
import { t } from "./words.js";

const PATIENCE = { GET: 20_000, other: 180_000 };

/** Whether there is no computer behind the page. */
export const isAlone = false;
/** Whether a call would have to wait until the scorer has loaded. */
export const isStarting = () => false;

/** Resolves to the answer's JSON, which may be an `error`. */
export async function send(path, options) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), PATIENCE[options.method] ?? PATIENCE.other);
  try {
    return await (await fetch(`/api/${path}`, { signal: waiting.signal, ...options })).json();
  } catch {
    return { error: { code: "no-server", message: t("the computer does not answer; check that scorecam runs there, and that this phone is on its network") } };
  } finally {
    clearTimeout(timer);
  }
}
