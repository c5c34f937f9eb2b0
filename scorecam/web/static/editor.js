// The dialog in which a piece, or a count of pieces, is corrected.
import { button, field, form, h, submit, swatch } from "./dom.js";
import { pieceIcon, shapeIcon } from "./faces.js";
import { showError } from "./feedback.js";
import { closeUp } from "./figure.js";
import { EMPTY, attributesOf, cellName, colourOf, spelled } from "./pieces.js";
import { openDialog } from "./dialogs.js";
import { sentence, t, term } from "./words.js";

const MOST_SUGGESTIONS = 4;

/** A row of buttons, of which the one for `chosen[name]` is pressed. */
function chooser(game, name, values, chosen) {
  const mark = () => buttons.forEach((b, n) => b.setAttribute("aria-pressed", values[n] === chosen[name]));
  const label = (value) => [colourOf(game, value) && swatch(colourOf(game, value)), shapeIcon(game, value), value === undefined ? "?" : term(value)];
  const buttons = values.map((value) => button(label(value), () => {
    chosen[name] = value;
    mark();
  }));
  mark();
  return h("fieldset", {}, h("legend", {}, sentence(term(name))), h("div", { class: "chips" }, buttons));
}

/** For a game that declares no faces. */
function textForm(piece, save, mark, label) {
  const input = h("input", { name: "text", required: true, autocapitalize: "off", autocomplete: "off", value: [EMPTY, "?"].includes(piece.read) ? "" : piece.read });
  const empty = piece.cell && h("div", { class: "chips" }, button(t("Empty cell"), () => save(EMPTY)));
  return [form(({ text }) => save(text.trim()), {}, field(t("Piece"), input), mark, submit(label, "primary big")), empty];
}

/**
 * A row of buttons for each attribute, and a button for each face that has just one, such as a wild card.
 * An attribute that only some faces have, such as a symbol, is offered only once a rule has been chosen.
 * A piece without a cell is one that a player holds, and `label` is then its button's text.
 */
export function faceForm({ game, rules }, piece, save, mark, label = t("Save")) {
  if (game.faces.length === 0) return textForm(piece, save, mark, label);
  const isSpecial = ([, face]) => Object.keys(face).length === 1;
  const [usual, chosen] = [game.faces.filter((face) => !isSpecial(face)), attributesOf(piece)];
  const names = [...new Set(usual.flatMap(([, face]) => Object.keys(face)))];
  const valuesOf = (name) => [...new Set(usual.map(([, face]) => face[name]))];
  const offered = names.filter((name) => rules.length > 0 || !valuesOf(name).includes(undefined));
  const done = () => {
    const [text] = usual.find(([, face]) => names.every((name) => face[name] === chosen[name])) ?? [];
    const isUntouched = piece.attributes.length > 0 && names.every((name) => !(name in chosen));
    if (text || isUntouched) save(text ?? piece.read);
    else showError(t("choose one in each row"));
  };
  const others = [...game.faces.filter(isSpecial).map(([text]) => [text, sentence(spelled(game, text))]), ...(piece.cell ? [[EMPTY, t("Empty cell")]] : [])];
  return [
    offered.map((name) => chooser(game, name, valuesOf(name), chosen)),
    mark,
    usual.length > 0 && button(label, done, { class: "primary big" }),
    h("div", { class: "chips" }, others.map(([text, words]) => button(words, () => save(text)))),
  ];
}

function countForm({ game }, piece, save) {
  const input = h("input", { name: "count", type: "number", min: 0, max: 99, required: true, value: Number(piece.read) || 0, "aria-label": game.wording.count });
  const fewer = button("−", () => input.stepDown(), { "aria-label": t("One fewer") });
  const more = button("+", () => input.stepUp(), { "aria-label": t("One more") });
  return form(({ count }) => save(count), {}, h("div", { class: "row" }, fewer, input, more), submit(t("Save"), "primary big"));
}

/** A button for each likely reading of a doubtful cell, with the total that it would give. */
function suggestions({ game, entry }, cell, save) {
  const doubt = entry.doubts.find((doubt) => doubt.cell === cell);
  if (!doubt) return null;
  const read = doubt.read === "?" ? [] : [{ piece: doubt.read, total: entry.total }];
  const options = [...read, ...(doubt.alternatives.length < MOST_SUGGESTIONS ? doubt.alternatives : [])];
  const offer = ({ piece, total }) =>
    button([pieceIcon(game, piece), spelled(game, piece), total != null && h("small", {}, t("total {total}", { total }))], () => save(piece));
  return h("div", { class: "chips suggestions" }, options.map(offer));
}

/**
 * `spot` is the piece itself or, for a count, the marked piece that was tapped. `marking` may offer a
 * switch with a `label` and an initial state. `save` gets the piece's text, and that switch's state.
 */
export function editPiece(board, piece, spot, save, marking) {
  const picture = board.pictures[spot.source];
  const box = h("input", { type: "checkbox", role: "switch", checked: marking?.isOn });
  const saved = (text) => save(text, box.checked);
  const name = cellName(board, piece);
  return openDialog(sentence(`${name}: ${spelled(board.game, piece.read)}`), [
    picture && spot.outline.length > 0 && closeUp(picture, spot.outline),
    board.entry.ruling && h("p", { class: "quiet" }, t("Changing a piece withdraws the ruling.")),
    suggestions(board, piece.cell, saved),
    (piece.form === "count" ? countForm : faceForm)(board, piece, saved, marking && h("label", { class: "switch" }, box, sentence(marking.label))),
  ]);
}
