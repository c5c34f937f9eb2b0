// One board, hand or turn: its figure and breakdown, and the ways to correct it.
import * as breakdown from "./breakdown.js";
import { button, field, form, h, redraw, shown, submit, swatch, typed, withKey } from "./dom.js";
import { editPiece } from "./editor.js";
import { announce } from "./feedback.js";
import { diagram, photoFigure } from "./figure.js";
import { EMPTY, colourOf } from "./pieces.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { t, term } from "./words.js";

/** The "As read" and "Zoom" switches. They keep their state when the board is drawn again. */
const view = { asRead: false, zoomed: false };

function edit(board, actions, piece, spot = piece) {
  const { pieces } = board.entry;
  async function save(text, isMarked) {
    if (!(await actions.fix(piece, text, isMarked))) return false;
    // After an empty cell is filled, the next empty one opens, so that a whole board is quick to enter.
    const later = pieces.includes(piece) && piece.read === EMPTY ? pieces.slice(pieces.indexOf(piece) + 1) : [];
    const next = later.find((other) => other.read === EMPTY);
    // Saving drew the page again. Click the new element, since `board` here is out of date.
    if (next) withKey(`piece ${next.cell}`)?.dispatchEvent(new Event("click"));
    else await closeDialog().then(() => withKey(`piece ${piece.cell}`)?.focus({ preventScroll: true }));
    return true;
  }
  return editPiece(board, piece, spot, save, actions.marking?.(piece));
}

function figures(board, options) {
  const { entry, pictures, vacancies } = board;
  const seen = (source) => entry.pieces.length === 0 || [...entry.pieces, ...entry.marks].some((thing) => thing.source === source);
  const photos = shown(pictures.map((picture, source) => picture && seen(source) && photoFigure(board, source, picture, options)));
  if (entry.pieces.length === 0 || entry.pieces[0].form === "count") return { drawn: photos };
  const complete = photos.length > 0 && entry.pieces.every((piece) => piece.source != null);
  if (complete && !view.asRead) return { drawn: photos, hasBoth: true };
  const drawing = diagram(board, [...entry.pieces, ...vacancies], options);
  return { drawn: view.asRead || photos.length === 0 ? [drawing] : [...photos, drawing], hasBoth: photos.length > 0 };
}

/** A draft is kept by `key` and by the state that it began from, so that an old draft cannot undo later changes. */
export function textWay(state, key, restate) {
  const saved = async ({ state }) => (await restate(state)) && closeDialog().then(() => true);
  const area = () => field(t("State"), typed("state", state, { rows: 10, key: `state ${key} ${state}`, required: true }));
  return { words: t("Edit as text"), afterwards: () => openDialog(t("Edit as text"), form(saved, {}, area(), submit(t("Save"), "primary big"))) };
}

/**
 * `board` is the server's view of an entry, with its game from the catalogue. The `actions` fix, restate and
 * claim resolve to whether they worked. `marking` may give a piece the editor's switch. `names` are shown
 * above the figure, and `advice` below it.
 */
export function boardView(board, title, actions) {
  const { entry } = board;
  const section = h("section");
  const isCounted = entry.pieces[0]?.form === "count";
  const pieces = isCounted ? [...entry.pieces, ...board.vacancies] : entry.pieces;
  const pieceIn = (cell) => pieces.find((piece) => piece.cell === cell);
  const look = (cell) => {
    const spot = entry.marks.find((mark) => mark.cell === cell && mark.doubtful);
    return pieceIn(cell) && (() => edit(board, actions, pieceIn(cell), spot));
  };
  const count = ({ cell, read }) =>
    button([colourOf(board.game, cell) && swatch(colourOf(board.game, cell)), `${term(cell)} ${read}`], look(cell), { "data-key": `piece ${cell}` });

  function draw(lit) {
    const toggle = (key, label) => button(label, () => {
      view[key] = !view[key];
      draw(lit);
    }, { class: "plain", "aria-pressed": `${view[key]}` });
    const editCount = (mark) => pieceIn(mark.cell) && edit(board, actions, pieceIn(mark.cell), mark);
    const { drawn, hasBoth } = figures(board, { lit, editCount, edit: (piece) => edit(board, actions, piece) });
    const tools = [h("small", {}, t("Tap a piece to correct it.")), hasBoth && toggle("asRead", t("As read")), drawn.length > 0 && toggle("zoomed", t("Zoom"))];
    redraw(section, [
      breakdown.verdict(board, title),
      actions.names,
      h("div", { class: `stage ${view.zoomed ? "zoomed" : ""}` }, h("div", { class: "figures" }, drawn)),
      pieces.length > 0 && h("div", { class: "tools" }, tools),
      isCounted && h("div", { class: "chips" }, pieces.map(count)),
      breakdown.questions(board, look, actions.restate),
      actions.advice,
      breakdown.points(board, lit, (item) => draw(item === lit ? null : item)),
    ]);
  }

  draw(null);
  announce(`${t("Total")}: ${entry.total ?? t("no total")}, ${breakdown.status(entry).textContent}`);
  return [section, actions.claim && (entry.total != null || entry.claim) && breakdown.claim(entry, actions.claim)];
}

export const retakeAdvice = () => h("ul", {}, [
  t("Hold the phone above the pieces, so that they fill most of the picture."),
  t("Keep lamps and windows from reflecting in them."),
  t("Move hands and spare pieces out of the way."),
].map((advice) => h("li", {}, advice)));
