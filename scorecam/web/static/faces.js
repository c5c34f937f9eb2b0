// Draws a tile or a card as it was read, one piece high and centred on the origin.
import { svg } from "./dom.js";
import { EMPTY, attributesOf, colourOf } from "./pieces.js";
import { term } from "./words.js";

export const INK = "#16181d";
export const PAPER = "#fafaf7";

const turn = (degrees, radius) => [Math.cos, Math.sin].map((f) => radius * f((degrees * Math.PI) / 180));
export const OUTLINES = {
  tile: [0, 60, 120, 180, 240, 300].map((degrees) => turn(degrees, 0.565)),
  card: [45, 135, 225, 315].map((degrees) => turn(degrees, 0.66)),
};

/** Where each stripe carries its number, from the lowest layer up. */
const STRIPES = { falling: 30, rising: 150, vertical: -90 };
const SHAPES = {
  circle: "M-28 0a28 28 0 1 0 56 0a28 28 0 1 0-56 0",
  square: "M-25-25h50v50h-50z",
  triangle: "M0-36l35 60h-70z",
  plus: "M-13-30h26v17h17v26h-17v17h-26v-17h-17v-26h17z",
};
const SYMBOLS = { sun: "☀", moon: "☾" };

// Browsers round very small font sizes, so faces are drawn a hundred times larger and scaled down.
const text = (words, [x, y], size, fill) => svg("text", { x, y, "font-size": size, fill }, words);

function tile(attributes) {
  const stripes = Object.entries(STRIPES).map(([name, angle]) => ({ number: attributes[name], angle }));
  const band = ({ number, angle }) =>
    svg("polyline", { points: [turn(angle, 42), turn(angle, -42)].join(" "), stroke: colourOf(number), "stroke-width": 13 });
  const numeral = ({ number, angle }) => {
    const [cx, cy] = turn(angle, 30);
    return [svg("circle", { cx, cy, r: 17, fill: colourOf(number) }), text(number, [cx, cy], 25, INK)];
  };
  return [stripes.map(band), stripes.map(numeral), text(SYMBOLS[attributes.symbol] ?? "", [0, 32], 24, PAPER)];
}

function card({ colour, shape, number }) {
  const initial = text(term(colour).slice(0, 2), [-29, -34], 18, PAPER);
  return [svg("path", { d: SHAPES[shape], fill: colourOf(colour) }), text(number, [0, 2], 34, INK), initial];
}

export function face(piece) {
  const [{ form, read, position }, attributes] = [piece, attributesOf(piece)];
  const points = OUTLINES[form].map(([x, y]) => [100 * x, 100 * y]).join(" ");
  const ground = svg("polygon", { points, fill: read === EMPTY ? "#2b2e35" : "#3b404a" });
  const plain = read === EMPTY ? text("+", [0, 0], 40, "#8b909a") : text(read, [0, 0], 44, PAPER);
  const drawn = "vertical" in attributes ? tile(attributes) : "shape" in attributes ? card(attributes) : plain;
  return svg("g", { transform: `translate(${position}) scale(.01)`, class: "drawn" }, ground, drawn);
}
