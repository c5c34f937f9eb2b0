// The game night's rounds, tables and players: how they are found, named and linked to.
import { startWords } from "./round-kinds.js";
import { boardLink, link } from "./router.js";
import { sentence, t } from "./words.js";

/** As the server compares names. The way through upper case makes "ß" and "ss" alike. */
export const nameKey = (name) => name?.normalize().replace(/\s+/g, " ").toUpperCase().toLowerCase();
export const sameName = (a, b) => nameKey(a) === nameKey(b);
export const isAmong = (name, names) => names.some((other) => sameName(other, name));
export const distinct = (names) => names.filter((name, n) => !isAmong(name, names.slice(0, n)));

export const roundNamed = (night, name) => night.rounds.find((round) => sameName(round.name, name));
export const roundWords = (name) => (/^\d/.test(name) ? t("round {name}", { name }) : name);
export const tableWords = (name) => (/^(\d|.$)/.test(name) ? t("table {name}", { name }) : name);
export const roundTitle = (name) => (/^\d/.test(name) ? sentence(roundWords(name)) : name);
export const tableTitle = (name) => sentence(tableWords(name));
export const placeTitle = ({ round, table }) => [round && roundTitle(round), table && tableWords(table)].filter(Boolean).join(", ");

export const nameOf = ({ turn, player, unnamed, name, game }) => (turn === 0 && !player && !unnamed ? startWords(game) : name);

export const roundLink = (name) => link("round", { name });

/** A score without a file links to its round, or to the game night if that round has not begun. */
export function scoreLink(night, score) {
  if (score.file) return boardLink(score);
  return roundNamed(night, score.round) ? link("round", { name: score.round, seat: score.name }) : link("night");
}

/** The scores that have been handed in for a round. */
export const handedIn = (night, round) => night.scores.filter((score) => score.file && sameName(score.round, round.name));

/** All players of a round, whether or not they have handed in or have a table. */
export function playersOf(night, round) {
  const scored = night.scores.filter((score) => score.player && sameName(score.round, round.name)).map((score) => score.player);
  return distinct([...(round.only ?? night.players).filter((name) => !isAmong(name, round.excused)), ...Object.values(round.seating).flat(), ...scored]);
}
