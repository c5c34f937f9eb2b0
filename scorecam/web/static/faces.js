// Draws a tile or a card as it was read, one piece high and centred on the origin.
import { svg } from "./dom.js";
import { CARD_COLOURS, colourOf, likeliest, numbersOf } from "./pieces.js";

export const INK = "#16181d";
export const PAPER = "#fafaf7";

const turn = (degrees, radius) => [Math.cos, Math.sin].map((f) => radius * f((degrees * Math.PI) / 180));
export const OUTLINES = {
  tiles: [0, 60, 120, 180, 240, 300].map((degrees) => turn(degrees, 0.565)),
  cards: [45, 135, 225, 315].map((degrees) => turn(degrees, 0.66)),
};

/** Where the vertical, rising and falling stripe carry their numbers. */
const STRIPES = [-90, 150, 30];
const SHAPES = {
  c: "M-28 0a28 28 0 1 0 56 0a28 28 0 1 0-56 0",
  s: "M-25-25h50v50h-50z",
  t: "M0-36l35 60h-70z",
  p: "M-13-30h26v17h17v26h-17v17h-26v-17h-17v-26h17z",
};
const SYMBOLS = { s: "☀", m: "☾" };

// Browsers round very small font sizes, so faces are drawn a hundred times larger and scaled down.
const text = (words, [x, y], size, fill) => svg("text", { x, y, "font-size": size, fill }, words);

function tile(piece) {
  const stripes = numbersOf(piece).map((number, n) => ({ number, angle: STRIPES[n] })).reverse();
  const band = ({ number, angle }) =>
    svg("polyline", { points: [turn(angle, 42), turn(angle, -42)].join(" "), stroke: colourOf(number), "stroke-width": 13 });
  const numeral = ({ number, angle }) => {
    const [cx, cy] = turn(angle, 30);
    return [svg("circle", { cx, cy, r: 17, fill: colourOf(number) }), text(number, [cx, cy], 25, INK)];
  };
  return [stripes.map(band), stripes.map(numeral), text(SYMBOLS[piece.at(-1)] ?? "", [0, 32], 24, PAPER)];
}

function card(piece) {
  const [colour, shape, number] = piece;
  if (!(colour in CARD_COLOURS)) return text(piece, [0, 0], 44, PAPER);
  const initial = text(colour, [-33, -32], 22, PAPER);
  return [svg("path", { d: SHAPES[shape], fill: colourOf(colour) }), text(number, [0, 2], 34, INK), initial];
}

export function face(kind, { piece, position }) {
  const likely = likeliest(piece);
  const blank = { ".": text("+", [0, 0], 40, "#8b909a"), "?": text("?", [0, 0], 50, PAPER) }[likely];
  const points = OUTLINES[kind].map(([x, y]) => [100 * x, 100 * y]).join(" ");
  const ground = svg("polygon", { points, fill: likely === "." ? "#2b2e35" : "#3b404a" });
  const transform = `translate(${position}) scale(.01)`;
  return svg("g", { transform, class: "drawn" }, ground, blank ?? (kind === "tiles" ? tile : card)(likely));
}
