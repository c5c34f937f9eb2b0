// The options of a whole play: its game, who wins, and what its columns and sums are.
import { catalogue } from "./api.js";
import { button, field, folded, h, select } from "./dom.js";
import { winning } from "./games.js";
import { change, setOptions } from "./pad-steps.js";
import { choose } from "./dialogs.js";
import { sentence, t } from "./words.js";

export const NO_GAME = "none";

/** Choosing a game resets who wins, since each game has its own rule for that. */
async function chooseGame() {
  const choices = [[null, t("Recognise it")], [NO_GAME, t("Plain pad")], ...catalogue.forms.map(({ name, title }) => [name, title])];
  const chosen = await choose(t("Game"), t("The game says which numbers count, and who wins."), choices.map(([game, title]) => [{ game }, title]));
  if (chosen) await change((play) => (play.game === chosen.game ? play : { ...play, ...chosen, wins: null }));
}

export function gameButton({ view, play }) {
  const isUnclear = view.questions.some(({ code }) => code === "unclear-form");
  const how = play.game ? t("chosen") : isUnclear ? t("not certain") : view.recognised ? t("game recognised") : t("no game recognised");
  return button([h("span", { class: "unseen" }, `${t("Game")}: `), view.title ?? t("Plain pad"), h("span", { "aria-hidden": "true" }, " ▾"), h("small", {}, how)], chooseGame, { class: "game", "data-key": "game" });
}

export const winningRule = ({ view }) => view.players.length > 1 && view.wins && h("small", {}, sentence(winning()[view.wins]));

export function options({ play }) {
  const menu = (label, key, choices) => field(label, select(choices, play[key] ?? "", { "data-key": key, onchange: ({ target }) => setOptions({ [key]: target.value || null }) }));
  const asRead = ["", t("as they seem to be")];
  return folded(t("How it counts"), [
    menu(t("Winner"), "wins", [["", t("as the game has it")], ...Object.entries(winning())]),
    menu(t("The columns are"), "columns", [asRead, ["players", t("players")], ["rounds", t("rounds: each player has a row")], ["games", t("one player's games")]]),
    menu(t("Sums"), "sums", [asRead, ["last", t("the last row is the sum")], ["none", t("there are none")], ["running", t("all are running totals")]]),
  ]);
}
