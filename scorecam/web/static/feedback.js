// Shows that work is going on, and why it was refused.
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

/** Shows an error until it is closed, or until the next action begins. */
export function complain(text) {
  const inSheet = document.querySelector("dialog[open] .error");
  redraw(inSheet ?? notice, [h("span", {}, sentence(text)), !inSheet && button(t("Close"), dismiss, { class: "plain" })]);
  inSheet?.scrollIntoView({ block: "nearest" });
}

function show(busy, label = "") {
  document.body.setAttribute("aria-busy", busy);
  (document.querySelector("dialog[open]") ?? document.body).append(working);
  working.textContent = label;
}

/** Does one thing at a time, so that a double tap is one step. Resolves to whether it worked. */
export async function attempt(work, label = t("One moment")) {
  if (isBusy()) return false;
  dismiss();
  show(true, `${label} …`);
  try {
    return (await work()) !== false;
  } catch (error) {
    complain(error.code ? error.message : t("a fault of ours: {cause}", { cause: error }));
    if (!error.code) reportError(error);
    return false;
  } finally {
    show(false);
  }
}

/** Hides the busy indicator while `question` waits for an answer. */
export async function pausing(question) {
  const label = working.textContent;
  show(false);
  const answer = await question();
  show(true, label);
  return answer;
}
