// What needs a person, and the way from one such thing to the next.
import { h, list } from "./dom.js";
import { boardLink, link } from "./router.js";
import { roundTitle } from "./seats.js";
import { sentence, t } from "./words.js";

export const sameName = (a, b) => a?.toLowerCase() === b?.toLowerCase();
export const roundLink = (name) => link("round", { name });

/** What has no file is settled in its round. */
export function scoreLink(score) {
  if (score.file) return boardLink(score);
  return score.round ? link("round", { name: score.round, seat: score.name }) : link("night");
}

const everything = (night) => [...night.scores, ...night.unfinished];
const isOpen = (score) => score.status !== "ok";

/** Those that could change a rank come first. */
export function queue(night) {
  const row = (score) => {
    const where = [score.round && roundTitle(score.round), score.name].filter(Boolean).join(", ");
    const why = h("small", {}, sentence(score.reasons[0] ?? ""), score.could_change_rank && ` (${t("could change a rank")})`);
    return h("a", { class: "line", href: scoreLink(score) }, h("span", {}, h("strong", {}, where), why), "›");
  };
  const open = everything(night).filter(isOpen).sort((a, b) => b.could_change_rank - a.could_change_rank);
  return open.length > 0 && [h("h2", {}, t("Needs a person ({count})", { count: open.length })), list(open.map(row), "warning")];
}

/** It goes round in the sheet's order, which settling one does not change. */
export function nextLink(night, isHere) {
  const all = everything(night);
  const here = all.findIndex(isHere);
  const next = [...all.slice(here + 1), ...all.slice(0, Math.max(here, 0))].find((score) => isOpen(score) && (score.file || score.round));
  return next && h("a", { href: scoreLink(next) }, `${t("Next to settle")} ›`);
}
