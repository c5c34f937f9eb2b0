// A photo or a diagram, with the scoring lines, the doubts and a button over each piece.
import { canvasOf } from "./canvases.js";
import { h, svg } from "./dom.js";
import { INK, OUTLINES, PAPER, face } from "./faces.js";
import { EMPTY, cellName, colourOf, declared, flagged, spelled } from "./pieces.js";
import { t, term } from "./words.js";

const WARNING = "#ffb300";
const LIT = "#8fe3ff";
const MARGIN = 1.05;
const CLOSE_UP_SPAN = 1.6;

const centreOf = (points) => [0, 1].map((axis) => points.reduce((sum, p) => sum + p[axis], 0) / points.length);
const along = (from, step, share) => [from[0] + share * step[0], from[1] + share * step[1]];
const between = (from, to) => [to[0] - from[0], to[1] - from[1]];
const within = (box, point, margin) =>
  point.map((at, axis) => Math.max(box[axis] + margin, Math.min(at, box[axis] + box[axis + 2] - margin)));

function sizeOf(outlines) {
  const area = (points) => points.reduce((sum, [x, y], n) => sum + x * points.at(n - 1)[1] - y * points.at(n - 1)[0], 0) / 2;
  const areas = outlines.map((outline) => Math.abs(area(outline))).sort((a, b) => a - b);
  return Math.sqrt(areas[areas.length >> 1]) || 1;
}

function image({ url, box: [x, y, width, height] }) {
  return svg("image", { href: url, x, y, width, height, preserveAspectRatio: "none" });
}

function tag(words, [x, y], size, background, colour = INK) {
  const width = 62 * words.length + 70;
  const plate = svg("rect", { x: -width / 2, y: -70, width, height: 140, rx: 70, fill: background });
  const transform = `translate(${x} ${y}) scale(${size / 100})`;
  return svg("g", { transform, class: "drawn" }, plate, svg("text", { "font-size": 100, fill: colour }, words));
}

const ring = (outline, stroke, width) => svg("polygon", { points: outline.join(" "), stroke, "stroke-width": width, class: "ring drawn" });

export const lineColour = (game, item) => colourOf(game, item.number) ?? "#ff7ad9";

/** The lines, each with its points at whichever end has room. */
function lines(items, outlines, { game, box, unit, small, lit, faint }) {
  const taken = [];
  return items.filter((item) => item.cells.length > 1 && item.cells.every((cell) => outlines.has(cell))).map((item) => {
    const centres = item.cells.map((cell) => centreOf(outlines.get(cell)));
    const beyond = (share, end = centres.at(-1), step = between(centres[0], centres.at(-1))) =>
      along(end, step, (share * unit) / Math.hypot(...step));
    if (taken.some((spot) => Math.hypot(...between(spot, beyond(0.8))) < 2.2 * small)) centres.reverse();
    taken.push(beyond(0.8));
    const points = [beyond(-0.45, centres[0]), ...centres, beyond(0.8)].join(" ");
    const [colour, width] = [lineColour(game, item), (item === lit ? 0.09 : 0.04) * unit];
    const strokes = (item === lit || !faint) && [
      svg("polyline", { points, stroke: INK, "stroke-width": width + 0.04 * unit }),
      svg("polyline", { points, stroke: PAPER, "stroke-width": width, "stroke-dasharray": item.broken_by && 0.2 * unit }),
    ];
    const kind = !lit ? "" : item === lit ? "lit" : "dimmed";
    const label = item.broken_by ? `(${item.points})` : `${item.points}`;
    return svg("g", { class: `drawn scoring ${kind}` }, strokes, tag(label, within(box, beyond(0.8), 1.2 * small), 1.15 * small, faint ? PAPER : colour));
  });
}

function pressable(outline, key, label, unit, press) {
  const onkeydown = (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    press();
  };
  const access = { role: "button", tabindex: 0, "aria-label": label, "data-key": key, onkeydown, onclick: press };
  return svg("polygon", { points: outline.join(" "), class: "piece", "stroke-width": 0.012 * unit, ...access });
}

function pieceLayer(piece, outline, board, { unit, small, lit, edit }) {
  const { entry, game } = board;
  const doubtful = (piece.read !== EMPTY || piece.source != null) && flagged(entry).has(piece.cell);
  const isLit = lit?.cells.includes(piece.cell);
  const name = cellName(board, piece);
  const label = `${name}: ${spelled(game, piece.read)}${doubtful ? `, ${t("in doubt")}` : ""}`;
  const mark = doubtful ? " ?" : piece.cell === lit?.broken_by ? " ✕" : piece.corrected && piece.outline.length ? " ✎" : "";
  const outlined = doubtful ? WARNING : (isLit || entry.played.includes(piece.cell)) && LIT;
  return [
    edit && pressable(outline, `piece ${piece.cell}`, label, unit, () => edit(piece)),
    outlined && ring(outline, outlined, 0.075 * unit),
    (mark || isLit) && tag(name + mark, centreOf(outline), 0.85 * small, doubtful ? WARNING : PAPER),
  ];
}

/** Counted pieces, numbered within each colour. Where they overlap, a label moves towards a free corner. */
function markLayer(marks, { game, unit, small, lit, editCount }) {
  const taken = [];
  const layers = marks.map((mark, n) => {
    const [centre, colour] = [centreOf(mark.outline), mark.doubtful ? WARNING : colourOf(game, mark.cell) ?? "#c9ccd2"];
    const spots = [centre, ...mark.outline.map((corner) => along(centre, between(centre, corner), 0.62))];
    const isFree = ([x, y]) => taken.every(([u, v]) => Math.abs(x - u) > 2.6 * small || Math.abs(y - v) > 1.2 * small);
    taken.push(spots.find(isFree) ?? centre);
    const [label, dimmed] = [mark.label + (mark.doubtful ? "?" : ""), lit && !lit.cells.includes(mark.cell)];
    const shape = [mark.cell && pressable(mark.outline, `mark ${n}`, label, unit, () => editCount(mark)), ring(mark.outline, colour, 0.025 * unit)];
    const number = marks.slice(0, n + 1).filter((other) => other.cell === mark.cell).length;
    const short = mark.cell ? `${term(mark.cell).slice(0, 2)}${number}${mark.doubtful ? "?" : ""}` : label;
    return [shape, tag(short, taken.at(-1), 0.8 * small, colour)].map((layer) => svg("g", { class: dimmed && "dimmed" }, layer));
  });
  return [layers.map(([shape]) => shape), layers.map(([, label]) => label)];
}

function figure(board, box, background, placed, marks, options) {
  const { entry, game } = board;
  const unit = sizeOf([...placed.map(([, outline]) => outline), ...marks.map((mark) => mark.outline)]);
  const scaled = { ...options, game, box, unit, small: Math.max(box[2], box[3]) / 30 };
  const { lit } = options;
  const isLitAsALine = lit && (lit.broken_by || declared(game?.looks.rings ?? {}, [lit.kind]));
  const items = [...entry.items.filter((item) => item.kind === "line"), ...(isLitAsALine ? [lit] : [])];
  const pieces = placed.map(([piece, outline]) => pieceLayer(piece, outline, board, scaled));
  const attributes = { viewBox: box.join(" "), role: "group", "aria-label": t("The pieces, as read") };
  const outlines = new Map(placed.map(([piece, outline]) => [piece.cell, outline]));
  const [buttons, rings, tags] = [0, 1, 2].map((layer) => pieces.map((layers) => layers[layer]));
  return svg("svg", attributes, background, buttons, rings, lines(items, outlines, scaled), tags, markLayer(marks, scaled));
}

export function photoFigure(board, source, picture, options) {
  const { entry } = board;
  const placed = entry.pieces.filter((piece) => piece.source === source).map((piece) => [piece, piece.outline]);
  const marks = entry.marks.filter((mark) => mark.source === source);
  return h("div", { class: "photo" }, canvasOf(picture), figure(board, picture.box, null, placed, marks, options));
}

export function diagram(board, pieces, options) {
  const placed = pieces.map((piece) => [piece, OUTLINES[piece.form].map((corner) => along(piece.position, corner, 1))]);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const all = pieces.map((piece) => piece.position[axis]);
    return [Math.min(...all) - MARGIN, Math.max(...all) + MARGIN];
  });
  const faces = pieces.map((piece) => face(board.game, piece));
  return figure(board, [left, top, right - left, bottom - top], faces, placed, [], { ...options, faint: true });
}

export function closeUp(picture, outline) {
  const [[x, y], side] = [centreOf(outline), CLOSE_UP_SPAN * sizeOf([outline])];
  const attributes = { viewBox: [x - side / 2, y - side / 2, side, side].join(" "), class: "close-up", "aria-hidden": "true" };
  return svg("svg", attributes, image(picture), ring(outline, PAPER, side / 120));
}
