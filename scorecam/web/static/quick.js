// The first page: a photo in, its score out, and then the next player's.
import { adviceButtons } from "./advice.js";
import { Refusal, call, catalogue, gameNamed, hasPhotos, loadFailures } from "./api.js";
import { boardView, retakeAdvice, textButton } from "./board.js";
import { status } from "./breakdown.js";
import { photoButtons, photoDialogButton } from "./camera.js";
import { isStarting } from "./connection.js";
import { button, folded, h, heading, list, once, warning } from "./dom.js";
import { withoutBusyIndicator } from "./feedback.js";
import { joinButton } from "./joining.js";
import { confirmAsPad, receivers, sending, storedPhoto } from "./outbox.js";
import { EMPTY } from "./pieces.js";
import { roundKind } from "./round-kinds.js";
import { go, link, step } from "./router.js";
import { editionMenu, gameMenu, rulesPanel } from "./rules.js";
import { choose, confirmed } from "./dialogs.js";
import { boardsIn, canUndo, change, changeBoard, forgetResult, isAlike, newBoard, scored, show, sitting, startAgain, undo, uploaded, withBest } from "./sitting.js";
import { learnButton } from "./teach.js";
import { counted, sentence, t } from "./words.js";

export async function load() {
  if (isStarting() && sitting().boards.length === 0) return { now: sitting() };
  const night = await call("GET", "night").catch((error) => {
    if (!["no-server", "no-token"].includes(error.code)) return { scores: [], fault: error.message };
    forgetResult();
    throw error;
  });
  const waiting = night.scores.filter((score) => score.file && score.status !== "ok").length;
  const outcome = await scored().then((result) => ({ result }), (error) => {
    if (!["lost-photo", "wrong-call", "bad-state"].includes(error.code)) throw error;
    return { failure: error.message };
  });
  return { waiting, fault: night.fault, hints: night.hints, now: sitting(), canUndo: canUndo(), brokenGames: await loadFailures().catch(() => []), ...outcome };
}

/** Adds boards at the end, or `instead` of the board with that id. */
async function add(boards, instead) {
  const earlier = sitting().boards;
  const replaced = earlier.flatMap((board) => (board.id === instead ? boards : [board]));
  await change({ boards: earlier.some(({ id }) => id === instead) ? replaced : [...earlier, ...boards], shown: boards[0].id });
  scrollTo(0, 0);
}

/** Starts again from this photo. The rules and typed settings stay; switches are reset, since they were about the last game. */
receivers.sitting = async (photo) => {
  if ((await uploaded(photo, { ...sitting(), game: null })).is_pad && (await confirmAsPad())) return receivers.pad(photo);
  const settings = Object.fromEntries(Object.entries(sitting().settings).filter(([, value]) => value !== true));
  await change({ game: null, settings, boards: await boardsIn(photo, { ...sitting(), game: null }) });
  await go(link("score"));
  scrollTo(0, 0);
};

receivers["sitting-next"] = async (photo, { instead, name } = {}) => {
  if ((await uploaded(photo, sitting())).is_pad && (await confirmAsPad())) return receivers.pad(photo);
  return add((await boardsIn(photo, sitting())).map((board) => ({ ...board, name })), instead);
};

receivers["sitting-further"] = async (photo, { id, otherBoard }) => {
  const board = sitting().boards.find((board) => board.id === id);
  const { alike, legible } = board ? await isAlike(board, photo) : { legible: true };
  if (alike && !board.state) return changeBoard(id, { photos: [...board.photos, photo] });
  if (!legible) throw new Refusal({ code: "not-a-photo", message: t("that photo shows no board; take it again") });
  const question = () => choose(t("Another board"), otherBoard, [[true, t("Add it as the next player")]]);
  return Boolean(await withoutBusyIndicator(question)) && receivers["sitting-next"](photo);
};

const changing = (changes) => step(() => change(changes));
const gameOf = (result) => gameNamed(result.game);

function start({ now, brokenGames = [] }) {
  const tap = (game) => button(game.title, () => changing({ game: game.name, boards: [newBoard({ state: game.blank })] }));
  return [
    h("div", { class: "welcome" }, heading(t("Who won?")), h("p", { class: "quiet" }, t("Photograph the finished board from above, with all of it in the picture."))),
    h("div", { class: "stack" }, photoButtons(sending("sitting"), { kind: "primary big" })),
    editionMenu(null, now.edition, changing),
    h("h2", {}, t("Or enter it by tapping")),
    h("div", { class: "buttons" }, catalogue.games.map(tap)),
    brokenGames.map((message) => warning(h("p", {}, sentence(message)))),
  ];
}

function actionsFor(board, game, isAlone) {
  const own = (changes) => step(() => changeBoard(board.id, changes));
  const setting = game?.settings.find((setting) => isAlone && setting.of_cells);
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

function tabs({ now, result }, shown) {
  const row = ({ entry }, n) => {
    const rank = roundKind(result.game).isOnePerPlayer && entry.rank && h("small", {}, t("rank {rank}", { rank: entry.rank }));
    const words = [h("span", {}, entry.name, rank), status(entry), h("b", {}, entry.total ?? "–")];
    return button(words, () => step(() => show(now.boards[n].id)), { class: "line", "aria-pressed": `${n === shown}`, "data-key": `board ${n}` });
  };
  return now.boards.length > 1 && list(result.boards.map(row));
}

/** Changing the game drops the corrections, since they name cells that the other game does not have. */
const asAnotherGame = (now) => async (game) => {
  const boards = now.boards.filter((board) => board.photos.length > 0 && board.part === 0).map(({ photos }) => newBoard({ photos }));
  const loses = now.boards.some((board) => board.state || board.fixes.length > 0);
  const agreed = !loses || (await confirmed(t("This is another game"), t("What you have corrected or tapped in is dropped. Undo brings it back."), t("Change the game")));
  return agreed ? changing({ game, boards: boards.length > 0 ? boards : [newBoard({ state: gameNamed(game).blank })] }) : step(() => {});
};

function unread(board, game, restate) {
  const tap = (own) => button(game ? t("Tap in") : own.title, () => (game ? restate(own.blank) : changing({ game: own.name, boards: [{ ...board, state: own.blank }] })));
  return [h("h2", {}, t("Or enter it by tapping")), h("div", { class: "buttons" }, (game ? [game] : catalogue.games).map(tap))];
}

function nobodysButton({ nobody: name, wording, blank }, board) {
  if (board.photos.length === 0) return button(wording.nobodys, once(() => step(() => add([newBoard({ name, state: blank })]))));
  return photoDialogButton(wording.nobodys, t("With them, it is checked that no piece is missing."), sending("sitting-next", { name }, wording.nobodys));
}

function nextButtons(now, game, board) {
  const kind = roundKind(game.name);
  const next = kind.nextLabel();
  const tapIn = () => step(async () => add([newBoard({ state: kind.nextState(game, (await scored()).boards.at(-1).state) })]));
  return [
    board.photos.length > 0 ? photoDialogButton(next, kind.nextText(), sending("sitting-next", {}, next), { class: "primary" }) : button(next, tapIn, { class: "primary" }),
    game.wording.nobodys && !now.boards.some(({ name }) => name) && nobodysButton(game, board),
    game.wording.next_blank && button(game.wording.next_blank, once(tapIn)),
    board.photos.length > 0 && !board.state && kind.isOnePerPlayer &&
      photoDialogButton(t("Add a further photo"), game.wording.further_photo, sending("sitting-further", { id: board.id, otherBoard: game.wording.other_board })),
    now.boards.length > 1 && button(t("Remove this board"), () => changing({ boards: now.boards.filter((other) => other.id !== board.id) })),
  ];
}

function scores(data) {
  const { now, result } = data;
  const shown = Math.max(now.boards.findIndex((board) => board.id === now.shown), 0);
  const [board, view, game] = [now.boards[shown], result.boards[shown], gameOf(result)];
  const [actions, isRefused] = [actionsFor(board, game, now.boards.length === 1), view.entry.status === "refused"];
  const title = heading(now.boards.length > 1 ? view.entry.name : isRefused && hasPhotos(result.game) ? t("Try another photo") : game.title);
  const retake = [h("div", { class: "buttons" }, photoButtons(sending(now.boards.length > 1 ? "sitting-next" : "sitting", { instead: board.id, name: board.name }))), retakeAdvice()];
  const chosen = ({ rules = now.rules, edition = now.edition, ...settings }) => changing({ rules, edition, settings: { ...now.settings, ...settings } });
  return [
    tabs(data, shown),
    boardView({ ...view, game }, title, { ...actions, advice: adviceButtons({ ...view, game, hints: data.hints }, async () => (await withBest()).boards[shown]) }),
    isRefused && [hasPhotos(result.game) && retake, unread(board, game, actions.restate)],
    game && h("div", { class: "buttons" }, [
      nextButtons(now, game, board),
      view.state && joinButton(game, view, board, now),
      view.state && textButton(view.state, board.id, actions.restate),
      view.state && board.photos.length === 1 && !board.isShared && learnButton(view.state, async () => ({ photo: await storedPhoto(board.photos[0]) }), (edition) => change({ edition })),
    ]),
    game && rulesPanel(game, { ...now.settings, ...now }, chosen),
    folded(t("This is another game"), gameMenu(t("Game"), result.game ?? "", asAnotherGame(now), ...(game ? [] : [["", "–"]]))),
  ];
}

async function confirmStartingAgain() {
  const text = t("The photos, corrections and rules on this page are dropped. The game night stays as it is.");
  if (await confirmed(t("Start again?"), text, t("Start again"))) await step(startAgain);
}

export function draw(data) {
  const { waiting, fault, now, failure } = data;
  const reminder = fault ? sentence(fault) : waiting > 0 && counted("{count} photo is waiting for a person in the game night", "{count} photos are waiting for a person in the game night", waiting);
  const undoButton = data.canUndo && button(`↶ ${t("Undo")}`, once(() => step(undo)));
  const news = reminder && list([h("a", { class: "line", href: link("night") }, h("span", {}, reminder), "›")], "warning");
  if (now.boards.length === 0) return [news, start(data)];
  return [
    failure ? [heading(t("This cannot be shown")), warning(h("p", {}, sentence(failure)))] : scores(data),
    h("div", { class: "buttons" }, [
      photoDialogButton(t("New photo"), t("It takes the place of what is shown here. The rules stay, and Undo brings the rest back."), sending("sitting")),
      undoButton,
      button(t("Start again"), confirmStartingAgain),
    ]),
    news,
  ];
}
