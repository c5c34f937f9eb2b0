// The text beside a board's figure: the total, what to check, each item's points, and the claim.
import { button, field, folded, form, h, list, once, submit, swatch, typed, warning } from "./dom.js";
import { pieceIcon, withPieceIcons } from "./faces.js";
import { closeUp, lineColour } from "./figure.js";
import { colourOf, spelled } from "./pieces.js";
import { ruleWords } from "./rules.js";
import { pointsWords, sentence, t, term } from "./words.js";

const CLAIM_PROBLEMS = ["wrong-claim", "open-claim"];

export function status({ status, ruling }) {
  const words = { ok: `✓ ${ruling ? t("by ruling") : t("ok")}`, check: `? ${t("please check")}`, refused: `✕ ${t("not scored")}` };
  return h("span", { class: `status ${status}` }, words[status]);
}

export function verdict({ entry, game, rules }, title) {
  const [low, high] = entry.range ?? [];
  const total = entry.total == null ? h("b", { class: "quiet" }, t("no total")) : h("span", { class: "total" }, pointsWords(entry.total));
  const range = low !== high && h("small", {}, t("could be {low} to {high}", { low, high }));
  const variants = game && rules.length > 0 && h("small", {}, ruleWords(game, rules));
  return h("div", { class: "spread" }, h("div", {}, title, status(entry), range, variants), total);
}

/** `look(cell)` gives a function that opens the cell's editor, or nothing if there is no such cell. `restate` saves a typed state. */
export function questions({ entry, game, answers, pictures }, look, restate) {
  function row(words, cell, read) {
    const text = h("span", {}, withPieceIcons(game, words));
    if (!look(cell)) return h("div", { class: "line" }, text);
    const piece = entry.pieces.find((own) => own.cell === cell);
    const seen = piece?.outline.length > 0 && pictures[piece.source] && closeUp(pictures[piece.source], piece.outline);
    return button([seen, pieceIcon(game, read), text, h("b", {}, t("Look"))], look(cell), { class: "line asked", "data-key": `look ${cell}` });
  }
  function doubt({ cell, read }) {
    if (read === "?") return row(sentence(t("{cell} is unreadable", { cell: term(cell) })), cell);
    return row(sentence(t("is {cell} really {piece}?", { cell: term(cell), piece: spelled(game, read) })), cell, read);
  }
  const answer = (n) => ([label, state], choice) =>
    button([h("span", {}, h("strong", {}, choice === 0 ? `✓ ${label}` : sentence(label)))], once(() => restate(state)), { class: "line", "data-key": `answer ${n} ${choice}` });
  const problem = ({ code, message, cells }, n) =>
    CLAIM_PROBLEMS.includes(code) ? [] : [row(sentence(message), cells[0]), ...(restate && !entry.ruling ? (answers?.[n] ?? []).map(answer(n)) : [])];
  const rows = [...entry.problems.flatMap(problem), ...entry.doubts.map(doubt)];
  return list(rows, entry.status === "ok" ? "quiet" : "warning");
}

export function points({ entry, game }, lit, light) {
  const row = (item, n) => {
    const colour = item.kind === "line" || item.broken_by ? lineColour(game, item) : colourOf(game, item.cells[0]);
    const words = h("span", {}, colour && swatch(colour), sentence(item.label), item.working?.map((step) => h("small", {}, step)));
    const attributes = { class: "line", "aria-pressed": `${item === lit}`, "data-key": `item ${n} ${item.label}` };
    return button([words, h("b", {}, item.broken_by ? `(${item.points})` : pointsWords(item.points))], () => light(item), attributes);
  };
  const sum = entry.items.length > 0 && entry.total != null ? [h("div", { class: "line" }, h("b", {}, t("Total")), h("b", {}, pointsWords(entry.total)))] : [];
  const cells = entry.pieces.filter((piece) => piece.corrected && piece.source != null).map((piece) => piece.cell).join(", ");
  const notes = [...entry.notes, ...(cells ? [t("corrected by hand: {cells}", { cells })] : [])];
  return [
    list([...entry.items.map(row), ...sum]),
    notes.map((note) => h("p", { class: "quiet" }, withPieceIcons(game, sentence(note)))),
    entry.misses.length > 0 && folded(game.wording.misses, entry.misses.map(row)),
  ];
}

function audit({ claimed, holds, gap, explanations }) {
  if (holds) return h("p", { class: "status ok" }, "✓ ", t("The claim of {claimed} holds", { claimed }));
  if (gap == null) return h("p", {}, t("The claim of {claimed} cannot be checked without a total", { claimed }));
  if (holds == null) return warning(h("p", {}, t("The claim of {claimed} depends on the open questions", { claimed })));
  const values = { claimed, gap: Math.abs(gap) };
  const head = gap > 0 ? t("The claim of {claimed} is {gap} too high", values) : t("The claim of {claimed} is {gap} too low", values);
  const together = (slips) => slips.reduce((first, rest) => t("{first}; and {rest}", { first, rest }));
  const slips = explanations.map((slips) => t("perhaps {slips}", { slips: together(slips) }));
  return warning(h("p", {}, h("b", {}, head)), (slips.length > 0 ? slips : [t("no usual slip explains this gap")]).map((slip) => h("p", {}, sentence(slip))));
}

export function claim(entry, onclaim) {
  const input = typed("claimed", entry.claim?.claimed, { type: "number", min: -999_999, max: 999_999, key: `claim ${entry.name}` });
  const check = ({ claimed }) => onclaim(claimed === "" ? null : Number(claimed));
  return [entry.claim && audit(entry.claim), form(check, { class: "row" }, field(t("Claimed score"), input), submit(t("Check")))];
}
