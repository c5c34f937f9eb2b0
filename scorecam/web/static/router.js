// Shows the page that the address names, and polls for other phones' changes.
import { isStarting } from "./connection.js";
import { button, h, heading, isBusy, redraw, warning } from "./dom.js";
import { attempt, showError, dismiss } from "./feedback.js";
import { closeDialog } from "./dialogs.js";
import { showNavigation } from "./navigation.js";
import { sentence, t } from "./words.js";

const POLL_MILLISECONDS = 2500;
const GONE = ["no-such-board", "no-such-round"];

const [main, connection] = [document.querySelector("main"), document.getElementById("connection")];
let pages, drawnFrom, drawnAt, latest = 0, isPolling = false;

export const link = (page, query = {}) => `#${page}?${new URLSearchParams(query)}`;
export const boardLink = ({ file, part }) => link("board", { file, part });

/** Changes the address. Call it within a `step`, which then draws the page. */
export async function go(address, { replace = false } = {}) {
  await closeDialog();
  history[replace || address === location.hash ? "replaceState" : "pushState"](null, "", address);
}

function current() {
  const [name, query] = location.hash.slice(1).split("?");
  return { name: Object.hasOwn(pages, name) ? name : "score", query: Object.fromEntries(new URLSearchParams(query)) };
}

/** Whether a redraw would now close a keyboard, a menu or a dialog, or swallow a tap. */
const isInUse = () => isBusy() || document.querySelector("dialog, main :is(input:not([type=checkbox]), select, textarea):focus, main :is(button, summary, svg):active");

function show(children) {
  const isNew = drawnAt !== location.hash;
  const { name } = current();
  showNavigation(name);
  main.classList.toggle("wide", Boolean(pages[name].isWide));
  redraw(main, children);
  drawnAt = location.hash;
  if (isNew) scrollTo(0, 0);
  if (isNew || document.activeElement === document.body) main.querySelector("h1")?.focus({ preventScroll: true });
}

/** Keeps what was last drawn for this address, marked as out of date. If nothing was, it shows the error alone. */
function showFailure(error) {
  const why = sentence(error.message);
  if (drawnFrom === why) return;
  const again = button(t("Try again"), () => step(() => {}));
  if (drawnAt === location.hash && !main.querySelector(".instead")) {
    redraw(connection, warning(h("p", {}, h("b", {}, t("What you see may be out of date.")), " ", why, " ", again)));
  } else {
    show(h("div", { class: "instead" }, heading(t("This cannot be shown")), warning(h("p", {}, why)), again));
  }
  drawnFrom = why;
}

async function refresh({ ifChanged = false } = {}) {
  const [{ name, query }, turn] = [current(), ++latest];
  try {
    const data = await pages[name].load(query);
    if (turn !== latest) return;
    const fingerprint = JSON.stringify(data);
    connection.replaceChildren();
    if (ifChanged && (fingerprint === drawnFrom || isInUse())) return;
    drawnFrom = fingerprint;
    show(pages[name].draw(data, query));
  } catch (error) {
    if (!error.code) throw error;
    if (turn !== latest) return;
    if (!GONE.includes(error.code)) return showFailure(error);
    await go(link("night"), { replace: true });
    await refresh();
    showError(t("what you were looking at is no longer there"));
  }
}

/** Runs one user action, and then draws the page again, even if the action was refused. */
export const step = (work, label) => attempt(async () => {
  try {
    return await work();
  } finally {
    await refresh();
  }
}, label);

/** Draws the page again if it has changed, unless it is in use. */
export async function poll() {
  if (isPolling || isBusy() || document.hidden || drawnAt !== location.hash) return;
  isPolling = true;
  await refresh({ ifChanged: true }).finally(() => (isPolling = false));
}

function navigate() {
  dismiss();
  drawnFrom = null;
  if (isStarting()) show(h("div", { class: "welcome instead" }, heading(t("Getting ready"))));
  main.classList.add("leaving");
  return refresh().finally(() => main.classList.remove("leaving"));
}

/** Scrolls a control that got the keyboard's focus out from under the sticky picture. */
function uncover({ target }) {
  const stage = main.querySelector(".stage");
  if (!stage || stage.contains(target) || !main.contains(target) || !target.matches(":focus-visible")) return;
  const [above, own] = [stage, target].map((element) => element.getBoundingClientRect());
  if (own.top < above.bottom && own.bottom > above.top) scrollBy(0, own.top - above.height - 8);
}

/** Each page has `load`, which gives plain values, and `draw`. One that `isWide` fills a laptop's screen. */
export function start(known) {
  pages = known;
  addEventListener("hashchange", navigate);
  addEventListener("focusin", (event) => requestAnimationFrame(() => uncover(event)));
  document.addEventListener("visibilitychange", poll);
  setInterval(poll, POLL_MILLISECONDS);
  return navigate();
}
