// Advice, shown only when asked for: the best board that the same pieces allowed, and the button for hints.
import { Refusal, call } from "./api.js";
import { button, h } from "./dom.js";
import { pieceIcon } from "./faces.js";
import { attempt } from "./feedback.js";
import { askForHint } from "./hints.js";
import { breakdown, drawnMove, notes, resting, zoomableMove } from "./moves.js";
import { EMPTY } from "./pieces.js";
import { tableWords } from "./places.js";
import { roundKind } from "./round-kinds.js";
import { openDialog } from "./dialogs.js";
import { sentence, t } from "./words.js";
import { zoomable } from "./zoom.js";

/** Rounded down, so that 99.6% never shows as 100%. */
export const shareWords = (share) => t("{percent}% of the best", { percent: Math.floor(Math.round(1000 * share) / 10) });

export const nightsBest = ({ file, part }) => call("GET", "night/boards", { query: { file, part, best: true } });

/** `fetched` resolves to the board with its `best`, and `content` draws the sheet from that entry. */
const bestButton = (label, fetched, content) => button(label, () => attempt(async () => {
  const { entry } = await fetched();
  if (!entry.best) throw new Refusal({ code: "no-best", message: t("nothing can be said of these pieces as they lie") });
  await openDialog(`${entry.best.label}: ${entry.best.total}`, h("div", { class: "advice" }, entry.best.provisional && resting(), content(entry)));
}));

function swapTip(game, { pieces }, { cells, gain }) {
  const [first, second] = cells.map((cell) => pieceIcon(game, pieces.find((piece) => piece.cell === cell).read));
  return h("p", { class: "pictured swap", "aria-hidden": "true" }, first, "⇄", second, h("b", {}, `+${gain}`));
}

/** The two cells of the best swap are lit on the board as it was played. */
function compared(game, entry) {
  const { best } = entry;
  const figure = (own, caption) => h("figure", {}, drawnMove(game, own), h("figcaption", {}, caption, " ", h("b", {}, own.total)));
  const both = h("div", { class: "compared" }, figure({ ...entry, played: best.swap?.cells ?? entry.played }, t("As played")), figure(best, t("The best")));
  return [
    zoomable("compared", both, 2, best.share != null && sentence(t("this is {share}", { share: shareWords(best.share) }))),
    best.swap && swapTip(game, entry, best.swap),
    notes(game, best.notes),
    breakdown(best),
  ];
}

/** A table's boards all have the same pieces, and so the same best board. It is fetched for a board with no open question. */
export function roundsBestButton(game, scores) {
  const counted = scores.filter((score) => score.counted);
  const content = ({ best }) => [zoomableMove(game, best, "best"), breakdown(best)];
  const tables = [...new Set(counted.map((score) => score.table))].map((table) => {
    const own = counted.filter((score) => score.table === table);
    const label = [t("Best board"), table && tableWords(table)].filter(Boolean).join(", ");
    return bestButton(label, () => nightsBest(own.find((score) => score.codes.length === 0) ?? own[0]), content);
  });
  return game?.has_best && roundKind(game.name).isOnePerPlayer && h("div", { class: "buttons" }, tables);
}

/** `fetched` resolves to the same board, with its entry's `best` filled in. `play` is as for `askForHint`. */
export function adviceButtons(board, fetched, play) {
  const { game, entry, hints, state } = board;
  if (!game || !state) return null;
  const kind = roundKind(game.name);
  const isOpen = entry.pieces.some((piece) => piece.read === EMPTY);
  const hasBest = game.has_best && entry.total != null && !isOpen;
  return h("div", { class: "chips" }, [
    hints && game.hints && kind.hasNextMove(isOpen) && button(t("Hint"), () => askForHint(board, play)),
    hasBest && bestButton(kind.bestLabel(), fetched, (own) => compared(game, own)),
  ]);
}
