// The buttons that settle an open item: something other than a board that keeps the standings provisional.
import { call } from "./api.js";
import { decisionRows } from "./decisions.js";
import { button, h, list, once, redraw } from "./dom.js";
import { changeGameButton, nextRoundButton, winning } from "./games.js";
import { ABSENT, typingButton } from "./handing-in.js";
import { roundNamed, roundTitle, roundWords, sameName } from "./places.js";
import { deleteRoundButton, removePad } from "./removing.js";
import { roundKind } from "./round-kinds.js";
import { step } from "./router.js";
import { editSeating } from "./seating.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { sentence, t } from "./words.js";

const planning = (rounds) => call("PATCH", "night", { body: { rounds } });
const begun = (night) => night.rounds.map(({ name }) => name);
/** The rounds in the form that the plan already uses: a list of names, or a count. */
const planOf = (night, names) => (Array.isArray(night.regulations.rounds) ? names : names.length);
const stepButton = (label, work) => button(label, once(() => step(work)));

function orderRounds(night) {
  const section = h("div");
  function draw(names) {
    const earlier = (n) => () => draw([...names.slice(0, n - 1), names[n], names[n - 1], ...names.slice(n + 1)]);
    const row = (name, n) => h("div", { class: "line" }, [
      h("span", {}, roundTitle(name)),
      n > 0 && button("↑", earlier(n), { class: "plain", "aria-label": t("{name} was played earlier", { name }), "data-key": `earlier ${name}` }),
    ]);
    redraw(section, [list(names.map(row)), button(t("This is their order"), () => step(() => planning([...names, ...night.unplayed]).then(closeDialog)), { class: "primary big" })]);
  }
  draw(begun(night));
  return openDialog(t("Put the rounds in order"), section);
}

function notPlayed(night, item) {
  const [round, last] = [roundNamed(night, item.round), night.rounds.at(-1)];
  if (round) return [!round.game && changeGameButton(night, round.name, t("Choose the game")), deleteRoundButton(night, round)];
  const end = () => planning(planOf(night, begun(night)));
  return [nextRoundButton(night), last && night.unplayed.length > 0 && stepButton(t("End after {round}", { round: roundWords(last.name) }), end)];
}

function notOver(night, { round, table, game }) {
  const end = () => call("PATCH", "night/rounds", { query: { name: round, table }, body: { over: true } });
  const isDealtAgain = roundKind(game).dealsAgain && night.next_game?.name === game;
  return [isDealtAgain && nextRoundButton(night), round !== "" && stepButton(t("End the game here"), end)];
}

const reseat = (label) => (night, item) => {
  const round = roundNamed(night, item.round);
  return round && button(label(), () => editSeating(night, round));
};

function unclearDecision(night, { name, reasons }) {
  const rows = () => decisionRows(night, ({ player }) => sameName(player, name));
  return button(t("Change or remove the decision"), () => openDialog(name, [h("p", {}, sentence(reasons[0])), rows()]));
}

const unplanned = (night, { round }) => [
  stepButton(t("Add it to the plan"), () => planning(planOf(night, [...begun(night), ...night.unplayed]))),
  deleteRoundButton(night, roundNamed(night, round)),
];

function whoWins(night, { game }) {
  async function settle(wins) {
    for (const { name } of night.rounds.filter((round) => round.game === game)) await call("PATCH", "night/rounds", { query: { name }, body: { wins } });
  }
  return Object.entries(winning()).map(([wins, words]) => stepButton(sentence(words), () => settle(wins)));
}

const ANSWERS = {
  "not-played": notPlayed,
  "not-over": notOver,
  "alone-at-a-table": reseat(() => t("Change the seating")),
  "two-tables": reseat(() => t("Change the seating")),
  "no-seating": reseat(() => t("Seat by hand")),
  "no-order": (night) => button(t("Put the rounds in order"), () => orderRounds(night)),
  "no-game": whoWins,
  "empty-column": (night, { round, name }) => typingButton(t("Absent"), () => ({ round, player: name }), ABSENT, name),
  "unclear-decision": unclearDecision,
  "unplanned-round": unplanned,
  "unused-pad": (night, { name }) => stepButton(t("Remove the pad"), () => removePad(night.pads.find(({ file }) => file === name))),
  "event-within": (night, { round }) => deleteRoundButton(night, roundNamed(night, round)),
};

export const answers = (night, item) => ANSWERS[item.codes[0]]?.(night, item);
