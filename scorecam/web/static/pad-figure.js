// A sheet's photo: whole, with a label beside each number, or a close-up of one part.
import { svg } from "./dom.js";
import { grown, placeLabels } from "./pad-labels.js";
import { forgetView } from "./pad-play.js";
import { step } from "./router.js";
import { t } from "./words.js";
import { zoomable } from "./zoom.js";

const COLOURS = { score: "#1a56b0", sum: "#137a3a", other: "#70747c", corrected: "#7b3fc4", flagged: "#ffb300" };
const RETRY_MILLISECONDS = 10_000;
let retriedAt = -Infinity;

/** Sends the photo again, since a restarted server has lost its picture. */
function fetchAgain() {
  if (performance.now() - retriedAt < RETRY_MILLISECONDS) return;
  retriedAt = performance.now();
  step(forgetView);
}

const image = ({ url, box: [, , width, height] }) => svg("image", { href: url, width, height, preserveAspectRatio: "none", onerror: fetchAgain });
const viewBoxOf = ({ x, y, width, height }) => [x, y, width, height].join(" ");

export const wholeOf = ({ picture: { box: [, , width, height] } }) => ({ x: 0, y: 0, width, height });

export function boxOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** The median height of a sheet's numbers. */
export function unitOf({ outlines }) {
  const heights = Object.values(outlines).map((outline) => boxOf(outline).height).sort((a, b) => a - b);
  return heights[Math.floor(heights.length / 2)] ?? 1;
}

/** A cell's likeliest reading, with a question mark if there are others. */
export const shortText = ({ text }) => text.replace(/\|.*/, "?") || "?";

function colourOf({ flagged }, { cell, role, corrected }) {
  return COLOURS[flagged.includes(cell) ? "flagged" : corrected ? "corrected" : role] ?? COLOURS.sum;
}

const ring = (box, colour, unit) =>
  svg("rect", { class: "ring drawn", ...box, rx: 0.12 * unit, stroke: colour, "stroke-width": (colour === COLOURS.flagged ? 0.07 : 0.03) * unit });

/** The `box` of a sheet's picture and nothing beyond it, with a ring around each of the `cells`. */
export function closeUp(sheet, box, { label, kind, cells = [] }) {
  const unit = cells.length > 0 && unitOf(sheet);
  const rings = cells.filter((cell) => cell in sheet.outlines).map((cell) => ring(grown(boxOf(sheet.outlines[cell]), 0.12 * unit), COLOURS.flagged, unit));
  const piece = svg("svg", { ...box, viewBox: viewBoxOf(box) }, image(sheet.picture), rings);
  return svg("svg", { class: `paper ${kind}`, viewBox: viewBoxOf(box), role: "img", "aria-label": label }, piece);
}

/** Widens a box so that the neighbouring numbers show, which tell where on the sheet it is. */
export function surroundings(sheet, box) {
  const [whole, wanted] = [wholeOf(sheet), grown(box, 0.9 * unitOf(sheet))];
  const [width, height] = [Math.min(Math.max(wanted.width, 2 * wanted.height), whole.width), Math.min(wanted.height, whole.height)];
  const within = (middle, length, most) => Math.min(Math.max(middle - length / 2, 0), most - length);
  return { x: within(box.x + box.width / 2, width, whole.width), y: within(box.y + box.height / 2, height, whole.height), width, height };
}

function label({ size, ...plate }, text, colour) {
  const ink = colour === COLOURS.flagged ? "#16181d" : "#fff";
  return [
    svg("rect", { class: "drawn label", ...plate, rx: size / 4, fill: colour }),
    svg("text", { x: plate.x + plate.width / 2, y: plate.y + plate.height / 2, "font-size": size, fill: ink, "aria-hidden": "true" }, text),
  ];
}

function target({ cell, text }, box, sheet, tap) {
  const pressed = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), tap(cell));
  return svg("rect", {
    class: "piece", ...box, "stroke-width": 0, role: "button", tabindex: 0, "aria-label": `${cell}: ${text}`,
    "data-key": `number ${sheet.number} ${cell}`, onclick: () => tap(cell), onkeydown: pressed,
  });
}

/** The zoomable photo with a label for each number. `headings` are the outlines of the names, which no label may cover. */
export function padFigure(sheet, headings, tap) {
  const [whole, unit] = [wholeOf(sheet), unitOf(sheet)];
  // The position of a number added by hand is a guess, so it is drawn below the numbers that were read.
  const cells = [...sheet.cells].sort((a, b) => a.outline.length - b.outline.length);
  const numbers = cells.map((cell) => ({ cell, box: grown(boxOf(sheet.outlines[cell.cell]), 0.04 * unit), text: shortText(cell), colour: colourOf(sheet, cell) }));
  const legible = Math.max(whole.width / 30, whole.height / 48);
  const plates = placeLabels(numbers, headings.map(boxOf), whole, Math.min(Math.max(legible, 0.45 * unit), 0.75 * unit));
  // A tap near a number or on its label counts too, unless it is on another number.
  const near = (box, { cell }) => svg("rect", { class: "near", ...box, onclick: () => tap(cell) });
  const figure = svg("svg", { class: "pad", viewBox: viewBoxOf(whole), role: "group", "aria-label": t("Score pad") }, [
    image(sheet.picture),
    numbers.map(({ cell, box, colour }) => [ring(box, colour, unit), near(grown(box, 0.3 * unit), cell)]),
    numbers.map(({ cell, text, colour }, n) => plates[n] && [label(plates[n], text, colour), near(grown(plates[n], 0), cell)]),
    numbers.map(({ cell, box }) => target(cell, box, sheet, tap)),
  ]);
  return zoomable(sheet.photo, figure, whole.width / whole.height, t("Tap a number to correct it."));
}
