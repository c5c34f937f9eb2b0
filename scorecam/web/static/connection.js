// Sends the page's requests to the server. The static site replaces this file with its own.
import { t } from "./words.js";

const TIMEOUT_MILLISECONDS = { GET: 20_000, other: 180_000 };

/** Whether the page scores in the browser, without a server. */
export const isStaticSite = false;
/** Whether a call would have to wait until the scorer has loaded. */
export const isStarting = () => false;

/** Resolves to the answer's JSON, which may be an `error`. */
export async function send(path, options) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), TIMEOUT_MILLISECONDS[options.method] ?? TIMEOUT_MILLISECONDS.other);
  try {
    return await (await fetch(`/api/${path}`, { signal: waiting.signal, ...options })).json();
  } catch {
    return { error: { code: "no-server", message: t("the computer does not answer; check that scorecam runs there, and that this phone is on its network") } };
  } finally {
    clearTimeout(timer);
  }
}
