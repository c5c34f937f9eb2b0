// How advice shows a move or a board: as a diagram, with its points and its notes.
import { h, list, warning } from "./dom.js";
import { withPieceIcons } from "./faces.js";
import { diagram } from "./figure.js";
import { sentence, t } from "./words.js";
import { zoomable } from "./zoom.js";

/** The cells in `played` are lit. */
export const drawnMove = (game, { pieces, items, played }) => diagram({ game, vacancies: [], entry: { items, played, doubts: [], problems: [] } }, pieces, {});

export function zoomableMove(game, move, key) {
  const picture = drawnMove(game, move);
  const { width, height } = picture.viewBox.baseVal;
  return zoomable(`${key} ${width} ${height}`, picture, width / height, move.played.length > 0 && t("The new pieces are lit."));
}

const row = (words, points) => h("div", { class: "line" }, h("span", {}, sentence(words)), h("b", {}, points));
export const breakdown = ({ items, total }) => items.length > 0 && list([...items.map((item) => row(item.label, item.points)), row(t("Total"), total)]);
export const notes = (game, all) => all.map((note) => h("p", { class: "quiet" }, withPieceIcons(game, sentence(note))));
export const resting = () => warning(h("p", {}, sentence(t("this advice rests on open questions"))));
