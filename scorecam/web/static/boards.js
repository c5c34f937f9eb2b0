// A table at which each player hands in once: the scores so far, and the players who have none yet.
import { status } from "./breakdown.js";
import { decide, record } from "./decisions.js";
import { button, foldedAs, h, list, once } from "./dom.js";
import { isOnPads } from "./games.js";
import { ABSENT, mainButton, moreButton, otherWays, padButton, totalWay, typing, typingButton } from "./handing-in.js";
import { placeTitle, tableTitle } from "./places.js";
import { roundKind } from "./round-kinds.js";
import { boardLink, step } from "./router.js";
import { editSeating, seatAt, tablesWithRoom } from "./seating.js";
import { pointsWords, sentence, t } from "./words.js";

export function scoreRow(score, name = score.name, detail = score.ruling === "absent" && sentence(t("absent"))) {
  return h("a", { class: "line", href: boardLink(score) }, h("span", {}, name, h("small", {}, detail)), status(score), h("b", {}, pointsWords(score.total)));
}

function excuses({ night, round }, player) {
  const known = { player, round: round.name };
  return [
    { words: t("Absent"), detail: t("No points in this round."), afterwards: typing(() => known, ABSENT) },
    { words: t("Bye"), detail: t("Sits this round out, and gets points for it."), afterwards: () => decide(night, "byes", known) },
    { words: t("Withdrawal"), detail: t("Plays neither this round nor any later one."), afterwards: () => step(() => record("withdrawn", known)) },
    { words: t("Late entry"), detail: t("Begins in a later round."), afterwards: () => decide(night, "late", { player, round: night.rounds[night.rounds.indexOf(round) + 1]?.name ?? night.next_round }) },
  ];
}

const waitingRow = (player, ...controls) => h("div", { class: "line waiting", role: "group", "aria-label": player }, h("span", {}, player), h("span", { class: "controls" }, controls));

/** The row of a player who has not handed in. No table is sent, since the seating gives it. */
function awaitedRow(data, table, player) {
  const { night, round, game } = data;
  const [seat, onPads] = [() => ({ round: round.name, player }), isOnPads(round.game)];
  const reseat = table.name && { words: t("Change the seating"), afterwards: () => editSeating(night, round, { picked: [player] }) };
  const ways = [...(onPads ? [totalWay(seat)] : otherWays(game, seat, () => game.blank)), ...excuses(data, player), reseat];
  return waitingRow(player, [
    game?.wording.blank && typingButton(game.wording.blank, seat, game.blank, player),
    onPads ? h("small", {}, t("waiting")) : mainButton(game, seat, () => game.blank, player),
    moreButton(player, placeTitle({ round: round.name, table: table.name }), ways),
  ]);
}

/** The row of a player who has no table, in a round that has tables. */
export function seatlessRow(data, player) {
  const { night, round, game } = data;
  const seat = (table) => button(tableTitle(table), once(() => step(() => seatAt(round, player, table))), { "data-key": `seat ${player} ${table}` });
  const ways = [
    { words: t("Change the seating"), afterwards: () => editSeating(night, round, { picked: [player] }) },
    ...(roundKind(round.game).isOnePerPlayer ? otherWays(game, () => ({ round: round.name, player }), () => game.blank) : []),
    ...excuses(data, player),
  ];
  return waitingRow(player, tablesWithRoom(round).map(seat), moreButton(player, t("Without a table"), ways));
}

/** Hands in the pieces that no player has, in a game that can check its round with them. */
function nobodysControls({ round, game }, table) {
  if (!game?.wording.nobodys || table.scores.some(({ player, unnamed }) => !player && !unnamed)) return null;
  const seat = () => ({ round: round.name, table: table.name, player: game.nobody });
  const [title, blank] = [game.wording.nobodys, () => game.blank];
  return foldedAs(`nobodys ${round.name} ${table.name}`, title, [
    h("p", { class: "quiet" }, t("With them, it is checked that no piece is missing.")),
    h("div", { class: "chips" }, mainButton(game, seat, blank, `nobodys ${table.name}`), moreButton(title, placeTitle(seat()), otherWays(game, seat, blank))),
  ]);
}

/** Only a table that `isOpen` on this phone has buttons. */
export function boardsAt(data, table, isOpen) {
  const waiting = (player) => (isOpen ? awaitedRow(data, table, player) : waitingRow(player, h("small", {}, t("waiting"))));
  return [
    list([...table.scores.map((score) => scoreRow(score)), ...table.waiting.map(waiting)]),
    isOpen && nobodysControls(data, table),
    isOpen && isOnPads(data.round.game) && (table.waiting.length > 0 || table.scores.length === 0) && h("div", { class: "buttons" }, padButton(data.round, table.name, "primary")),
  ];
}
