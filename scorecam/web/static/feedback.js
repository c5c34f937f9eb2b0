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

/** Shows an error until it is closed, or until the next action begins. */
export function showError(text) {
  const inDialog = document.querySelector("dialog[open] .error");
  redraw(inDialog ?? notice, [h("span", {}, sentence(text)), !inDialog && button(t("Close"), dismiss, { class: "plain" })]);
  inDialog?.scrollIntoView({ block: "nearest" });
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
    showError(error.code ? error.message : t("a fault of ours: {cause}", { cause: error }));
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
  const answer = await question();
  show(true, label);
  return answer;
}
