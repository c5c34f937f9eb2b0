// Dialogs at the bottom of the screen. Each is an entry in the browser's history, so Back closes it.
import { button, h, restoreDrafts, withKey } from "./dom.js";
import { t } from "./words.js";

/** More choices than this are shown as a plain list. */
const MOST_BUTTONS = 4;

let open = null;
let leaving = Promise.resolve();

if (history.state?.dialog) history.replaceState(null, "");

function remove() {
  const { dialog, opener, onclose } = open;
  open = null;
  dialog.remove();
  (withKey(opener) ?? document.querySelector("h1"))?.focus({ preventScroll: true });
  onclose?.();
}

addEventListener("popstate", () => open && !history.state?.dialog && remove());

/** Resolves once the dialog's entry has left the browser's history. */
export function closeDialog() {
  if (open) {
    remove();
    leaving = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
    history.back();
  }
  return leaving;
}

/** Replaces any dialog that is open. */
export async function openDialog(title, children, onclose, kind) {
  await leaving;
  const opener = open?.opener ?? document.activeElement?.dataset?.key ?? "";
  if (open) remove();
  else history.pushState({ dialog: true }, "");
  const top = h("div", { class: "spread" }, h("h2", { id: "dialog-title" }, title), button(t("Close"), closeDialog, { class: "plain" }));
  const dialog = h("dialog", { class: kind, "aria-labelledby": "dialog-title", onclose: () => open?.dialog === dialog && closeDialog() }, top, h("p", { class: "error", role: "alert" }), children);
  open = { dialog, opener, onclose };
  restoreDrafts(dialog);
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Resolves to the value of a choice, or to null. After its value and its words, a choice may have a
 * detail, and an action that browsers allow only during the tap.
 */
export const choose = (title, text, choices) => new Promise((resolve) => {
  let chosen = null;
  const offer = ([value, words, detail, action]) => button([words, detail && h("small", {}, detail)], () => {
    chosen = value;
    action?.();
    closeDialog();
  }, { class: "choice" });
  const isMenu = choices.length > MOST_BUTTONS;
  const closed = () => setTimeout(() => leaving.then(() => resolve(chosen)));
  openDialog(title, [text && h("p", {}, text), choices.map(offer), !isMenu && offer([null, t("Cancel")])], closed, isMenu && "menu");
});

export const confirmed = (title, text, words) => choose(title, text, [[true, words]]);

/** Each way has its `words` and perhaps a `detail`. It acts `atOnce`, during the tap, or `afterwards`, once the dialog has gone. */
export async function offer(title, text, ways) {
  const chosen = await choose(title, text, ways.filter(Boolean).map((way) => [way, way.words, way.detail, way.atOnce]));
  await chosen?.afterwards?.();
}
