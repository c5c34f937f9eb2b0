// Hands a board in or moves it, and asks what to do where its seat is taken.
import { post } from "./api.js";
import { field, h, typed } from "./dom.js";
import { pausing } from "./feedback.js";
import { choose } from "./sheets.js";
import { sentence, t } from "./words.js";

export const nextRound = ({ rounds }) => `${Math.max(0, ...rounds.map(({ name }) => Number(name)).filter(Number.isInteger)) + 1}`;
export const roundTitle = (name) => (/^\d/.test(name) ? sentence(t("round {name}", { name })) : name);

export const playerField = (night, value, attributes) => [
  field(t("Player"), typed("player", value, { list: "players", maxlength: 60, pattern: ".*\\S.*", ...attributes })),
  h("datalist", { id: "players" }, night.players.map((name) => h("option", { value: name }))),
];

export function tableField(night, round, value, attributes) {
  const tables = new Set(night.scores.filter((score) => score.round === round && score.table).map((score) => score.table));
  for (const table of Object.keys(night.rounds.find(({ name }) => name === round)?.seating ?? {})) tables.add(table);
  return [
    field(t("Table, if there are several"), typed("table", value, { list: "tables", maxlength: 60, ...attributes })),
    h("datalist", { id: "tables" }, [...tables].map((name) => h("option", { value: name }))),
  ];
}

/** `work` gets what to do with a board that is in the way. Resolves to false if the person cancels. */
export async function despiteTaken(work, { canSwap = false } = {}) {
  try {
    return await work(undefined);
  } catch (error) {
    if (!["seat-taken", "handed-in"].includes(error.code)) throw error;
    const swap = ["swap", t("Swap"), t("The other board goes where this one was.")];
    const replace = ["replace", t("Replace"), t("The other board is set aside.")];
    const taken = await pausing(() => choose(t("That seat is taken"), sentence(error.message), canSwap ? [swap, replace] : [replace]));
    return taken ? work(taken) : false;
  }
}

export const handIn = (fields) => despiteTaken((taken) => post("night/boards", { ...fields, taken }));
