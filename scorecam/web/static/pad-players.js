// A play's players: their names, their totals, and the breakdown of each total.
import { button, datalist, foldedAs, h, list } from "./dom.js";
import { boxOf, closeUp } from "./pad-figure.js";
import { nameField } from "./pad-names.js";
import { editCell } from "./pad-numbers.js";
import { sentence, t } from "./words.js";

/** A plain pad's rows have no names. */
const itemsOf = ({ items, scores }) => items ?? scores.map((points, n) => ({ label: t("Score {number}", { number: n + 1 }), points }));

function breakdown(player, sheet) {
  function item({ label, points, cell }) {
    const parts = [h("span", {}, sentence(label)), h("span", {}, points ?? "–")];
    return cell ? button(parts, () => editCell(sheet, cell), { class: "line", "data-key": `item ${sheet.number} ${cell}` }) : h("div", { class: "line" }, parts);
  }
  const game = (own) => [h("div", { class: "line sum" }, h("span", {}, sentence(own.name)), h("span", {}, own.total ?? "–")), itemsOf(own).map(item)];
  return player.games ? player.games.map(game) : itemsOf(player).map(item);
}

export function players({ view, play, sheets, names }) {
  function row(player, n) {
    const sheet = sheets[player.sheet];
    const about = [t("Breakdown"), sheets.length > 1 && t("Sheet {number}", sheet), player.verdict];
    return [
      h("div", { class: "line player" }, [
        player.heading.length > 0 && closeUp(sheet, boxOf(player.heading), { label: t("the name as it is written"), kind: "heading" }),
        h("span", {}, nameField(play, player, n + 1)),
        h("b", {}, player.total ?? "–", player.status !== "ok" && "?"),
      ]),
      foldedAs(`player ${sheet.photo} ${player.line}`, about.filter(Boolean).join(" · "), breakdown(player, sheet)),
    ];
  }
  return [list(view.players.map(row), "players"), datalist("players", names)];
}
