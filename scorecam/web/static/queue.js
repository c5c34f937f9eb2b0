// The list of what a person must still check, and the link from one such thing to the next.
import { h, list } from "./dom.js";
import { answers } from "./open-items.js";
import { nameOf, placeTitle, roundNamed, scoreLink } from "./places.js";
import { link } from "./router.js";
import { sentence, t } from "./words.js";

const isOpen = (score) => score.status !== "ok";
const isToCome = (night, item) => item.codes.includes("not-played") && !roundNamed(night, item.round);

/** Merges items with the same key into one, which has all of them in its `group`. */
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()].map((group) => ({ ...group[0], group }));
}

function line(night, item, where) {
  const why = h("small", {}, sentence(item.reasons[0] ?? ""), item.could_change_rank && ` (${t("could change a rank")})`);
  const [href, words] = [scoreLink(night, item), h("span", {}, h("strong", {}, where), why)];
  const leadsOn = href !== link("night") && !(location.hash.startsWith("#round") && !item.file);
  return leadsOn ? h("a", { class: "line", href }, words, "›") : h("div", { class: "line" }, words);
}

/** All players who have not handed in for a round share one row. */
function scoreRows(night) {
  const open = grouped(night.scores.filter(isOpen), (score) => (score.file ? score : `${score.round} ${score.reasons}`));
  const place = (score) => placeTitle(score.file ? score : { round: score.round });
  const row = (score) => line(night, score, [place(score), ...score.group.map(nameOf)].filter(Boolean).join(", "));
  return open.sort((a, b) => b.could_change_rank - a.could_change_rank).map(row);
}

/** A row for each of these `unfinished` items, with the buttons that settle it. All future rounds share one row. */
export function itemRows(night, items) {
  function row(item) {
    const reasons = item.group.length > 1 && isToCome(night, item) ? [t("these rounds have not been played yet")] : item.reasons;
    const where = [...new Set(item.group.map(placeTitle)), item.name].filter(Boolean).join(", ");
    return h("div", { role: "group", "aria-label": where }, line(night, { ...item, reasons }, where), h("div", { class: "chips" }, answers(night, item)));
  }
  return grouped(items, (item) => isToCome(night, item) || item).map(row);
}

/** Items that could change a rank come first. Unplayed rounds are not listed before the first one has begun. */
export function queue(night) {
  const hasBegun = night.rounds.length + night.scores.length > 0;
  const rows = [...scoreRows(night), ...itemRows(night, night.unfinished.filter((item) => hasBegun || !isToCome(night, item)))];
  return rows.length > 0 && [h("h2", {}, t("Needs a person ({count})", { count: rows.length })), list(rows, "warning")];
}

/** Cycles through the open items in the score sheet's order, which stays the same when one is settled. */
export function nextLink(night, isHere) {
  const all = [...night.scores, ...night.unfinished];
  const here = all.findIndex(isHere);
  const leadsOn = (score) => isOpen(score) && !isHere(score) && scoreLink(night, score) !== link("night");
  const next = [...all.slice(here + 1), ...all.slice(0, Math.max(here, 0))].find(leadsOn);
  return next && h("a", { href: scoreLink(night, next) }, `${t("Next to settle")} ›`);
}
