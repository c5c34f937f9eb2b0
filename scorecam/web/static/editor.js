// The sheet in which one piece, or the count of one colour, is corrected.
import { button, complain, form, h, openSheet, swatch } from "./dom.js";
import { closeUp } from "./figure.js";
import { CARD_COLOURS, CARD_SHAPES, colourOf, kindOf, likeliest, numbersOf, spelled } from "./pieces.js";
import { phrase, sentence, t } from "./words.js";

const MOST_SUGGESTIONS = 4;

/** A row of buttons of which one is pressed. `choices` are pairs of a value and its label. */
function chooser(legend, choices, current) {
  const state = { value: choices.some(([value]) => value === current) ? current : undefined };
  const mark = () => buttons.forEach((b, n) => b.setAttribute("aria-pressed", choices[n][0] === state.value));
  const choose = (value) => () => {
    state.value = value;
    mark();
  };
  const buttons = choices.map(([value, label]) => button(label, choose(value)));
  mark();
  return Object.assign(state, { element: h("fieldset", {}, h("legend", {}, legend), h("div", { class: "chips" }, buttons)) });
}

function chosen(rows, spell, save) {
  const submit = () => {
    const values = rows.map((row) => row.value);
    return values.includes(undefined) ? complain(t("Choose one in each row.")) : save(spell(values));
  };
  return [rows.map((row) => row.element), button(t("Save"), submit, { class: "primary big" })];
}

function tileForm({ game, rules }, piece, save) {
  const numbered = (number) => [number, [swatch(colourOf(number)), number]];
  const rows = [t("Vertical"), t("Rising"), t("Falling")].map((legend, n) =>
    chooser(legend, game.numbers[n].map(numbered), numbersOf(piece)[n]));
  if (rules.some((rule) => /sun|moon/.test(rule))) {
    rows.push(chooser(t("Symbol"), [["s", phrase("☀ sun")], ["m", phrase("☾ moon")], ["", "?"]], piece.match(/[sm]/)?.[0] ?? ""));
  }
  const spell = ([a, b, c, symbol = ""]) => `${a}-${b}-${c}${symbol}`;
  return [chosen(rows, spell, save), h("div", { class: "chips" }, button(t("Empty cell"), () => save(".")))];
}

function cardForm(_, piece, save) {
  const colours = Object.entries(CARD_COLOURS).map(([key, name]) => [key, [swatch(colourOf(key)), phrase(name)]]);
  const rows = [
    chooser(t("Colour"), colours, piece[0]),
    chooser(t("Shape"), Object.entries(CARD_SHAPES).map(([key, name]) => [key, phrase(name)]), piece[1]),
    chooser(t("Number"), [..."1234"].map((number) => [number, number]), piece[2]),
  ];
  const others = h("div", { class: "chips" }, button(t("Wild"), () => save("W")), button(t("Empty cell"), () => save(".")));
  return [chosen(rows, (values) => values.join(""), save), others];
}

function countForm(_, piece, save) {
  const input = h("input", { name: "count", type: "number", min: 0, max: 99, required: true, value: parseInt(piece) || 0, "aria-label": t("Cards") });
  const fewer = button("−", () => input.stepDown(), { "aria-label": t("One fewer") });
  const more = button("+", () => input.stepUp(), { "aria-label": t("One more") });
  return form(({ count }) => save(count), {}, h("div", { class: "row" }, fewer, input, more), h("button", { class: "primary big" }, t("Save")));
}

/** What the photo most likely shows, each with the total that it gives. */
function suggestions(entry, cell, save) {
  const doubt = entry.doubts.find((doubt) => doubt.cell === cell);
  if (!doubt) return null;
  const read = doubt.read === "?" ? [] : [{ piece: doubt.read, total: entry.total }];
  const options = [...read, ...(doubt.alternatives.length < MOST_SUGGESTIONS ? doubt.alternatives : [])];
  const offer = ({ piece, total }) =>
    button([spelled(piece), total != null && h("small", {}, t("total {total}", { total }))], () => save(piece));
  return h("div", { class: "chips" }, options.map(offer));
}

/** `spot` is the piece itself, or the card of its colour that was tapped. */
export function editPiece(board, piece, spot, save, ...extras) {
  const picture = board.pictures[spot.source];
  const kindsForm = { tiles: tileForm, cards: cardForm, counts: countForm }[kindOf(board.game)];
  openSheet(
    sentence(`${phrase(piece.cell ?? "+")}: ${spelled(piece.piece)}`),
    picture && spot.outline.length > 0 && closeUp(picture, spot.outline),
    suggestions(board.entry, piece.cell, save),
    kindsForm(board, likeliest(piece.piece), save),
    extras,
  );
}
