// The players on the first page: whose each board or turn is, their totals, and who has won.
import { gameNamed } from "./api.js";
import { status } from "./breakdown.js";
import { button, field, foldedAs, form, h, list, once, submit, typed } from "./dom.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { distinct, isAmong, sameName } from "./places.js";
import { roundKind } from "./round-kinds.js";
import { step } from "./router.js";
import { SOME_TEXT } from "./seats.js";
import { change, show, sitting } from "./sitting.js";
import { counted, listed, pointsWords, t, winnerWords } from "./words.js";

const MOST_OFFERED = 8;
const SHOWN_TURNS = 2;

export const namesIn = (result) => distinct(result.boards.filter((view) => view.player && !view.is_nobodys).map(({ player }) => player));
export const lacksName = (view) => !view.player && !view.is_nobodys;

/** Whether fewer have handed in a board than played last time, so that the best of them only leads. */
export const mayLackPlayers = ({ result, known }) => roundKind(result.game).isOnePerPlayer && result.standings.length < known.lastCount;

/** A player has one board, so a name that another board has is exchanged for this one's. */
function giveName(id, name, isOnePerPlayer) {
  const { boards } = sitting();
  const former = boards.find((board) => board.id === id)?.name;
  const renamed = (board) => (board.id === id ? name : isOnePerPlayer && name && sameName(board.name, name) ? former : board.name);
  return change({ boards: boards.map((board) => ({ ...board, name: renamed(board) })) });
}

/** A button for each of the group's names, and one to type a name. */
export function nameChoices({ now, result, known }, shown) {
  const [{ id }, view, game] = [now.boards[shown], result.boards[shown], gameNamed(result.game)];
  if (!game || view.is_nobodys) return null;
  const [{ isOnePerPlayer }, given] = [roundKind(game.name), namesIn(result)];
  const offered = distinct([...known.names.slice(0, MOST_OFFERED), ...given]);
  function choice(name) {
    const isOwn = sameName(name, view.player);
    const attributes = { "aria-pressed": `${isOwn}`, class: isOnePerPlayer && !isOwn && isAmong(name, given) && "taken", "data-key": `name ${name}` };
    return button(name, once(() => step(() => giveName(id, isOwn ? null : name, isOnePerPlayer))), attributes);
  }
  const save = ({ name }) => step(() => giveName(id, distinct([...offered, ...known.names]).find((own) => sameName(own, name.trim())) ?? name.trim(), isOnePerPlayer).then(closeDialog));
  const input = () => typed("name", "", { key: `name of ${id}`, required: true, maxlength: 60, pattern: SOME_TEXT, autofocus: true, autocapitalize: "words" });
  const type = () => openDialog(t("Whose is this?"), form(save, {}, field(t("Name"), input()), submit(t("Done"), "primary big")));
  return h("div", { class: "names", role: "group", "aria-label": t("Whose is this?") }, offered.map(choice), button(t("+ Name"), type));
}

function boardRows({ now, result }, shown) {
  const { isOnePerPlayer } = roundKind(result.game);
  return result.boards.map(({ entry, player, number }, n) => {
    const rank = isOnePerPlayer && h("span", { class: "rank" }, h("span", { class: "unseen" }, `${t("Rank")} `), entry.rank ?? "–");
    const turn = !isOnePerPlayer && player && h("small", {}, t("Turn {number}", { number }));
    const words = [h("span", {}, rank, entry.name, turn), status(entry), h("b", { class: "points" }, entry.total ?? "–")];
    return button(words, () => step(() => show(now.boards[n].id)), { class: "line", "aria-pressed": `${n === shown}`, "data-key": `board ${n}` });
  });
}

/** Each player's sum, and then the turns. Early ones are folded away, unless one of them needs a look. */
function turns(data, shown) {
  const { result } = data;
  const [rows, names] = [boardRows(data, shown), namesIn(result)];
  const sum = ({ name, total, status }) => h("div", {}, h("dt", {}, name), h("dd", {}, pointsWords(total), status !== "ok" && "?"));
  const count = result.boards.findIndex(({ entry }, n) => entry.status !== "ok" || n === shown || n >= rows.length - SHOWN_TURNS);
  const lacksNames = result.boards.some(lacksName);
  return [
    names.length > 0 && h("dl", { class: "sums", "aria-label": t("Sums") }, result.standings.filter(({ name }) => isAmong(name, names)).map(sum)),
    lacksNames && h("small", {}, t("A turn counts for a player once it has their name.")),
    !result.is_whole && h("small", {}, t("The turns before the first photo are not counted.")),
    count > 0 && foldedAs("earlier turns", counted("{count} earlier turn", "{count} earlier turns", count), list(rows.slice(0, count))),
    list(rows.slice(count)),
  ];
}

export function players(data, shown) {
  const { result } = data;
  if (result.boards.length < 2) return null;
  const { isOnePerPlayer } = roundKind(result.game);
  return [
    result.winners.length > 0 && h("p", { class: "winner" }, mayLackPlayers(data) ? t("In the lead: {names}", { names: listed(result.winners) }) : winnerWords(result.winners)),
    isOnePerPlayer ? list(boardRows(data, shown)) : turns(data, shown),
  ];
}
