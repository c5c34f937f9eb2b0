// Chooses a round's game, and starts a round. A game that scorecam does not know is scored from a pad.
import { call, catalogue, gameNamed } from "./api.js";
import { button, field, form, h, select, submit, typed } from "./dom.js";
import { startRound } from "./new-rounds.js";
import { roundLink, roundWords } from "./places.js";
import { go, step } from "./router.js";
import { SOME_TEXT } from "./seats.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { t } from "./words.js";

export const winning = () => ({ highest: t("the highest total wins"), lowest: t("the lowest total wins") });

/** Whether this game's rules are not installed, so that its scores can only come from a pad. */
export const isOnPads = (game) => Boolean(game) && !gameNamed(game);

const eachOnce = (games) => games.filter(({ name }, n) => games.findIndex((other) => other.name === name) === n);
const padGamesOf = (night) => eachOnce(night.rounds.filter(({ game }) => isOnPads(game)).map(({ game, title }) => ({ name: game, title })));

/** The form fields `game` and `wins`, for a game that scorecam does not know. */
export const ownGameFields = (wins) => [
  field(t("Name of the game"), typed("game", "", { key: "own game", required: true, maxlength: 60, pattern: SOME_TEXT })),
  field(t("Who wins"), select([["", "–"], ...Object.entries(winning())], wins, { name: "wins", required: true, "data-key": "own wins" })),
];

/** `use` runs as one step. It gets the `game` and, if scorecam does not know that game, who `wins`. */
export function chooseGame(night, title, use) {
  const take = (chosen) => step(() => use(chosen).then(closeDialog));
  const offer = ({ name, title }) => {
    const earlier = night.rounds.find(({ game }) => game === name);
    const isKnown = catalogue.forms.some((form) => form.name === name) || gameNamed(name);
    return button(title, () => take(isKnown ? { game: name, wins: "" } : { game: title, wins: earlier.lowest_wins ? "lowest" : "highest" }), { "data-key": `game ${name}` });
  };
  return openDialog(title, [
    h("div", { class: "buttons" }, catalogue.games.map(offer)),
    h("h3", {}, t("On a score pad")),
    h("div", { class: "buttons" }, eachOnce([...padGamesOf(night), ...catalogue.forms.filter(({ name }) => isOnPads(name))]).map(offer)),
    h("h3", {}, t("Any other game")),
    form(take, {}, ownGameFields(), submit(t("Use this game"), "primary big")),
  ]);
}

export const changeGameButton = (night, round, label, attributes) =>
  button(label, () => chooseGame(night, label, (body) => call("PATCH", "night/rounds", { query: { name: round }, body })), attributes);

const start = async (body) => go(roundLink((await startRound(body)).started));

/** Starts a round of the game that the plan expects, or else asks which game. */
export function nextRoundButton(night) {
  const [game, label] = [night.next_game, t("Start {round}", { round: roundWords(night.next_round) })];
  const onclick = () => (game ? step(() => start({ game: game.name })) : chooseGame(night, label, start));
  return button(game ? `${label} (${game.title})` : label, onclick, { class: "primary" });
}

export const startButton = (night, attributes) => button(t("Start a round"), () => chooseGame(night, t("Start a round"), start), attributes);
