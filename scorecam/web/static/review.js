// One board of the game night, with its corrections, rulings and seat.
import { adviceButtons, nightsBest } from "./advice.js";
import { call, catalogue, gameNamed, hasPhotos, post } from "./api.js";
import { boardView, retakeAdvice, textWay } from "./board.js";
import { askForPhoto, photoButton } from "./camera.js";
import { actionBar, button, field, folded, form, h, heading, submit, typed, warning } from "./dom.js";
import { endingControls, isEndInQuestion } from "./ending.js";
import { changeGameButton, isOnPads } from "./games.js";
import { iconButton } from "./icons.js";
import { quickNames } from "./naming.js";
import { receivers, sending, storedPhoto } from "./outbox.js";
import { handedIn, placeTitle, playersOf, roundLink, roundNamed, sameName } from "./places.js";
import { seatForm, tableChoices } from "./placing.js";
import { nextLink } from "./queue.js";
import { agreesToRemove, removePad } from "./removing.js";
import { roundKind, startWords } from "./round-kinds.js";
import { boardLink, go, link, step } from "./router.js";
import { choose, closeDialog, confirmed, offer } from "./dialogs.js";
import { handIn } from "./seats.js";
import { stepsBar } from "./steps.js";
import { learnWay } from "./teach.js";
import { t } from "./words.js";

export async function load(query) {
  const [night, board] = await Promise.all([call("GET", "night"), call("GET", "night/boards", { query })]);
  return { night, board };
}

const addressOf = ({ file, part, version }) => ({ file, part, seen: version });
const above = (night, board) => (roundNamed(night, board.round) ? roundLink(board.round) : link("night"));

/** Goes to the board's new address, since an edit may rename its file or remove it. */
async function goToEdited(after) {
  const address = after?.file ? boardLink(after) : link("night");
  if (after !== false && address !== location.hash) await go(address, { replace: true });
  return after !== false;
}

receivers.photo = async (photo, { address, further }, isWarned) =>
  goToEdited(await post("night/photos", { photo: await storedPhoto(photo), further }, isWarned ? { file: address.file, part: address.part } : address));

/** If another phone has changed the board, an open dialog is out of date and is closed. */
const patch = (board, body) => call("PATCH", "night/boards", { query: addressOf(board), body }).catch(async (error) => {
  if (error.code === "changed-since") await closeDialog();
  throw error;
});

function rulings({ entry, player, starter }, rule) {
  const points = field(t("Total"), typed("total", entry.total, { type: "number", required: true, min: -999_999, max: 999_999 }));
  return folded(
    t("Ruling"),
    h("small", {}, t("A ruling is a person's final word, and is shown as theirs.")),
    h("div", { class: "chips" }, (entry.total != null || starter) && button(t("Accept as shown"), () => rule("accept")), player && button(t("Absent"), () => rule("absent"))),
    form(({ total }) => rule(`total ${total}`), { class: "row" }, points, submit(t("Rule a total"))),
    entry.ruling && h("div", { class: "chips" }, button(t("Withdraw the ruling"), () => rule(""))),
  );
}

function removalWays(night, board, change) {
  async function remove() {
    if (!(await confirmed(t("Remove this score?"), t("Only Undo brings it back. To keep it in the folder, set it aside."), t("Remove")))) return;
    await step(async () => go(above(await call("DELETE", "night/boards", { query: addressOf(board) }), board), { replace: true }));
  }
  const pad = night.pads.find(({ files }) => files.includes(board.file));
  const removeItsPad = async () => (await agreesToRemove(pad)) && step(async () => go(above(await removePad(pad), board), { replace: true }));
  return [
    !board.aside && { words: t("Set it aside"), afterwards: () => change({ aside: true }) },
    pad ? { words: t("Remove the whole pad"), afterwards: removeItsPad } : { words: t("Remove"), afterwards: remove },
  ];
}

const upload = (board, title, further) => sending("photo", { address: addressOf(board), further }, title);

function toolWays(board, game, title, restate) {
  const hasPieces = board.entry.pieces.length > 0;
  const further = () => askForPhoto(t("Add a further photo"), game.wording.further_photo, upload(board, title, true));
  return [
    hasPieces && game.has_photos && roundKind(board.game).isOnePerPlayer && { words: t("Add a further photo"), afterwards: further },
    textWay(board.state ?? "", `${board.file} ${board.part}`, restate),
    board.pictures[0] && hasPieces && learnWay(board.state, () => ({ file: board.file }), board.round && ((edition) => call("PATCH", "night/rounds", { query: { name: board.round }, body: { edition } }))),
  ];
}

/** For a table's latest turn, a function that hands in a hinted move as the next one. */
function nextTurn(night, board) {
  const round = roundNamed(night, board.round);
  const turns = round ? handedIn(night, round).filter((score) => sameName(score.table, board.table)) : [];
  return board.turn != null && turns.length > 0 && turns.every(({ turn }) => turn <= board.turn) && (async (input) => {
    const playing = (round.is_seated && round.seating[board.table]) || playersOf(night, round);
    const player = await choose(t("Whose turn is it?"), null, playing.map((name) => [name, name]));
    return player && step(async () => {
      const added = await handIn({ round: round.name, table: board.table, turn: board.turn + 1, player, input });
      return added && go(boardLink(added));
    });
  });
}

/** The buttons for the board's problems that neither a correction nor a ruling settles. */
function answers(night, board, game, move) {
  const [round, codes] = [roundNamed(night, board.round), board.entry.problems.map(({ code }) => code)];
  return round && [
    codes.some((code) => ["no-seat", "other-seat"].includes(code)) && tableChoices(night, board, move),
    codes.includes("no-game") && h("div", { class: "buttons" }, changeGameButton(night, round.name, t("Choose the game"), { class: "primary" })),
    isEndInQuestion([{ status: board.entry.status, codes }]) && warning(endingControls(round, board.table, game)),
  ];
}

export function draw({ night, board }) {
  const { file, part, entry } = board;
  const game = gameNamed(board.game);
  const change = (body) => step(async () => goToEdited(await patch(board, body)));
  const move = async (seat) => goToEdited(await patch(board, seat));
  const isABoard = !board.on_a_pad && !isOnPads(board.game);
  const fix = ({ cell }, text) => change({ fixes: [`${cell}=${text}`] });
  const advice = adviceButtons({ ...board, game }, () => nightsBest(board), roundKind(board.game).isOnePerPlayer ? { fix } : { nextTurn: nextTurn(night, board) });
  const actions = { fix, claim: (isABoard || entry.claim) && ((claimed) => change({ claimed })), advice };
  const restate = (state) => change({ state });
  const title = board.starter && !board.player ? startWords(board.game) : entry.name;
  const top = h("div", { class: "spread" }, [
    h("a", { href: above(night, board) }, `‹ ${above(night, board) === link("night") ? t("Game night") : placeTitle(board)}`),
    h("span", {}, nextLink(night, (score) => score.file === file && score.part === part)),
  ]);
  if (board.stray) {
    const words = warning(h("p", {}, t("This file shows no board. The standings stay provisional until it is set aside.")));
    return [top, heading(file), words, stepsBar(night), actionBar(removalWays(night, board, change).filter(Boolean).map(({ words, afterwards }, n) => button(words, afterwards, { class: n === 0 && "primary" })))];
  }
  const needsSeat = board.unnamed || !board.round || entry.problems.some(({ code }) => ["seat-taken", "two-tables", "unknown-player"].includes(code));
  const [hasTools, isRefused] = [!board.aside && isABoard, entry.status === "refused"];
  const canRetake = hasTools && hasPhotos(board.game);
  const tapIn = ({ title, blank }) => button(game ? t("Tap in") : title, () => restate(blank));
  return [
    top,
    board.aside && warning(h("p", {}, t("This was set aside, and does not count. Give it a player and a round to bring it back."))),
    board.unnamed && quickNames(night, board, (player) => patch(board, { player })),
    needsSeat && h("div", { class: "card" }, seatForm(night, board, move)),
    answers(night, board, game, move),
    boardView({ ...board, game }, heading(title), { ...actions, restate: !board.aside && restate }),
    !board.aside && [
      isRefused && isABoard && [hasPhotos(board.game) && retakeAdvice(), h("h2", {}, t("Or enter it by tapping")), h("div", { class: "buttons" }, (game ? [game] : catalogue.games).map(tapIn))],
      rulings(board, (ruling) => change({ ruling })),
      !needsSeat && folded(t("Player, round and table"), seatForm(night, board, move)),
    ],
    stepsBar(night),
    actionBar(
      iconButton("more", t("More"), () => offer(title, null, [...(hasTools ? toolWays(board, game, title, restate) : []), ...removalWays(night, board, change)])),
      canRetake && photoButton(t("Retake"), t("The new photo takes the place of this one, and of its corrections and ruling."), upload(board, title, false), { class: isRefused && "primary" }),
      h("a", { class: `button ${canRetake && isRefused ? "" : "primary"}`, href: above(night, board) }, t("Done")),
    ),
  ];
}
