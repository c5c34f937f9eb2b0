// A tournament's rules. The form shows only the fields that apply, and each of those holds a usable value.
import { call, catalogue } from "./api.js";
import { decisionButton, decisionRows, kinds } from "./decisions.js";
import { field, folded, form, h, select, submit, typed } from "./dom.js";
import { step } from "./router.js";
import { tableLimits } from "./seating.js";
import { ofGames } from "./standings.js";
import { sentence, t } from "./words.js";

const USUAL_POINTS = "5, 3, 2, 1";
const WHOLE_NUMBERS = "[ ,;]*(\\d{1,6}([ ,;]+|$))+";
/** The same limit as the server's. */
const MOST_ROUNDS = 200;

const choice = (name, options, current) => select(options.map(([value, words]) => [value, sentence(words)]), current, { name, "data-draft": name, "data-key": name });
const whole = (name, value, min, max) => typed(name, value, { type: "number", min, max, required: true });
const roundsWords = ({ rounds }) => (Array.isArray(rounds) ? rounds.join(", ") : `${rounds || ""}`);

/** Whether each field applies, by its name, and given the form's controls. */
const conditions = (night) => ({
  best_rounds: ({ ranking }) => ranking.value === "best-rounds",
  combined: () => night.regulations.combined || ofGames(night).length !== 1,
  points: ({ ranking, combined }) => ranking.value === "placement" || combined.checked,
  table_size: ({ seating }) => seating.value !== "none",
  ...Object.fromEntries(catalogue.regulations.tiebreaks.slice(1).map((_, n) => [
    `tiebreak ${n + 1}`,
    (controls) => !controls[`tiebreak ${n}`].disabled && controls[`tiebreak ${n}`].value !== "",
  ])),
});

/** A control that is disabled is neither checked nor sent. */
function showWhatApplies(night, { elements }) {
  for (const [name, applies] of Object.entries(conditions(night))) {
    elements[name].disabled = elements[name].closest("label").hidden = !applies(elements);
  }
}

function plannedRounds(text, own) {
  if (text === roundsWords(own)) return own.rounds;
  return /^\s*\d*\s*$/.test(text) ? Number(text) : text.split(",").map((name) => name.trim()).filter(Boolean);
}

const save = (own) => (given) => step(() => call("PATCH", "night", { body: {
  rounds: plannedRounds(given.rounds, own),
  ranking: given.ranking,
  best_rounds: Number(given.best_rounds ?? 0),
  points: given.points?.match(/\d+/g).map(Number) ?? [],
  tiebreaks: catalogue.regulations.tiebreaks.map((_, n) => given[`tiebreak ${n}`]).filter(Boolean),
  combined: "combined" in given,
  seating: given.seating,
  table_size: given.table_size && Number(given.table_size),
} }));

/** One form, since a ranking and its numbers only make sense together. */
function rulesForm(night) {
  const [own, { ranking, tiebreaks, seating }] = [night.regulations, catalogue.regulations];
  const { fewest, most } = tableLimits(night.next_game?.name);
  const allButOne = Math.max(night.rounds.length + night.unplayed.length - 1, 0);
  const tiebreak = (_, n) => field(t("Tie-break {number}", { number: n + 1 }), choice(`tiebreak ${n}`, [["", "–"], ...tiebreaks], own.tiebreaks[n]));
  const element = form(save(own), { onchange: () => showWhatApplies(night, element) }, [
    field(t("Planned rounds: how many, or their names"), typed("rounds", roundsWords(own), { placeholder: t("as many as are played") })),
    field(t("Ranking"), choice("ranking", ranking, own.ranking)),
    field(t("How many best rounds"), whole("best_rounds", own.best_rounds || allButOne || 3, 1, MOST_ROUNDS)),
    h("label", { class: "switch" }, h("input", { type: "checkbox", role: "switch", name: "combined", checked: own.combined }), t("Also rank over all games")),
    field(t("Points for the places"), typed("points", own.points.join(", ") || USUAL_POINTS, { required: true, pattern: WHOLE_NUMBERS, title: USUAL_POINTS })),
    h("div", { class: "buttons" }, tiebreaks.map(tiebreak)),
    field(t("Seat each new round"), choice("seating", seating, own.seating)),
    field(t("Players at a table"), whole("table_size", Math.min(Math.max(own.table_size, fewest), most ?? Infinity), fewest, most ?? 999)),
    h("div", { class: "chips" }, submit(t("Save the rules"), "primary")),
  ]);
  // Wait until the unsaved drafts have been restored to their controls.
  queueMicrotask(() => showWhatApplies(night, element));
  return element;
}

export const regulations = (night) => folded(t("Tournament rules"), [
  h("p", { class: "quiet" }, `${night.method}.`),
  rulesForm(night),
  decisionRows(night),
  h("div", { class: "buttons" }, Object.keys(kinds()).map((kind) => decisionButton(night, kind))),
]);
