// What the text form's pieces mean.
import { catalogue } from "./api.js";
import { phrase, t } from "./words.js";

export const CARD_COLOURS = { R: "red", Y: "yellow", G: "green", B: "blue" };
export const CARD_SHAPES = { c: "circle", s: "square", t: "triangle", p: "plus" };

/** The likeliest piece, without its marks of doubt. */
export const likeliest = (text) => text.split("|")[0].replace(/(?<=.)[?!]+$/, "");
export const numbersOf = (text) => (likeliest(text).match(text.includes("-") ? /\d+/g : /\d/g) ?? []).map(Number);
export const colourOf = (name) => catalogue.colours[CARD_COLOURS[name] ?? name];

/** Tiles on a hex board, cards in a grid, or counts of each colour. */
export const kindOf = (game) => (game.numbers ? "tiles" : game.in_turns ? "cards" : "counts");

export const flagged = (entry) => new Set([...entry.doubts.map((d) => d.cell), ...entry.problems.flatMap((p) => p.cells)]);

export function spelled(text) {
  const piece = likeliest(text);
  const [colour, shape, number] = piece;
  if (colour in CARD_COLOURS) return phrase(`${CARD_COLOURS[colour]} ${CARD_SHAPES[shape]} ${number}`);
  return { ".": t("empty"), "?": t("unreadable"), W: t("Wild") }[piece] ?? piece;
}

const letter = (n) => String.fromCharCode(65 + n);
const cellAt = (x, y) => (x < 0 || y < 0 ? null : `${x < 26 ? "" : letter(Math.floor(x / 26) - 1)}${letter(x % 26)}${y + 1}`);

/** The empty places that touch a grid. Those above it or to its left have no cell name. */
export function placesBeside(pieces) {
  const places = new Map();
  for (const { position: [x, y] } of pieces) {
    for (const at of [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]) places.set(`${at}`, at);
  }
  for (const { position } of pieces) places.delete(`${position}`);
  return [...places.values()].map((position) => ({ cell: cellAt(...position), piece: ".", position, outline: [] }));
}

export function gridText(pieces) {
  const texts = new Map(pieces.map((piece) => [`${piece.position}`, piece.piece]));
  const [columns, rows] = [0, 1].map((axis) => {
    const all = pieces.map((piece) => piece.position[axis]);
    return Array.from({ length: Math.max(...all) - Math.min(...all) + 1 }, (_, n) => Math.min(...all) + n);
  });
  return rows.map((y) => `${columns.map((x) => texts.get(`${x},${y}`) ?? ".").join(" ")}\n`).join("");
}
