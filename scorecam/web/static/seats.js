// Hands a board in or moves it, and asks what to do where its seat is taken.
import { post } from "./api.js";
import { datalist, field, typed } from "./dom.js";
import { withoutBusyIndicator } from "./feedback.js";
import { choose } from "./dialogs.js";
import { sentence, t } from "./words.js";

/** An input's `pattern` that refuses a value of only spaces. */
export const SOME_TEXT = ".*\\S.*";

export const playerField = (night, value, attributes) => [
  field(t("Player"), typed("player", value, { list: "players", maxlength: 60, pattern: SOME_TEXT, ...attributes })),
  datalist("players", night.players),
];

/** Runs `work`. If the seat is taken, it asks what to do and runs `work` again with the answer. Resolves to false on Cancel. */
export async function askingIfTaken(work, { canSwap = false, title = t("That seat is taken"), replacing = t("The other board is set aside.") } = {}) {
  try {
    return await work(undefined);
  } catch (error) {
    if (!["seat-taken", "handed-in"].includes(error.code)) throw error;
    const swap = ["swap", t("Swap"), t("The other board goes where this one was.")];
    const replace = ["replace", t("Replace"), replacing];
    const taken = await withoutBusyIndicator(() => choose(title, sentence(error.message), canSwap ? [swap, replace] : [replace]));
    return taken ? work(taken) : false;
  }
}

export const handIn = (fields) => askingIfTaken((taken) => post("night/boards", { ...fields, taken }));
