// The page's icons, as strokes on a grid of 24 by 24.
import { button, svg } from "./dom.js";

const PATHS = {
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7",
  tonight: "M5 4h14v16H5zM5 9h14M10 9v11M5 14.5h14",
  history: "M4 4v16h16M8 15l3.5-4.5l3 2.5L20 6",
  gallery: "M4 5h16v14H4zM4 16l5-5l4 4l2.5-2.5L20 17M15.5 8.8v.4",
  flip: "M5 11a7 7 0 0 1 12.5-3.5M18 4v4h-4M19 13a7 7 0 0 1-12.5 3.5M6 20v-4h4",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  more: "M5 11.7v.6M12 11.7v.6M19 11.7v.6",
};

export const icon = (name) => svg("svg", { class: `icon ${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));

/** A button that shows only its icon. */
export const iconButton = (name, label, onclick, attributes = {}) =>
  button(icon(name), onclick, { class: "square", "aria-label": label, title: label, "data-key": label, ...attributes });
