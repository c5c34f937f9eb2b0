// Builds elements. Text only ever becomes text nodes, so no name can turn into markup.
import { explained, t } from "./words.js";

const TOAST_MILLISECONDS = 7000;

function filled(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...shown(children));
  return element;
}

export const shown = (children) => [children].flat(Infinity).filter((c) => c != null && c !== false);
export const h = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);
export const field = (label, control) => h("label", {}, h("span", {}, label), control);
export const heading = (...text) => h("h1", { tabindex: -1 }, text);
export const list = (rows, kind = "") =>
  rows.length > 0 && h("ul", { class: `card list ${kind}` }, rows.map((row) => h("li", {}, row)));

export function form(onsubmit, attributes, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit(Object.fromEntries(new FormData(event.target)));
  };
  return h("form", { onsubmit: submit, ...attributes }, children);
}

export function swatch(colour) {
  const dot = h("span", { class: "swatch" });
  dot.style.background = colour;
  return dot;
}

let asking = null;
export const isAskingForPhoto = () => Boolean(asking?.isConnected);

/** A button that asks for a photo, straight from the camera if `capture`. */
export function photoButton(label, onphoto, { capture = false, ...attributes } = {}) {
  const input = h("input", { type: "file", accept: capture ? "image/*" : "image/*,.heic,.pdf", capture: capture && "environment", hidden: true });
  input.addEventListener("click", () => (asking = input));
  input.addEventListener("cancel", () => (asking = null));
  input.addEventListener("change", () => {
    asking = null;
    const [photo] = input.files;
    input.value = "";
    if (photo) onphoto(photo);
  });
  return [button(label, () => input.click(), attributes), input];
}

const unfolded = new Set();

/** A section that stays open or shut when the page is drawn again. */
export function folded(title, ...children) {
  const ontoggle = (event) => unfolded[event.target.open ? "add" : "delete"](title);
  return h("details", { class: "card", open: unfolded.has(title), ontoggle }, h("summary", {}, title), children);
}

/** Replaces the contents, and leaves the keyboard's focus on the element with the same `data-key`. */
export function redraw(container, children) {
  const key = document.activeElement?.dataset?.key;
  container.replaceChildren(...shown(children));
  if (key) container.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** Opens a sheet from the bottom of the screen, in place of any other. */
export function openSheet(title, ...children) {
  closeSheet();
  const top = h("div", { class: "spread" }, h("h2", { id: "sheet-title" }, title), button(t("Close"), closeSheet, { class: "plain" }));
  const onclose = () => sheet.remove();
  const sheet = h("dialog", { "aria-labelledby": "sheet-title", onclose }, top, h("p", { class: "error", role: "alert" }), children);
  document.body.append(sheet);
  sheet.showModal();
}

export function closeSheet() {
  document.querySelector("dialog[open]")?.close();
  document.querySelector("dialog")?.remove();
}

export function say(text) {
  document.getElementById("spoken").textContent = text;
}

let toastTimer;

export function complain(text) {
  const toast = document.getElementById("toast");
  (document.querySelector("dialog[open] .error") ?? toast).textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MILLISECONDS);
}

export const isBusy = () => document.body.ariaBusy === "true";

/** Does one thing at a time, so that a double tap is one step. Resolves to whether it worked. */
export async function attempt(work) {
  if (isBusy()) return false;
  document.body.ariaBusy = "true";
  document.getElementById("toast").replaceChildren();
  try {
    await work();
    return true;
  } catch (error) {
    complain(explained(error));
    return false;
  } finally {
    document.body.ariaBusy = "false";
  }
}
