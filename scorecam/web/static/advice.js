// Advice, shown only when asked for: the best board that the same pieces allowed, and hints for the next move.
import { Refusal, call, post } from "./api.js";
import { photoButtons } from "./camera.js";
import { button, h, list, redraw, warning } from "./dom.js";
import { faceForm } from "./editor.js";
import { attempt } from "./feedback.js";
import { diagram } from "./figure.js";
import { EMPTY, spelled } from "./pieces.js";
import { tableWords } from "./places.js";
import { roundKind } from "./round-kinds.js";
import { openDialog } from "./dialogs.js";
import { sentence, t } from "./words.js";

/** Rounded down, so that 99.6% never shows as 100%. */
export const shareWords = (share) => t("{percent}% of the best", { percent: Math.floor(Math.round(1000 * share) / 10) });

const drawn = (game, { pieces, items, played }) => diagram({ game, vacancies: [], entry: { items, played, doubts: [], problems: [] } }, pieces, {});
const row = (words, points) => h("div", { class: "line" }, h("span", {}, sentence(words)), h("b", {}, points));
const breakdown = ({ items, total }) => items.length > 0 && list([...items.map((item) => row(item.label, item.points)), row(t("Total"), total)]);
const notes = (all) => all.map((note) => h("p", { class: "quiet" }, sentence(note)));
const resting = () => warning(h("p", {}, sentence(t("this advice rests on open questions"))));

export const nightsBest = ({ file, part }) => call("GET", "night/boards", { query: { file, part, best: true } });

/** `fetched` resolves to the board with its `best`, and `content` draws the sheet from that entry. */
const bestButton = (label, fetched, content) => button(label, () => attempt(async () => {
  const { entry } = await fetched();
  if (!entry.best) throw new Refusal({ code: "no-best", message: t("nothing can be said of these pieces as they lie") });
  await openDialog(`${entry.best.label}: ${entry.best.total}`, h("div", { class: "advice" }, entry.best.provisional && resting(), content(entry)));
}));

function compared(game, entry) {
  const { best } = entry;
  const figure = (own, caption) => h("figure", {}, drawn(game, own), h("figcaption", {}, caption, " ", h("b", {}, own.total)));
  return [
    h("div", { class: "compared" }, figure(entry, t("As played")), figure(best, t("The best"))),
    best.share != null && h("p", {}, sentence(t("this is {share}", { share: shareWords(best.share) }))),
    notes(best.notes),
    breakdown(best),
  ];
}

/** A table's boards all have the same pieces, and so the same best board. It is fetched for a board with no open question. */
export function roundsBestButton(game, scores) {
  const counted = scores.filter((score) => score.counted);
  const content = ({ best }) => [drawn(game, best), breakdown(best)];
  const tables = [...new Set(counted.map((score) => score.table))].map((table) => {
    const own = counted.filter((score) => score.table === table);
    const label = [t("Best board"), table && tableWords(table)].filter(Boolean).join(", ");
    return bestButton(label, () => nightsBest(own.find((score) => score.codes.length === 0) ?? own[0]), content);
  });
  return game?.has_best && roundKind(game.name).isOnePerPlayer && h("div", { class: "buttons" }, tables);
}

function showHint(game, hint) {
  const section = h("div", { class: "advice" });
  function draw(chosen) {
    const offer = (move, n) =>
      button([h("span", {}, move.label), h("b", {}, move.total)], () => draw(move), { class: "line", "aria-pressed": `${move === chosen}`, "data-key": `move ${n}` });
    redraw(section, [
      hint.status !== "ok" && [resting(), notes(hint.entry.problems.map((problem) => problem.message))],
      chosen && [drawn(game, chosen), notes(chosen.notes), breakdown(chosen), h("h2", {}, t("All moves")), list(hint.moves.map(offer))],
      notes(hint.notes),
    ]);
  }
  draw(hint.moves[0]);
  return openDialog(t("Hint for {pieces}", { pieces: hint.hand.map((piece) => spelled(game, piece)).join(", ") }), section);
}

/** A single piece is sent at once. A hand is tapped in piece by piece, or photographed. */
function askForHint({ game, rules, state }) {
  const { holds, label, most } = game.hints;
  const section = h("div");
  const send = (held) => attempt(async () => {
    const hint = await post("hint", { input: state, game: game.name, rule: rules, [holds]: held, pieces: true });
    if (hint.status === "refused") throw new Refusal(hint.entry.problems[0]);
    await showHint(game, hint);
  });
  function draw(hand) {
    const add = (piece) => (most === 1 ? send(piece) : draw([...hand, piece]));
    const chip = (piece, n) => button(`${spelled(game, piece)} ✕`, () => draw(hand.filter((_, other) => other !== n)));
    redraw(section, [
      h("div", { class: "chips" }, hand.map(chip)),
      hand.length < most && faceForm({ game, rules: [] }, { attributes: [] }, add, null, most === 1 ? t("Show the hint") : t("Add to the hand")),
      hand.length > 0 && button(t("Show the hint"), () => send(hand.join(",")), { class: "primary big" }),
      most > 1 && game.has_photos && hand.length === 0 && h("div", { class: "buttons" }, photoButtons(send, { kind: "", key: holds, withViewfinder: false })),
    ]);
  }
  draw([]);
  return openDialog(sentence(label), section);
}

/** `fetched` resolves to the same board, with its entry's `best` filled in. */
export function adviceButtons(board, fetched) {
  const { game, entry, hints, state } = board;
  if (!game || !state) return null;
  const kind = roundKind(game.name);
  const isOpen = entry.pieces.some((piece) => piece.read === EMPTY);
  const hasBest = game.has_best && entry.total != null && !isOpen;
  return h("div", { class: "chips" }, [
    hints && game.hints && kind.hasNextMove(isOpen) && button(t("Hint"), () => askForHint(board)),
    hasBest && bestButton(kind.bestLabel(), fetched, (own) => compared(game, own)),
  ]);
}
