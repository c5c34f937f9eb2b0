// The buttons under a score on the first page: the next photo, saving the play, and the menu of all others.
import { textWay } from "./board.js";
import { askForPhoto, photoButton } from "./camera.js";
import { actionBar, button, once } from "./dom.js";
import { confirmed, offer } from "./dialogs.js";
import { PASS } from "./handing-in.js";
import { iconButton } from "./icons.js";
import { joinWay } from "./joining.js";
import { asScored } from "./likeness.js";
import { sending, storedPhoto } from "./outbox.js";
import { add } from "./quick-photos.js";
import { lacksName, mayLackPlayers, namesIn } from "./quick-players.js";
import { canSave, save } from "./quick-saving.js";
import { shareResult } from "./result-picture.js";
import { roundKind } from "./round-kinds.js";
import { step } from "./router.js";
import { change, lastResult, newBoard, scored, startAgain, undo } from "./sitting.js";
import { learnWay } from "./teach.js";
import { t } from "./words.js";

/** The boards that were scored last, which the viewfinder does not take again. */
export const scoredBefore = () => lastResult()?.boards.map(({ entry }) => asScored(lastResult().game, entry)) ?? [];

const newGameText = () => t("It takes the place of what is shown here. The rules stay, and Undo brings the rest back.");
export const newGameButton = () => photoButton(t("New game"), newGameText(), sending("sitting"), { class: "primary" });

/** A play that has its names is not left without an offer to save it. */
function newGameWay(data) {
  const ask = () => askForPhoto(t("New game"), newGameText(), sending("sitting"), { scored: scoredBefore });
  const isWorthSaving = data.game && canSave(data) && !data.saved && namesIn(data.result).length > 1;
  const ways = [{ words: t("Save the play"), afterwards: () => save(data) }, { words: t("Go on without saving"), afterwards: ask }];
  return { words: t("New game"), afterwards: isWorthSaving ? () => offer(t("New game"), t("This play is not in History yet."), ways) : ask };
}

async function confirmStartingAgain() {
  const text = t("The photos, corrections and rules on this page are dropped. The game night stays as it is.");
  if (await confirmed(t("Start again?"), text, t("Start again"))) await step(startAgain);
}

const tappingIn = (game) => () => step(async () => add([newBoard({ state: roundKind(game.name).nextState(game, (await scored()).boards.filter(({ state }) => state).at(-1)?.state) })]));

function nobodysWay({ nobody: name, wording, blank }, board) {
  const photograph = () => askForPhoto(wording.nobodys, t("With them, it is checked that no piece is missing."), sending("sitting-next", { name }, wording.nobodys), { scored: scoredBefore });
  return { words: wording.nobodys, afterwards: board.photos.length > 0 ? photograph : () => step(() => add([newBoard({ name, state: blank })])) };
}

function waysOfABoard(data) {
  const { now, result, board, view, game, restate } = data;
  const { wording } = game;
  const further = () => askForPhoto(t("Add a further photo"), wording.further_photo, sending("sitting-further", { id: board.id, otherBoard: wording.other_board }));
  const finishers = result.standings.filter(({ rank }) => rank).map(({ name, total, rank }) => ({ player: name, score: total, rank }));
  return [
    wording.nobodys && !result.boards.some((own) => own.is_nobodys) && nobodysWay(game, board),
    !roundKind(game.name).isOnePerPlayer && { words: t("The next player passes"), afterwards: () => step(() => add([newBoard({ state: PASS })])) },
    wording.next_blank && { words: wording.next_blank, afterwards: tappingIn(game) },
    board.photos.length > 0 && !board.state && roundKind(game.name).isOnePerPlayer && { words: t("Add a further photo"), afterwards: further },
    result.winners.length > 0 && !mayLackPlayers(data) && { words: t("Share"), afterwards: () => shareResult({ title: game.title, time: Date.now(), finishers, winners: result.winners }) },
    view.state && joinWay(game, view, board, now),
    view.state && textWay(view.state, board.id, restate),
    view.state && board.photos.length === 1 && !board.isShared && learnWay(view.state, async () => ({ photo: await storedPhoto(board.photos[0]) }), (edition) => change({ edition })),
  ];
}

function moreWays(data) {
  const { now, board, game } = data;
  const remove = () => step(() => change({ boards: now.boards.filter((other) => other.id !== board.id) }));
  return [
    newGameWay(data),
    ...(game ? waysOfABoard(data) : []),
    board && now.boards.length > 1 && { words: t("Remove this board"), afterwards: remove },
    { words: t("Start again"), afterwards: confirmStartingAgain },
  ];
}

/** Saving becomes the main action once the game is over, or as many have played as last time. */
function nextAndSave(data) {
  const { result, board, game, known } = data;
  const kind = roundKind(game.name);
  const isNamed = !result.boards.some(lacksName);
  const isComplete = canSave(data) && !data.saved && isNamed && (kind.isOnePerPlayer ? namesIn(result).length >= (known.lastCount ?? Infinity) : result.is_over);
  const attributes = { class: !isComplete && "primary" };
  const next = (kind.isOnePerPlayer ? [board] : data.now.boards).some(({ photos }) => photos.length > 0)
    ? photoButton(kind.nextLabel(), kind.nextText(), sending("sitting-next", {}, kind.nextLabel()), { ...attributes, scored: scoredBefore })
    : button(kind.nextLabel(), tappingIn(game), attributes);
  return [canSave(data) && button(t("Save"), once(() => save(data)), { class: isComplete && "primary", "aria-label": t("Save the play") }), next];
}

/** `instead` takes the place of the usual main buttons. */
export const actions = (data, instead) => actionBar(
  iconButton("undo", t("Undo"), once(() => step(undo)), { disabled: !data.canUndo }),
  iconButton("more", t("More"), () => offer(t("More"), null, moreWays(data))),
  instead || (data.game && nextAndSave(data)),
);
