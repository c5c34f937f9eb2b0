// One board of the game night, with all that a person can decide about it.
import { call, catalogue, gameNamed, post } from "./api.js";
import { boardView, editAsText, retakeAdvice } from "./board.js";
import { button, field, folded, form, h, heading, photoButton } from "./dom.js";
import { playerField } from "./joining.js";
import { queueOf, roundLink, roundTitle, undoBar } from "./night.js";
import { boardLink, link, refresh, step } from "./router.js";
import { learnButton } from "./teach.js";
import { t } from "./words.js";

export async function load(query) {
  const [night, board] = await Promise.all([call("GET", "night"), call("GET", "night/boards", { query })]);
  return { night, board };
}

const above = (board) => (board.round ? roundLink(board.round) : link("night"));

/** A step may give the board another file, or remove it. */
const moving = (board, work) => step(async () => {
  const after = await work();
  location.replace(after?.file ? boardLink(after) : above(board));
});

function seating(night, board, change) {
  const round = field(t("Round"), h("input", { name: "round", value: board.round, required: true, maxlength: 60 }));
  return form(change, {}, playerField(night, board.unnamed ? "" : board.entry.name), h("div", { class: "row" }, round, h("button", { class: "primary" }, t("Save"))));
}

function rulings({ ruling, total }, rule) {
  const points = field(t("Total"), h("input", { name: "total", type: "number", required: true, value: total }));
  return folded(
    t("Ruling"),
    h("small", {}, t("A ruling is a person's final word, and is shown as theirs.")),
    h("div", { class: "chips" }, button(t("Accept as shown"), () => rule("accept")), button(t("Absent"), () => rule("absent"))),
    form(({ total }) => rule(`total ${total}`), { class: "row" }, points, h("button", {}, t("Rule a total"))),
    ruling && h("div", { class: "chips" }, button(t("Withdraw the ruling"), () => rule(""))),
  );
}

export function draw({ night, board }) {
  const { file, part, entry, pictures } = board;
  const game = gameNamed(board.game);
  const change = (body) => moving(board, () => call("PATCH", "night/boards", { query: { file, part }, body }));
  const upload = (further) => (photo) => moving(board, () => post("night/photos", { photo, further }, { file }));
  const actions = { fix: (fix) => change({ fixes: [fix] }), restate: (state) => change({ state }), claim: (claimed) => change({ claimed }) };
  const tapIn = ({ title, blank }) => button(game ? t("Tap in") : title, () => actions.restate(blank));
  const isRefused = entry.status === "refused";
  const next = queueOf(night).find((score) => score.file && (score.file !== file || score.part !== part));
  const name = game?.in_turns && /^0+$/.test(entry.name) ? t("Starter card") : entry.name;
  const needsSeat = board.unnamed || !board.round;
  return [
    h("div", { class: "spread" }, h("a", { href: above(board) }, `‹ ${board.round ? roundTitle(board.round) : t("Back")}`),
      h("span", {}, next && h("a", { href: boardLink(next) }, `${t("Next to settle")} ›`))),
    needsSeat && h("div", { class: "card" }, seating(night, board, change)),
    boardView({ ...board, game }, heading(name), actions),
    isRefused && [retakeAdvice(), h("h2", {}, t("Or enter it by tapping")), h("div", { class: "buttons" }, (game ? [game] : catalogue.games).map(tapIn))],
    rulings(entry, (ruling) => change({ ruling })),
    !needsSeat && folded(t("Player and round"), seating(night, board, change)),
    h("div", { class: "buttons" }, [
      photoButton(t("Retake"), upload(false), { class: isRefused && "primary" }),
      !isRefused && !game?.in_turns && photoButton(t("Add a further photo"), upload(true)),
      button(t("Edit as text"), () => editAsText(entry.state ?? "", actions.restate)),
      pictures[0] && entry.pieces.length > 0 && learnButton(entry, { file }, refresh),
      button(t("Remove"), () => moving(board, () => call("DELETE", "night/boards", { query: { file } }))),
    ]),
    undoBar(night),
  ];
}
