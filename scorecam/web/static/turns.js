// A table at which players take turns: their sums, the turns so far, and the next one.
import { call } from "./api.js";
import { scoreRow } from "./boards.js";
import { field, foldedAs, h, list, select } from "./dom.js";
import { endingControls, isEndInQuestion, isOver } from "./ending.js";
import { ABSENT, PASS, mainButton, moreButton, otherWays, taggedWay, typingButton } from "./handing-in.js";
import { isAmong, placeTitle, sameName } from "./places.js";
import { startWords } from "./round-kinds.js";
import { counted, t } from "./words.js";

/** One for each of four players. With more, the next turn's buttons would move out of a phone's view. */
const SHOWN_TURNS = 4;

const sumOf = (turns, player) => turns.filter((turn) => turn.counted && sameName(turn.player, player)).reduce((sum, { total }) => sum + total, null);

/** The latest table, from which the next is tapped in. A pass shows none. */
async function tableAfter(turns, game) {
  for (const { file, part } of [...turns].reverse()) {
    const { state } = await call("GET", "night/boards", { query: { file, part } });
    if (state) return state;
  }
  return game.blank;
}

function history(turns, key) {
  const rows = turns.map((turn, n) => {
    const sum = sumOf(turns.slice(0, n + 1), turn.player);
    const name = !turn.player && !turn.unnamed ? startWords(turn.game) : [turn.turn && `${turn.turn}.`, turn.name].filter(Boolean).join(" ");
    return scoreRow(turn, name, [sum != null && t("{sum} so far", { sum }), turn.ends_game && t("ends the game")].filter(Boolean).join(", "));
  });
  const count = Math.max(turns.findIndex((turn, n) => turn.status !== "ok" || n >= turns.length - SHOWN_TURNS), 0);
  return [count > 0 && foldedAs(`turns ${key}`, counted("{count} earlier turn", "{count} earlier turns", count), list(rows.slice(0, count))), list(rows.slice(count))];
}

/** The table's name is always sent, so that a turn can never land at another table. */
function nextTurn({ round, game, unsent }, table, turns, playing) {
  const [last, place] = [turns.at(-1), { round: round.name, table: table.name }];
  // A further photo would get the turn number of the unsent one.
  if (unsent.some((other) => sameName(other.round, round.name) && sameName(other.table, table.name))) {
    return h("p", {}, t("A photo of this table is waiting above. Send it again, or discard it."));
  }
  const [turn, isATurn] = last ? [last.turn + 1, true] : [game.first_turn, game.first_turn > 0];
  if (isATurn && playing.length === 0) return h("p", {}, t("Add the players first."));
  const next = playing[(playing.findIndex((name) => sameName(name, last?.player)) + 1) % playing.length];
  const menu = select(playing.map((name) => [name, name]), next, { "data-draft": `player at ${table.name} after ${last?.turn}` });
  const seat = () => ({ ...place, player: isATurn ? menu.value : "", turn });
  const latest = () => tableAfter(turns, game);
  const title = last ? t("Next turn") : isATurn ? t("First turn") : game.wording.start;
  return h("div", { class: "card next" }, [
    isATurn ? field(title, menu) : h("h3", {}, title),
    h("div", { class: "chips" }, [
      mainButton(game, seat, latest, `turn ${table.name}`),
      last && typingButton(t("Pass"), seat, PASS, table.name),
      moreButton(title, placeTitle(place), [...otherWays(game, seat, latest), isATurn && game.has_photos && taggedWay(seat)]),
    ]),
  ]);
}

/** Only a table that `isOpen` on this phone has its turns and its buttons. */
export function turnsAt(data, table, isOpen) {
  const { round, game } = data;
  const [turns, others] = [table.scores.filter(({ turn }) => turn != null), table.scores.filter(({ turn }) => turn == null)];
  const playing = table.players.filter((name) => !isAmong(name, others.map(({ player }) => player)));
  const sum = (player) => h("div", { class: "line" }, h("span", {}, player), h("b", {}, sumOf(turns, player) ?? "–"));
  const sums = list([...playing.map(sum), ...others.map((score) => scoreRow(score))]);
  if (!isOpen || (turns.length === 0 && playing.length === 0 && others.length > 0)) return sums;
  const [key, hasEnded] = [`${round.name} ${table.name}`, isOver(round, table.name, game, turns)];
  const [next, ending] = [nextTurn(data, table, turns, [...playing, ...table.guests]), endingControls(round, table.name, game)];
  const needsEnding = isEndInQuestion(turns);
  const excuse = (player) => typingButton(t("{name} is not playing", { name: player }), () => ({ round: round.name, player }), ABSENT, table.name);
  return [
    sums,
    history(turns, key),
    hasEnded ? h("p", {}, h("b", {}, t("The game is over."))) : next,
    h("div", { class: "chips" }, table.waiting.map(excuse)),
    needsEnding && h("div", { class: "card warning" }, ending),
    turns.length > 0 && (hasEnded || !needsEnding) && foldedAs(`ending ${key}`, t("The end of the game"), [!needsEnding && ending, hasEnded && next]),
  ];
}
