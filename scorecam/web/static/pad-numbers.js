// Corrects a sheet's numbers, rows and columns. In its table, blank cells can be tapped too.
import { button, field, foldedAs, form, h, submit, typed, unfold } from "./dom.js";
import { boxOf, closeUp, shortText, surroundings } from "./pad-figure.js";
import { correct } from "./pad-steps.js";
import { choose, closeDialog, openDialog } from "./dialogs.js";
import { scrollKeeper } from "./steady.js";
import { sentence, t } from "./words.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const [ROW, COLUMN] = [0, 1];

const lineName = (axis, n) => (axis === ROW ? `${n + 1}` : (LETTERS[Math.floor(n / LETTERS.length) - 1] ?? "") + LETTERS[n % LETTERS.length]);
const lineTitle = (axis, n) => sentence(axis === ROW ? t("row {name}", { name: lineName(axis, n) }) : t("column {name}", { name: lineName(axis, n) }));
const cellName = ([row, column]) => lineName(COLUMN, column) + lineName(ROW, row);
const tableKey = ({ photo }) => `numbers ${photo}`;
const upTo = (count) => [...Array(count).keys()];

/** A number field with a ± button, since a phone's keypad for decimals may lack the minus. */
export function numberForm(key, value, save, kind) {
  const input = typed("number", value, { key, inputmode: "decimal", required: true, onfocus: () => input.select() });
  function negate() {
    input.value = input.value.startsWith("-") ? input.value.slice(1) : `-${input.value}`;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.focus();
    input.setSelectionRange(input.value.length, input.value.length);
  }
  const sign = button("±", negate, { class: "square", "aria-label": t("Change the sign"), onmousedown: (event) => event.preventDefault() });
  return form(({ number }) => save(number), { class: "row" }, field(t("Number"), input), sign, submit(t("Save"), kind));
}

/** "skip", "sum" or "count": what a person has said of a line, or else how it was read. Null if it is blank. */
function useOf(sheet, axis, n) {
  const roles = sheet.cells.filter(({ at }) => at[axis] === n).map(({ role }) => role);
  const asRead = roles.every((role) => role === "other") ? "skip" : roles.includes("score") ? "count" : "sum";
  return sheet.uses[lineName(axis, n)] ?? (roles.length > 0 ? asRead : null);
}

async function editLine(sheet, axis, n) {
  const [name, use] = [lineName(axis, n), useOf(sheet, axis, n)];
  const state = { skip: t("It is left out."), sum: t("It is taken as a sum."), count: t("It counts.") }[use] ?? t("It is empty.");
  const choices = [
    use !== "count" && [`count=${name}`, t("Count it")],
    use !== "skip" && [`skip=${name}`, t("Leave it out")],
    use !== "sum" && [`sum=${name}`, t("It is a sum")],
    [`insert=${name}`, axis === ROW ? t("Insert a row above") : t("Insert a column to the left")],
    [`insert=${lineName(axis, n + 1)}`, axis === ROW ? t("Insert a row below") : t("Insert a column to the right")],
    [`remove=${name}`, t("Remove")],
  ];
  const fix = await choose(lineTitle(axis, n), state, choices.filter(Boolean));
  if (!fix) return;
  // Only the table shows the new line's blank cells.
  const isInserted = fix.startsWith("insert");
  if (isInserted) unfold(tableKey(sheet));
  if ((await correct(sheet, fix)) && isInserted) document.getElementById(`numbers-${sheet.number}`)?.scrollIntoView({ block: "nearest" });
}

export function editCell(sheet, name, at) {
  const cell = sheet.cells.find(({ cell }) => cell === name);
  async function save(text) {
    const restoreScroll = scrollKeeper();
    if (!(await correct(sheet, `${name}=${text}`))) return false;
    // Going back in the history also scrolls to where the page was before the correction.
    await closeDialog();
    requestAnimationFrame(restoreScroll);
    return true;
  }
  const offers = cell?.text.includes("|") ? cell.text.split("|").filter((text) => /\d/.test(text)) : [];
  const lines = (cell?.at ?? at ?? []).map((n, axis) => n < sheet.size[axis] && button(`${lineTitle(axis, n)} …`, () => editLine(sheet, axis, n), { class: "plain" }));
  return openDialog(cell?.label ? `${name}: ${cell.label}` : name, [
    cell && closeUp(sheet, surroundings(sheet, boxOf(sheet.outlines[name])), { label: t("close-up"), kind: "enlarged", cells: [name] }),
    h("div", { class: "chips" }, offers.map((text) => button(text.replace("?", ""), () => save(text.replace("?", "")), { class: "primary" }))),
    numberForm(`typed ${sheet.photo} ${name} ${sheet.fixes.length}`, cell?.value ?? "", save, "primary"),
    h("div", { class: "chips" }, button(t("A stroke"), () => save("-")), button(t("Nothing is there"), () => save(""))),
    h("div", { class: "chips" }, lines),
  ]);
}

/** The sheet's numbers as a table. It has a spare row and column, for a number that was missed. */
export function padTable(sheet) {
  const [rows, columns] = sheet.size.map((count) => upTo(count + 1));
  const cells = new Map(sheet.cells.map((cell) => [cell.cell, cell]));
  function number(at) {
    const name = cellName(at);
    const cell = cells.get(name);
    const kind = `${sheet.flagged.includes(name) ? "warning" : "plain"} role-${cell?.role ?? "none"}`;
    const attributes = { class: kind, "aria-label": `${name}: ${cell?.text ?? t("a blank")}`, "data-key": `cell ${sheet.number} ${name}` };
    return h("td", {}, button(cell ? shortText(cell) : "·", () => editCell(sheet, name, at), attributes));
  }
  function head(axis, n) {
    const attributes = { "aria-label": lineTitle(axis, n), "data-key": `line ${sheet.number} ${lineName(axis, n)}` };
    return h("th", { scope: axis === ROW ? "row" : "col" }, n < sheet.size[axis] ? button(lineName(axis, n), () => editLine(sheet, axis, n), attributes) : lineName(axis, n));
  }
  const top = h("tr", {}, h("td"), columns.map((column) => head(COLUMN, column)));
  const body = rows.map((row) => h("tr", {}, head(ROW, row), columns.map((column) => number([row, column]))));
  return h("div", { class: "card", id: `numbers-${sheet.number}` }, foldedAs(tableKey(sheet), t("All numbers, rows and columns"), [
    h("small", {}, t("Tap a row's number or a column's letter to insert, remove or leave out.")),
    h("div", { class: "sheet numbers", "data-scrolls": tableKey(sheet) }, h("table", {}, h("thead", {}, top), h("tbody", {}, body))),
  ]));
}
