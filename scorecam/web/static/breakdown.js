// The words around a figure: the total, what to check, each item's points, and the claim.
import { button, field, folded, form, h, list, swatch } from "./dom.js";
import { colourOfLine } from "./figure.js";
import { colourOf, spelled } from "./pieces.js";
import { explained, phrase, sentence, t } from "./words.js";

export function status({ status, ruling }) {
  const words = { ok: `✓ ${ruling ? t("by ruling") : t("ok")}`, check: `? ${t("please check")}`, refused: `✕ ${t("not scored")}` };
  return h("span", { class: `status ${status}` }, words[status]);
}

export function verdict(entry, title) {
  const [low, high] = entry.range ?? [];
  const total = entry.total == null ? h("b", { class: "quiet" }, t("no total")) : h("span", { class: "total" }, entry.total);
  const range = low !== high && h("small", {}, t("could be {low} to {high}", { low, high }));
  return h("div", { class: "spread" }, h("div", {}, title, status(entry), range), total);
}

/** `look` opens a cell, and is null for one that is not there. */
export function questions(entry, look) {
  const row = (words, cell) =>
    look(cell) ? button([h("span", {}, words), h("b", {}, t("Look"))], look(cell), { class: "line", "data-key": `look ${cell}` }) : h("div", { class: "line" }, words);
  const doubt = ({ cell, read }) =>
    read === "?" ? t("{cell} is unreadable", { cell: phrase(cell) }) : t("Is {cell} really {piece}?", { cell: phrase(cell), piece: spelled(read) });
  const problems = entry.problems.filter((problem) => problem.code !== "wrong-claim");
  const rows = [...problems.map((p) => row(explained(p), p.cells[0])), ...entry.doubts.map((d) => row(doubt(d), d.cell))];
  return list(rows, entry.ruling ? "quiet" : "warning");
}

export function points(entry, lit, light) {
  const row = (item, n) => {
    const [label, working] = phrase(item.label).replace(/\)$/, "").split(" (");
    const colour = item.kind === "line" || item.broken_by ? colourOfLine(item) : colourOf(item.cells[0]);
    const words = h("span", {}, colour && swatch(colour), sentence(label), working && h("small", {}, working));
    const attributes = { class: "line", "aria-pressed": `${item === lit}`, "data-key": `item ${n} ${item.label}` };
    return button([words, h("b", {}, item.broken_by ? `(${item.points})` : item.points)], () => light(item), attributes);
  };
  const sum = entry.items.length > 0 && entry.total != null ? [h("div", { class: "line" }, h("b", {}, t("Total")), h("b", {}, entry.total))] : [];
  const cells = entry.pieces.filter((piece) => piece.corrected && piece.source != null).map((piece) => piece.cell).join(", ");
  const notes = [...entry.notes.map(phrase), ...(cells ? [t("Corrected by hand: {cells}", { cells })] : [])];
  return [
    list([...entry.items.map(row), ...sum]),
    notes.map((note) => h("p", { class: "quiet" }, sentence(note))),
    entry.misses.length > 0 && folded(t("Missed by one tile"), entry.misses.map(row)),
  ];
}

function audit({ claimed, holds, gap, explanations }) {
  if (holds) return h("p", { class: "status ok" }, "✓ ", t("The claim of {claimed} holds.", { claimed }));
  if (gap == null) return h("p", {}, t("The claim of {claimed} cannot be checked without a total.", { claimed }));
  const values = { claimed, gap: Math.abs(gap) };
  const head = gap > 0 ? t("The claim of {claimed} is {gap} too high.", values) : t("The claim of {claimed} is {gap} too low.", values);
  const slips = explanations.map((slips) => h("p", {}, `${t("Perhaps")}: ${phrase(slips.join("; and "))}`));
  return h("div", { class: "card warning" }, h("p", {}, h("b", {}, head)), slips.length > 0 ? slips : h("p", {}, t("No one or two usual slips explain this gap.")));
}

export function claim(entry, onclaim) {
  const input = h("input", { name: "claimed", type: "number", value: entry.claim?.claimed, "data-key": "claim" });
  const submit = ({ claimed }) => onclaim(claimed === "" ? null : Number(claimed));
  return [entry.claim && audit(entry.claim), form(submit, { class: "row" }, field(t("Claimed score"), input), h("button", { "data-key": "check" }, t("Check")))];
}
