// A round's tables side by side, and the one that this phone is at.
import { boardsAt, scoreRow, seatlessRow } from "./boards.js";
import { button, h, list } from "./dom.js";
import { changeAt, settingsAt } from "./ending.js";
import { forThisPhone } from "./storage.js";
import { handedIn, isAmong, playersOf, sameName, tableTitle } from "./places.js";
import { roundKind } from "./round-kinds.js";
import { step } from "./router.js";
import { toggle } from "./rules.js";
import { turnsAt } from "./turns.js";
import { t } from "./words.js";

const keyOf = (night, round) => `table ${night.name} ${round.name}`;

/** The table that was chosen on this phone for this round, or null for all tables. Each round starts at null. */
export function phonesTable(night, round) {
  const [chosen, names] = [forThisPhone.get(keyOf(night, round)), Object.keys(round.seating)];
  return names.length > 1 && names.includes(chosen) ? chosen : null;
}

function phoneChoice({ night, round, ownTable }) {
  const offer = (table) => button(table ? tableTitle(table) : t("All tables"), () => step(() => forThisPhone.set(keyOf(night, round), table)), { "aria-pressed": `${table === ownTable}` });
  return h("fieldset", { class: "own-table" }, h("legend", {}, t("This phone is at")), h("div", { class: "chips" }, [null, ...Object.keys(round.seating)].map(offer)));
}

/**
 * Each table has its `name`, `players`, `scores` and the players still `waiting`. The last has no name, and holds whatever has no table.
 * In a round without a seating, the scores tell who sits where. Players with no score yet are `guests`, who may be at any table.
 */
function tablesOf(night, round) {
  const [scores, names] = [handedIn(night, round), Object.keys(round.seating)];
  const tableOf = (score) => (score.turn == null && names.find((name) => isAmong(score.player, round.seating[name]))) || names.find((name) => sameName(name, score.table)) || "";
  const others = playersOf(night, round).filter((player) => !isAmong(player, Object.values(round.seating).flat()));
  return [...Object.entries(round.seating), ["", others]].map(([name, players]) => ({
    name,
    players,
    guests: name && !round.is_seated ? others.filter((player) => !scores.some((score) => sameName(score.player, player))) : [],
    scores: scores.filter((score) => tableOf(score) === name),
    waiting: players.filter((player) => !scores.some((score) => sameName(score.player, player))),
  }));
}

/** A game of several deals that a person has ended early can be opened again. */
function scoresAt(data, table, isOpen) {
  const { round } = data;
  const wasEnded = isOpen && settingsAt(round, table.name).over;
  return [boardsAt(data, table, isOpen), wasEnded && toggle(t("the game ends with this round"), true, (over) => changeAt(round, table.name)({ over }))];
}

const VIEWS = { boards: scoresAt, hands: scoresAt, pad: scoresAt, turns: turnsAt };
const contents = (data, table, isOpen) => VIEWS[roundKind(data.round.game).name](data, table, isOpen);

export function tables(data) {
  const { night, round, ownTable } = data;
  const named = tablesOf(night, round);
  const rest = named.pop();
  if (named.length === 0) return h("div", { class: "one-table" }, contents(data, rest, true));
  const section = (title, isOwn, children) => h("section", { class: isOwn && "own", "aria-label": title }, [
    h("h2", { class: "spread" }, h("span", {}, title), isOwn && h("span", { class: "status here" }, t("this phone"))),
    children,
  ]);
  const card = (table) => section(tableTitle(table.name), table.name === ownTable, contents(data, table, [null, table.name].includes(ownTable)));
  const isAGame = !round.is_seated && rest.scores.some(({ turn }) => turn != null);
  const withoutATable = isAGame ? contents(data, rest, ownTable === null) : list([...rest.scores.map((score) => scoreRow(score)), ...rest.waiting.map((player) => seatlessRow(data, player))]);
  named.sort((a, b) => (b.name === ownTable) - (a.name === ownTable));
  return [named.length > 1 && phoneChoice(data), h("div", { class: "tables" }, withoutATable && section(t("Without a table"), false, withoutATable), named.map(card))];
}
