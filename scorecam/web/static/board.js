// One board, hand or turn: its figure and breakdown, and the ways to correct it.
import { catalogue } from "./api.js";
import * as breakdown from "./breakdown.js";
import { button, closeSheet, field, form, h, openSheet, redraw, say, shown, swatch } from "./dom.js";
import { editPiece } from "./editor.js";
import { diagram, photoFigure } from "./figure.js";
import { colourOf, gridText, kindOf, likeliest, placesBeside } from "./pieces.js";
import { phrase, t } from "./words.js";

/** How the player has chosen to look at boards. It outlasts a correction. */
const view = { asRead: false, zoomed: false };

/** Each colour of the deck, also those of which the hand has none. */
function counts({ entry, rules }) {
  const deck = catalogue.decks[rules.find((rule) => rule.startsWith("deck="))?.slice(5)] ?? Object.values(catalogue.decks)[0];
  const colours = new Set([...deck, ...entry.pieces.map((piece) => piece.cell)]);
  return [...colours].map((cell) => entry.pieces.find((piece) => piece.cell === cell) ?? { cell, piece: "0", outline: [] });
}

function edit(board, actions, piece, spot = piece) {
  const { entry, game } = board;
  const save = async (text) => {
    const grown = () => actions.restate(gridText([...entry.pieces, { ...piece, piece: text }]));
    if (!(await (piece.cell ? actions.fix(`${piece.cell}=${text}`) : grown()))) return;
    closeSheet();
    // Whoever taps a whole board in is led from one empty cell to the next.
    const later = entry.pieces.slice(entry.pieces.indexOf(piece) + 1);
    const next = kindOf(game) === "tiles" && piece.piece === "." && later.find((other) => other.piece === ".");
    if (next) edit(board, actions, next);
    else document.querySelector(`[data-key="piece ${piece.cell}"]`)?.focus({ preventScroll: true });
  };
  const played = actions.play && piece.piece !== "." && button(t("Played this turn"), () => actions.play(piece.cell).then(closeSheet), {
    class: "big",
    "aria-pressed": `${actions.played.includes(piece.cell)}`,
  });
  editPiece(board, piece, spot, save, played);
}

function figures(board, options) {
  const { entry, game, pictures } = board;
  const kind = game && kindOf(game);
  const seen = (source) => entry.pieces.length === 0 || [...entry.pieces, ...entry.marks].some((thing) => thing.source === source);
  const photos = shown(pictures.map((picture, source) => picture && seen(source) && photoFigure(entry, source, picture, options)));
  if (entry.pieces.length === 0 || kind === "counts") return { drawn: photos };
  const complete = photos.length > 0 && entry.pieces.every((piece) => piece.source != null);
  if (complete && !view.asRead) return { drawn: photos, hasBoth: true };
  // A new first row or column would rename the cells, and so part them from their photo.
  const free = kind === "cards" ? placesBeside(entry.pieces).filter((place) => place.cell || photos.length === 0) : [];
  const drawing = diagram(entry, kind, [...entry.pieces, ...free], options);
  return { drawn: view.asRead || photos.length === 0 ? [drawing] : [...photos, drawing], hasBoth: photos.length > 0 };
}

export function editAsText(state, restate) {
  const area = h("textarea", { name: "state", rows: 10, spellcheck: "false", autocapitalize: "off" }, state);
  const submit = async ({ state }) => (await restate(state)) && closeSheet();
  openSheet(t("Edit as text"), form(submit, {}, field(t("State"), area), h("button", { class: "primary big" }, t("Save"))));
}

/**
 * `board` holds a game from the catalogue, its rules, an entry, and a picture or null for each source.
 * Each of the `actions` resolves to whether it worked: fix, restate, claim, and perhaps play.
 */
export function boardView(board, title, actions) {
  const { entry, game } = board;
  const section = h("section");
  const isCounted = entry.pieces.length > 0 && kindOf(game) === "counts";
  const pieces = isCounted ? counts(board) : entry.pieces;
  const pieceIn = (cell) => pieces.find((piece) => piece.cell === cell);
  const look = (cell) => {
    const spot = entry.marks.find((mark) => mark.cell === cell && mark.doubtful);
    return pieceIn(cell) && (() => edit(board, actions, pieceIn(cell), spot));
  };
  const count = ({ cell, piece }) =>
    button([swatch(colourOf(cell)), `${phrase(cell)} ${likeliest(piece)}`], look(cell), { "data-key": `piece ${cell}` });

  function draw(lit) {
    const toggle = (key, label) => button(label, () => {
      view[key] = !view[key];
      draw(lit);
    }, { class: "plain", "aria-pressed": `${view[key]}`, "data-key": key });
    const editCount = (mark) => edit(board, actions, pieceIn(mark.cell), mark);
    const { drawn, hasBoth } = figures(board, { lit, editCount, edit: (piece) => edit(board, actions, piece) });
    const tools = [h("small", {}, t("Tap a piece to correct it.")), hasBoth && toggle("asRead", t("As read")), drawn.length > 0 && toggle("zoomed", t("Zoom"))];
    redraw(section, [
      breakdown.verdict(entry, title),
      h("div", { class: `stage ${view.zoomed ? "zoomed" : ""}` }, h("div", { class: "figures" }, drawn)),
      pieces.length > 0 && h("div", { class: "tools" }, tools),
      isCounted && h("div", { class: "chips" }, pieces.map(count)),
      breakdown.questions(entry, look),
      breakdown.points(entry, lit, (item) => draw(item === lit ? null : item)),
    ]);
  }

  draw(null);
  say(`${t("Total")}: ${entry.total ?? t("no total")}, ${breakdown.status(entry).textContent}`);
  return [section, (entry.total != null || entry.claim) && breakdown.claim(entry, actions.claim)];
}

export const retakeAdvice = () => h("ul", {}, [
  t("Hold the phone above the pieces, so that they fill most of the picture."),
  t("Keep lamps and windows from reflecting in them."),
  t("Move hands and spare pieces out of the way."),
].map((advice) => h("li", {}, advice)));
