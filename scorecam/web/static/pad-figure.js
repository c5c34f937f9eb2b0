// A pad's numbers: drawn over its photo, and as a table in which blank cells can be tapped too.
import { button, h, svg } from "./dom.js";
import { t } from "./words.js";

const COLOURS = { score: "#1a56b0", sum: "#137a3a", other: "#70747c", corrected: "#7b3fc4", flagged: "#ffb300" };
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const columnName = (n) => (LETTERS[Math.floor(n / LETTERS.length) - 1] ?? "") + LETTERS[n % LETTERS.length];
const image = ({ url, box: [, , width, height] }) => svg("image", { href: url, width, height });

function boxOf(outline) {
  const [xs, ys] = [0, 1].map((axis) => outline.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

export function closeUp(picture, outline, label, kind = "close-up") {
  const { x, y, width, height } = boxOf(outline);
  const margin = height * (kind === "close-up" ? 0.7 : 0.05);
  const viewBox = [x - margin, y - margin, width + 2 * margin, height + 2 * margin].join(" ");
  return svg("svg", { class: kind, viewBox, preserveAspectRatio: `xMidYMid ${kind === "close-up" ? "slice" : "meet"}`, role: "img", "aria-label": label }, image(picture));
}

export function padFigure({ pad, picture, outlines, flagged }, tap) {
  const [, , width, height] = picture.box;
  const number = ({ cell, text, role, corrected }) => {
    const box = boxOf(outlines[cell]);
    const isFlagged = flagged.includes(cell);
    const colour = COLOURS[isFlagged ? "flagged" : corrected ? "corrected" : role] ?? COLOURS.sum;
    const size = Math.max(0.42 * box.height, width / 45);
    const plate = { x: box.x + box.width - 0.3 * size, y: box.y - 0.6 * size, width: size * (0.6 * text.length + 0.5), height: 1.2 * size };
    const pressed = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), tap(cell));
    const room = 0.2 * box.height;
    return [
      svg("rect", { class: "ring drawn", ...box, rx: room, stroke: colour, "stroke-width": (isFlagged ? 0.1 : 0.035) * box.height }),
      svg("rect", { class: "drawn", ...plate, rx: size / 2, fill: colour }),
      svg("text", { x: plate.x + plate.width / 2, y: box.y, "font-size": size, fill: isFlagged ? "#16181d" : "#fff", "aria-hidden": "true" }, text),
      svg("rect", {
        class: "piece", x: box.x - room, y: box.y - room, width: box.width + 3 * room, height: box.height + room, "stroke-width": 0,
        role: "button", tabindex: 0, "aria-label": `${cell}: ${text}`, "data-key": `number ${cell}`, onclick: () => tap(cell), onkeydown: pressed,
      }),
    ];
  };
  return svg("svg", { class: "pad", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": t("Score pad") }, image(picture), pad.cells.map(number));
}

/** With a spare row and column, for a number that was missed. */
export function padTable({ pad, flagged }, tap) {
  const [rows, columns] = [0, 1].map((axis) => [...Array(Math.max(...pad.cells.map(({ at }) => at[axis])) + 2).keys()]);
  const cell = (row, column) => {
    const name = `${columnName(column)}${row + 1}`;
    const text = pad.cells.find(({ cell }) => cell === name)?.text;
    const attributes = { class: flagged.includes(name) ? "warning" : "plain", "aria-label": `${name}: ${text ?? t("a blank")}`, "data-key": `cell ${name}` };
    return h("td", {}, button(text ?? "·", () => tap(name), attributes));
  };
  const head = h("tr", {}, h("td"), columns.map((column) => h("th", { scope: "col" }, columnName(column))));
  const body = rows.map((row) => h("tr", {}, h("th", { scope: "row" }, row + 1), columns.map((column) => cell(row, column))));
  return h("div", { class: "sheet numbers" }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}
