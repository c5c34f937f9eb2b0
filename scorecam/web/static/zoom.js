// A picture that buttons or two fingers enlarge. It is panned by the browser's own scrolling.
import { button, h } from "./dom.js";
import { t } from "./words.js";

const MOST = 10;
const STEP = 1.7;
/** A touchpad reports a pinch as wheel movement. This many pixels of it enlarge by the factor e. */
const WHEEL = 150;

/** Each picture's zoom and scroll position, by key, so that they survive a redraw. */
const views = new Map();

function pinchOf([a, b]) {
  return { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2, spread: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) };
}

/** Turns pinches into calls of `zoom(factor, from, to)`, which moves the screen point `from` to `to`. */
function followFingers(frame, zoom) {
  let last = null;
  const listen = (name, listener) => frame.addEventListener(name, listener, { passive: false });
  const begin = ({ touches }) => (last = touches.length === 2 ? pinchOf(touches) : null);
  for (const name of ["touchstart", "touchend", "touchcancel"]) listen(name, begin);
  listen("touchmove", (event) => {
    if (!last || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const now = pinchOf(event.touches);
    if (last.spread > 0) zoom(now.spread / last.spread, last, now);
    last = now;
  });
  // Safari would enlarge the whole page.
  listen("gesturestart", (event) => event.preventDefault());
  listen("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / WHEEL), { x: event.clientX, y: event.clientY });
  });
}

/** `ratio` is the picture's width over its height. The buttons lie above it, where they stay put as it grows. */
export function zoomable(key, picture, ratio, hint) {
  if (!views.has(key)) views.set(key, { scale: 1, left: 0, top: 0 });
  const view = views.get(key);
  const remember = () => frame.isConnected && Object.assign(view, { left: frame.scrollLeft, top: frame.scrollTop });
  const frame = h("div", { class: "zoom", onscroll: remember }, picture);
  frame.style.setProperty("--ratio", ratio);
  frame.style.setProperty("--scale", view.scale);
  queueMicrotask(() => frame.scrollTo(view.left, view.top));

  function zoom(factor, from, to = from) {
    const before = picture.getBoundingClientRect();
    view.scale = Math.min(Math.max(view.scale * factor, 1), MOST);
    frame.style.setProperty("--scale", view.scale);
    const after = picture.getBoundingClientRect();
    const grew = after.width / before.width;
    frame.scrollBy(after.x + (from.x - before.x) * grew - to.x, after.y + (from.y - before.y) * grew - to.y);
    remember();
  }
  const byButton = (factor) => () => {
    const { x, y, width, height } = frame.getBoundingClientRect();
    zoom(factor, { x: x + width / 2, y: y + height / 2 });
  };
  followFingers(frame, zoom);
  const tools = h("div", { class: "tools" }, [
    h("small", {}, hint),
    button("−", byButton(1 / STEP), { class: "square", "aria-label": t("Zoom out"), "data-key": `smaller ${key}` }),
    button("+", byButton(STEP), { class: "square", "aria-label": t("Zoom in"), "data-key": `larger ${key}` }),
  ]);
  return [tools, frame];
}
