// The first page: a photo in, its score out, and then the next player's.
import { adviceButtons } from "./advice.js";
import { call, catalogue, gameNamed, hasPhotos, loadFailures } from "./api.js";
import { boardView, retakeAdvice } from "./board.js";
import { galleryButton, largeCameraButton, photoButton } from "./camera.js";
import { isStarting } from "./connection.js";
import { button, folded, h, heading, list, once, warning } from "./dom.js";
import { sending } from "./outbox.js";
import { EMPTY } from "./pieces.js";
import { actions, newGameButton, scoredBefore } from "./quick-actions.js";
import { add } from "./quick-photos.js";
import { nameChoices, players } from "./quick-players.js";
import { roundKind } from "./round-kinds.js";
import { link, step } from "./router.js";
import { editionMenu, gameMenu, rulesPanel } from "./rules.js";
import { confirmed } from "./dialogs.js";
import { savedAs } from "./saved.js";
import { knownPlayers } from "./shelf.js";
import { canUndo, change, changeBoard, forgetResult, newBoard, putAwayIfOld, scored, sitting, undo, withBest } from "./sitting.js";
import { counted, sentence, t } from "./words.js";

export async function load() {
  await putAwayIfOld();
  const own = { now: sitting(), canUndo: canUndo() };
  if (isStarting() && own.now.boards.length === 0) return own;
  const night = await call("GET", "night").catch((error) => {
    if (!["no-server", "no-token"].includes(error.code)) return { scores: [], players: [], fault: error.message };
    forgetResult();
    throw error;
  });
  const waiting = night.scores.filter((score) => score.file && score.status !== "ok").length;
  const outcome = await scored(own.now).then((result) => ({ result }), (error) => {
    if (!["lost-photo", "wrong-call", "bad-state"].includes(error.code)) throw error;
    return { failure: error.message };
  });
  const known = outcome.result && (await knownPlayers(night));
  return { ...own, ...outcome, waiting, known, saved: savedAs(own.now.id, night), fault: night.fault, hints: night.hints, brokenGames: await loadFailures().catch(() => []) };
}

const changing = (changes) => step(() => change(changes));

function start({ now, canUndo, brokenGames = [] }) {
  const tap = (game) => button(game.title, () => changing({ game: game.name, boards: [newBoard({ state: game.blank })] }));
  return [
    h("div", { class: "start" }, [
      h("div", { class: "welcome" }, heading(t("Who won?")), h("p", { class: "quiet" }, t("Photograph the finished board or the score pad, from above."))),
      largeCameraButton(sending("sitting"), { scored: scoredBefore }),
      h("div", { class: "chips" }, galleryButton(sending("sitting"), { class: "plain" }), canUndo && button(t("Back to the last score"), once(() => step(undo)), { class: "plain" })),
    ]),
    editionMenu(null, now.edition, changing),
    folded(t("Other ways to score"), [
      h("h2", {}, t("Enter it by tapping")),
      h("div", { class: "buttons" }, catalogue.games.map(tap)),
      h("p", {}, h("a", { href: link("pad") }, t("Score pad"))),
    ]),
    brokenGames.map((message) => warning(h("p", {}, sentence(message)))),
  ];
}

function corrections(board, game, isFirst) {
  const own = (changes) => step(() => changeBoard(board.id, changes));
  const setting = game?.settings.find((setting) => isFirst && setting.of_cells);
  function fix({ cell, position }, text, isMarked) {
    const marked = [...board.marked.filter((at) => `${at}` !== `${position}`), ...(isMarked && text !== EMPTY ? [position] : [])];
    // A piece left of the first column or above the first row shifts all positions by one.
    const moved = marked.map((at) => at.map((value, axis) => value - Math.min(position[axis], 0)));
    return own({ fixes: [...board.fixes, [cell, text]], marked: moved });
  }
  return {
    fix,
    restate: (state) => own({ state, fixes: [] }),
    claim: (claimed) => own({ claimed }),
    marking: setting && (({ position }) => ({ label: setting.label, isOn: board.marked.some((at) => `${at}` === `${position}`) })),
  };
}

/** Changing the game drops the corrections, since they name cells that the other game does not have. */
const asAnotherGame = (now) => async (game) => {
  const boards = now.boards.filter((board) => board.photos.length > 0 && board.part === 0).map(({ photos, name }) => newBoard({ photos, name }));
  const loses = now.boards.some((board) => board.state || board.fixes.length > 0);
  const agreed = !loses || (await confirmed(t("This is another game"), t("What you have corrected or tapped in is dropped. Undo brings it back."), t("Change the game")));
  return agreed ? changing({ game, boards: boards.length > 0 ? boards : [newBoard({ state: gameNamed(game).blank })] }) : step(() => {});
};

function unread(board, game, restate) {
  const tap = (own) => button(game ? t("Tap in") : own.title, () => (game ? restate(own.blank) : changing({ game: own.name, boards: [{ ...board, state: own.blank }] })));
  return [h("h2", {}, t("Or enter it by tapping")), h("div", { class: "buttons" }, (game ? [game] : catalogue.games).map(tap))];
}

function scores(data) {
  const { now, result } = data;
  const shown = Math.max(now.boards.findIndex((board) => board.id === now.shown), 0);
  const [board, view, game] = [now.boards[shown], result.boards[shown], gameNamed(result.game)];
  const [own, isRefused] = [corrections(board, game, shown === 0), view.entry.status === "refused"];
  const isNamed = now.boards.length > 1 || view.player;
  const title = heading(isNamed ? view.entry.name : isRefused && hasPhotos(result.game) ? t("Try another photo") : game.title);
  const again = sending(now.boards.length > 1 ? "sitting-next" : "sitting", { instead: board.id, name: board.name });
  const retake = isRefused && hasPhotos(result.game) && photoButton(t("Retake"), t("The new photo takes the place of this one."), again, { class: "primary" });
  const chosen = ({ rules = now.rules, edition = now.edition, ...settings }) => changing({ rules, edition, settings: { ...now.settings, ...settings } });
  const nextTurn = shown === now.boards.length - 1 && ((state) => step(() => add([newBoard({ state })])));
  const play = roundKind(result.game).isOnePerPlayer ? { fix: own.fix } : { nextTurn };
  const advice = adviceButtons({ ...view, game, hints: data.hints }, async () => (await withBest()).boards[shown], play);
  return [
    players(data, shown),
    data.saved && h("p", { class: "quiet" }, t("This play has been saved. A change here counts only if you save it again.")),
    boardView({ ...view, game }, title, { ...own, advice, names: !isRefused && nameChoices(data, shown) }),
    isRefused && [retake && retakeAdvice(), unread(board, game, own.restate)],
    game && rulesPanel(game, { ...now.settings, ...now }, chosen),
    folded(t("This is another game"), gameMenu(t("Game"), result.game ?? "", asAnotherGame(now), ...(game ? [] : [["", "–"]]))),
    actions({ ...data, board, view, game, restate: own.restate }, retake),
  ];
}

export function draw(data) {
  const { waiting, fault, now, failure } = data;
  const reminder = fault ? sentence(fault) : waiting > 0 && counted("{count} photo is waiting for a person in the game night", "{count} photos are waiting for a person in the game night", waiting);
  const news = reminder && list([h("a", { class: "line", href: link("night") }, h("span", {}, reminder), "›")], "warning");
  if (now.boards.length === 0) return [news, start(data)];
  if (failure) return [heading(t("This cannot be shown")), warning(h("p", {}, sentence(failure))), news, actions(data, newGameButton())];
  return [scores(data), news];
}
