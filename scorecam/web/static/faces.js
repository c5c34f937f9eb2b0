// Draws a piece by its game's `looks`, one unit high and centred on its position.
import { h, svg } from "./dom.js";
import { EMPTY, attributesOf, colourOf, declared, spelled } from "./pieces.js";
import { term } from "./words.js";

export const INK = "#16181d";
export const PAPER = "#fafaf7";

const polar = (degrees, radius) => [Math.cos, Math.sin].map((f) => radius * f((degrees * Math.PI) / 180));
export const OUTLINES = {
  tile: [0, 60, 120, 180, 240, 300].map((degrees) => polar(degrees, 0.565)),
  card: [45, 135, 225, 315].map((degrees) => polar(degrees, 0.66)),
};

/** The direction, in degrees, in which a vertical, a rising and a falling stripe carry their number. */
const STRIPE_ANGLES = [-90, 150, 30];
/** A longer text gets smaller letters, so that it stays on its piece. */
const MOST_LARGE_LETTERS = 3;

// Browsers round very small font sizes, so faces are drawn a hundred times larger and scaled down.
const text = (words, [x, y], size, fill) => svg("text", { x, y, "font-size": size, fill }, words);
const label = (words, centre, size, fill) => text(words, centre, size * Math.min(1, MOST_LARGE_LETTERS / `${words}`.length), fill);

function striped(game, attributes) {
  // The vertical stripe lies on top, so it is drawn last.
  const stripes = game.looks.stripes.map((name, n) => ({ number: attributes[name], angle: STRIPE_ANGLES[n] })).reverse();
  const colour = (number) => colourOf(game, number) ?? PAPER;
  const band = ({ number, angle }) =>
    svg("polyline", { points: [polar(angle, 42), polar(angle, -42)].join(" "), stroke: colour(number), "stroke-width": 13 });
  const numeral = ({ number, angle }) => {
    const [cx, cy] = polar(angle, 30);
    return [svg("circle", { cx, cy, r: 17, fill: colour(number) }), text(number, [cx, cy], 25, INK)];
  };
  return [stripes.map(band), stripes.map(numeral)];
}

/** Its label, on its shape if it has one. The first letters of its colour's name serve the colour-blind. */
function labelled(game, attributes, read) {
  const values = Object.values(attributes);
  const [words, shape] = [attributes[game.looks.label] ?? read, declared(game.looks.shapes, values)];
  const coloured = values.find((value) => colourOf(game, value));
  const fill = colourOf(game, coloured) ?? PAPER;
  if (!shape) return label(words, [0, 0], 44, fill);
  return [svg("path", { d: shape, fill }), game.looks.label in attributes && label(words, [0, 2], 34, INK), coloured != null && text(term(coloured).slice(0, 2), [-29, -34], 18, PAPER)];
}

function markings(game, piece) {
  if (piece.read === EMPTY) return text("+", [0, 0], 40, "#8b909a");
  const attributes = attributesOf(piece);
  const symbol = declared(game.looks.symbols, Object.values(attributes));
  const isStriped = game.looks.stripes.some((name) => name in attributes);
  return [isStriped ? striped(game, attributes) : labelled(game, attributes, piece.read), symbol && text(symbol, [0, 32], 24, PAPER)];
}

export function face(game, piece) {
  const points = OUTLINES[piece.form].map(([x, y]) => [100 * x, 100 * y]).join(" ");
  const background = svg("polygon", { points, fill: piece.read === EMPTY ? "#2b2e35" : "#3b404a" });
  return svg("g", { transform: `translate(${piece.position}) scale(.01)`, class: "drawn" }, background, markings(game, piece));
}

/** A small picture of the piece with this text. Null if the game declares no such face. */
export function pieceIcon(game, read) {
  const own = game?.faces.find(([text]) => text === read)?.[1];
  const piece = own && { read, attributes: Object.entries(own), position: [0, 0], form: game.looks.stripes.length > 0 ? "tile" : "card" };
  return piece ? svg("svg", { class: "face", viewBox: "-.58 -.52 1.16 1.04", "aria-hidden": "true" }, face(game, piece)) : null;
}

export function shapeIcon(game, value) {
  const d = declared(game.looks.shapes, [value]);
  return d && svg("svg", { class: "shape", viewBox: "-50 -50 100 100", "aria-hidden": "true" }, svg("path", { d }));
}

/** Shows the pieces that a message spells as pictures. A text of digits alone stays, since it may be a number of points. */
export const withPieceIcons = (game, message) => message.split(/([\p{L}\d-]+)/u).map((word) => {
  const picture = /\D/.test(word) && pieceIcon(game, word);
  return picture ? h("span", { title: spelled(game, word) }, picture, h("span", { class: "unseen" }, word)) : word;
});
