// The switches that say that a table's game has ended, for when its rules cannot tell.
import { call } from "./api.js";
import { sameName } from "./places.js";
import { roundKind } from "./round-kinds.js";
import { step } from "./router.js";
import { settingControl } from "./rules.js";

const ENDING_PROBLEMS = ["unclear-end", "wrong-end"];

export const endingsOf = (game) => roundKind(game?.name).endings(game);

export const settingsAt = (round, table) => Object.entries(round.tables).find(([name]) => sameName(name, table))?.[1] ?? round;

export const isEndInQuestion = (turns) => turns.some(({ status, codes }) => status !== "ok" && codes.some((code) => ENDING_PROBLEMS.includes(code)));

export const isOver = (round, table, game, turns) => turns.some((turn) => turn.ends_game) || endingsOf(game).some(({ name }) => settingsAt(round, table)[name]);

export const changeAt = (round, table) => (body) => step(() => call("PATCH", "night/rounds", { query: { name: round.name, table }, body }));

export const endingControls = (round, table, game) => endingsOf(game).map((setting) => settingControl(setting, settingsAt(round, table), changeAt(round, table)));
