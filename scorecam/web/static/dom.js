// Builds elements. Text only ever becomes text nodes, so no name can turn into markup.
import { forThisTab } from "./storage.js";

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

/** A button. Its `data-key` identifies it after a redraw, so that it keeps the keyboard's focus. */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, "data-key": typeof label === "string" && label, ...attributes }, label);
/** Ignores the second click of a double tap, which would repeat the action. */
export const once = (onclick) => (event) => event.detail < 2 && onclick();
export const submit = (label, kind) => h("button", { class: kind, "data-key": label }, label);
export const field = (label, control) => h("label", {}, h("span", {}, label), control);
export const heading = (...text) => h("h1", { tabindex: -1 }, text);
export const list = (rows, kind = "") =>
  rows.length > 0 && h("ul", { class: `card list ${kind}` }, rows.map((row) => h("li", {}, row)));
export const warning = (...children) => h("div", { class: "card warning" }, children);
/** A page's main action, with at most a few others. It stays at the foot of the screen. */
export const actionBar = (...children) => shown(children).length > 0 && h("div", { class: "actions" }, children);

/** `options` are pairs of a value and its label. */
export const select = (options, current, attributes = {}) =>
  h("select", attributes, options.map(([value, words]) => h("option", { value, selected: value === current }, words)));

export const datalist = (id, values) => h("datalist", { id }, values.map((value) => h("option", { value })));

export function swatch(colour) {
  const dot = h("span", { class: "swatch" });
  dot.style.background = colour;
  return dot;
}

export const isBusy = () => document.body.getAttribute("aria-busy") === "true";

// Drops the second click of a double tap if the first one brought another control under the finger.
let tapped = [];

addEventListener("click", (event) => {
  if (event.detail === 0) return;
  const control = event.target.closest("button, a, [data-key]");
  const before = tapped;
  tapped = [location.hash, event.target.closest("dialog"), control?.dataset.key ?? control?.textContent];
  if (event.detail > 1 && control && tapped.some((own, n) => own !== before[n])) {
    event.stopPropagation();
    event.preventDefault();
  }
}, true);

// What is typed into a control with a `data-draft` is kept until its form has been submitted successfully.
const draftKey = (control) => `draft ${location.hash} ${control.dataset.draft}`;
const drafted = (container) => [...container.querySelectorAll("[data-draft]")];

addEventListener("input", ({ target }) => target.dataset?.draft && forThisTab.set(draftKey(target), target.value));

export function restoreDrafts(container) {
  for (const control of drafted(container)) control.value = forThisTab.get(draftKey(control)) ?? control.value;
}

/** A text field or area whose contents are never lost to a redraw, a reload or a refusal. */
export function typed(name, value, { rows, key = name, ...attributes } = {}) {
  const shared = { name, "data-key": key, "data-draft": key, autocomplete: "off", ...attributes };
  return rows ? h("textarea", { rows, spellcheck: "false", autocapitalize: "off", ...shared }, value ?? "") : h("input", { value, ...shared });
}

/** `onsubmit` resolves to whether it worked. */
export function form(onsubmit, attributes, ...children) {
  async function submitted(event) {
    event.preventDefault();
    if (isBusy()) return;
    const drafts = drafted(event.target).map((control) => [draftKey(control), control.value]);
    for (const [key] of drafts) forThisTab.set(key, null);
    if (await onsubmit(Object.fromEntries(new FormData(event.target)))) return;
    for (const [key, value] of drafts) forThisTab.set(key, value);
    restoreDrafts(document);
  }
  return h("form", { onsubmit: submitted, ...attributes }, children);
}

/** A section that stays open or shut when the page is drawn again, by its `key`. */
export function foldedAs(key, title, children, attributes = {}) {
  const remember = ({ currentTarget }) => forThisTab.set(`open ${key}`, !currentTarget.parentElement.open);
  const summary = h("summary", { onclick: remember, "data-key": key }, title);
  return h("details", { open: Boolean(forThisTab.get(`open ${key}`)), ...attributes }, summary, children);
}

export const folded = (title, ...children) => foldedAs(title, title, children, { class: "card" });
/** Opens that section the next time that it is drawn. */
export const unfold = (key) => forThisTab.set(`open ${key}`, true);

export const withKey = (key) => document.querySelector(`[data-key="${CSS.escape(key)}"]`);

function refocus({ dataset, selectionStart, selectionEnd }) {
  const same = withKey(dataset.key ?? "");
  (same ?? document.querySelector("h1"))?.focus({ preventScroll: true });
  if (selectionStart != null && same?.selectionStart != null) same.setSelectionRange(selectionStart, selectionEnd);
}

const scrolling = (container) => [...container.querySelectorAll("[data-scrolls]")];

/**
 * Replaces the contents. The focus stays with its `data-key`, or else goes to the heading.
 * An element with `data-scrolls` keeps its horizontal scroll position.
 */
export function redraw(container, children) {
  const focused = container.contains(document.activeElement) && document.activeElement;
  const scrolled = new Map(scrolling(container).map(({ dataset, scrollLeft }) => [dataset.scrolls, scrollLeft]));
  container.replaceChildren(...shown(children));
  restoreDrafts(container);
  for (const element of scrolling(container)) element.scrollLeft = scrolled.get(element.dataset.scrolls) ?? 0;
  if (focused) refocus(focused);
}
