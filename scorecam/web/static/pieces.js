// A piece's attributes, colour and name, from what its game declares.
import { t, term } from "./words.js";

export const EMPTY = ".";

/** What a table of `game.looks` holds for the first of these values that is in it. */
export const declared = (table, values) => table[values.find((value) => Object.hasOwn(table, value))];
/** Scores from a pad have no `game`. */
export const colourOf = (game, value) => game && declared(game.looks.colours, [value]);
export const attributesOf = (piece) => Object.fromEntries(piece.attributes);
export const flagged = (entry) => new Set([...entry.doubts.map((d) => d.cell), ...entry.problems.flatMap((p) => p.cells)]);

/** A piece's text in words, unless it is only numbers anyway. */
export function spelled(game, text) {
  const values = Object.values(game.faces.find(([own]) => own === text)?.[1] ?? {});
  if (typeof values[0] === "string") return values.map(term).join(" ");
  return { [EMPTY]: t("empty"), "?": t("unreadable") }[text] ?? text;
}

/** A place beyond the first row or column has no name that a player would know. */
export const cellName = ({ vacancies }, piece) => (vacancies.includes(piece) && Math.min(...piece.position) < 0 ? "+" : term(piece.cell));
