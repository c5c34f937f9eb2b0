// Sheets that rise from the bottom of the screen. Each is a step in the history, so Back closes it.
import { button, h, restoreDrafts, withKey } from "./dom.js";
import { t } from "./words.js";

let open = null;
let leaving = Promise.resolve();

if (history.state?.sheet) history.replaceState(null, "");

function remove() {
  const { sheet, opener, onclose } = open;
  open = null;
  sheet.remove();
  (withKey(opener) ?? document.querySelector("h1"))?.focus({ preventScroll: true });
  onclose?.();
}

addEventListener("popstate", () => open && !history.state?.sheet && remove());

/** Resolves once the sheet's entry has left the browser's history. */
export function closeSheet() {
  if (open) {
    remove();
    leaving = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
    history.back();
  }
  return leaving;
}

/** Replaces any sheet that is open. */
export async function openSheet(title, children, onclose) {
  await leaving;
  const opener = open?.opener ?? document.activeElement?.dataset?.key ?? "";
  if (open) remove();
  else history.pushState({ sheet: true }, "");
  const top = h("div", { class: "spread" }, h("h2", { id: "sheet-title" }, title), button(t("Close"), closeSheet, { class: "plain" }));
  const sheet = h("dialog", { "aria-labelledby": "sheet-title", onclose: () => open?.sheet === sheet && closeSheet() }, top, h("p", { class: "error", role: "alert" }), children);
  open = { sheet, opener, onclose };
  restoreDrafts(sheet);
  document.body.append(sheet);
  sheet.showModal();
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
    closeSheet();
  }, { class: "choice" });
  const closed = () => setTimeout(() => leaving.then(() => resolve(chosen)));
  openSheet(title, [h("p", {}, text), [...choices, [null, t("Cancel")]].map(offer)], closed);
});

export const confirmed = (title, text, words) => choose(title, text, [[true, words]]);

/** Each way has its `words` and perhaps a `detail`. It acts `atOnce`, during the tap, or `afterwards`, once the sheet has gone. */
export async function offer(title, text, ways) {
  const chosen = await choose(title, text, ways.filter(Boolean).map((way) => [way, way.words, way.detail, way.atOnce]));
  await chosen?.afterwards?.();
}
