// Hints for the next move: the hand, the moves, and playing one of them.
import { Refusal, post } from "./api.js";
import { plainPhotoButtons } from "./camera.js";
import { button, h, list, once, redraw } from "./dom.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { faceForm } from "./editor.js";
import { pieceIcon } from "./faces.js";
import { attempt } from "./feedback.js";
import { breakdown, notes, resting, zoomableMove } from "./moves.js";
import { spelled } from "./pieces.js";
import { forThisPhone } from "./storage.js";
import { sentence, t } from "./words.js";

const HOUR = 3_600_000;

/** The hand of the last hint, less what has been played. It is forgotten after an hour. */
function heldHand(game) {
  const held = forThisPhone.get("hand");
  return held?.game === game.name && Date.now() - held.time < HOUR ? held.pieces : [];
}

const holdHand = (game, pieces) => game.hints.most > 1 && forThisPhone.set("hand", { game: game.name, pieces, time: Date.now() });
const playedIn = (move) => move.pieces.filter(({ cell }) => move.played.includes(cell));

async function playMove(game, hint, move, { fix, nextTurn }) {
  const played = playedIn(move);
  if (!(await (fix ? fix(played[0], played[0].piece) : nextTurn(move.state)))) return;
  const left = [...hint.hand];
  for (const { read } of played) if (left.includes(read)) left.splice(left.indexOf(read), 1);
  holdHand(game, left);
  await closeDialog();
}

function showHint(game, hint, play) {
  const section = h("div", { class: "advice" });
  function draw(chosen) {
    const offer = (move, n) => button([
      h("span", { class: "pictured" }, playedIn(move).map(({ read }) => pieceIcon(game, read)), h("small", {}, move.label)),
      h("b", {}, move.total),
    ], () => draw(move), { class: "line", "aria-pressed": `${move === chosen}`, "data-key": `move ${n}` });
    const canPlay = play.nextTurn || (play.fix && chosen?.played.length === 1);
    redraw(section, [
      hint.status !== "ok" && [resting(), notes(game, hint.entry.problems.map((problem) => problem.message))],
      chosen && [
        zoomableMove(game, chosen, "hint"),
        canPlay && button(t("Play this move"), once(() => playMove(game, hint, chosen, play)), { class: "primary big" }),
        notes(game, chosen.notes),
        breakdown(chosen),
        h("h2", {}, t("All moves")),
        list(hint.moves.map(offer)),
      ],
      notes(game, hint.notes),
    ]);
  }
  draw(hint.moves[0]);
  return openDialog(t("Hint for {pieces}", { pieces: hint.hand.map((piece) => spelled(game, piece)).join(", ") }), section);
}

/**
 * A single piece is sent at once. A hand is tapped in piece by piece, or photographed.
 * `play` has `fix`, which puts a piece on the board, or `nextTurn`, which takes the table after the move.
 */
export function askForHint({ game, rules, state }, play) {
  const { holds, label, most } = game.hints;
  const section = h("div");
  const send = (held) => attempt(async () => {
    const hint = await post("hint", { input: state, game: game.name, rule: rules, [holds]: held, pieces: true });
    if (hint.status === "refused") throw new Refusal(hint.entry.problems[0]);
    if (hint.status === "ok" || typeof held === "string") holdHand(game, hint.hand);
    await showHint(game, hint, play);
  });
  function draw(hand) {
    holdHand(game, hand);
    const add = (piece) => (most === 1 ? send(piece) : draw([...hand, piece]));
    const chip = (piece, n) => button([pieceIcon(game, piece), h("span", { class: game.faces.length > 0 && "unseen" }, spelled(game, piece)), " ✕"], () => draw(hand.filter((_, other) => other !== n)), { class: "pictured" });
    redraw(section, [
      h("div", { class: "chips hand" }, hand.map(chip)),
      hand.length < most && faceForm({ game, rules: [] }, { attributes: [] }, add, null, most === 1 ? t("Show the hint") : t("Add to the hand")),
      hand.length > 0 && button(t("Show the hint"), () => send(hand.join(",")), { class: "primary big" }),
      most > 1 && game.has_photos && h("div", { class: "buttons" }, plainPhotoButtons(send)),
    ]);
  }
  draw(heldHand(game));
  return openDialog(sentence(label), section);
}
