// Shows the busy indicator and error messages.
import { button, h, isBusy, redraw } from "./dom.js";
import { sentence, t } from "./words.js";

const [notice, working, spoken] = ["notice", "working", "spoken"].map((id) => document.getElementById(id));

export function announce(text) {
  if (spoken.textContent !== text) spoken.textContent = text;
}

export function dismiss() {
  notice.replaceChildren();
  document.querySelector("dialog .error")?.replaceChildren();
}

/** Shows an error until it is closed, or until the next action begins. A `remedy` has a button's `words` and `action`. */
export function showError(text, remedy) {
  const inDialog = document.querySelector("dialog[open] .error");
  const offer = (words, action) => button(words, () => {
    dismiss();
    action?.();
  }, { class: "plain" });
  redraw(inDialog ?? notice, [h("span", {}, sentence(text)), remedy && offer(remedy.words, remedy.action), !inDialog && offer(t("Close"))]);
  inDialog?.scrollIntoView({ block: "nearest" });
}

/** The codes of errors that may pass, and of those after which the page should start afresh. */
const PASSING = ["no-server", "not-downloaded", "not-read-yet", "not-stored", "stopped", "forgotten-photo"];
const NEEDING_A_RELOAD = [undefined, "our-fault", "no-such-route", "storage-lost"];

/** Null where the error asks for another input, which the page has the controls for. */
function remedyFor({ code, remedy }, again) {
  if (code === "storage-full") return { words: t("Open History"), action: () => (location.hash = "#history?") };
  if (remedy) return remedy;
  if (NEEDING_A_RELOAD.includes(code)) return { words: t("Reload"), action: () => location.reload() };
  return PASSING.includes(code) ? { words: t("Try again"), action: again } : null;
}

function show(busy, label = "") {
  document.body.setAttribute("aria-busy", busy);
  (document.querySelector("dialog[open]") ?? document.body).append(working);
  working.textContent = label;
}

/** Runs `work` under the busy indicator, and shows its error. Does nothing while other work runs. Resolves to whether it worked. */
export async function attempt(work, label = t("One moment")) {
  if (isBusy()) return false;
  dismiss();
  show(true, `${label} …`);
  try {
    return (await work()) !== false;
  } catch (error) {
    showError(error.code ? error.message : t("a fault of ours: {cause}", { cause: error }), remedyFor(error, () => attempt(work, label)));
    if (!error.code) reportError(error);
    return false;
  } finally {
    show(false);
  }
}

/** Hides the busy indicator while `question` waits for an answer. */
export async function withoutBusyIndicator(question) {
  const label = working.textContent;
  show(false);
  return question().finally(() => show(true, label));
}
