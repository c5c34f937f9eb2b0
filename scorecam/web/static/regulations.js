// A tournament's rules, and the organiser's decisions about single players.
import { call, catalogue } from "./api.js";
import { button, field, folded, form, h, list, select, submit, typed } from "./dom.js";
import { step } from "./router.js";
import { nextRound, playerField, roundTitle } from "./seats.js";
import { closeSheet, openSheet } from "./sheets.js";
import { sentence, t } from "./words.js";

const kinds = () => ({ late: t("Late entry"), withdrawn: t("Withdrawal"), byes: t("Bye"), adjustments: t("Penalty or bonus") });
const choice = (name, options, current) => select(options.map(([value, words]) => [value, sentence(words)]), current, { name, "data-draft": name, "data-key": name });
const whole = (name, value, attributes) => typed(name, value, { type: "number", min: -999_999, max: 999_999, ...attributes });

/** One form, since a ranking and its numbers only make sense together. */
function rulesForm(own) {
  const { ranking, tiebreaks, seating } = catalogue.regulations;
  const save = (given) => step(() => call("PATCH", "night", { body: {
    ranking: given.ranking,
    best_rounds: given.ranking === "best-rounds" ? Number(given.best_rounds) : 0,
    points: given.points.split(/[\s,;]+/).filter(Boolean).join(",") || [],
    tiebreaks: tiebreaks.map((_, n) => given[`tiebreak ${n}`]).filter(Boolean),
    combined: "combined" in given,
    seating: given.seating,
    table_size: Number(given.table_size),
  } }));
  const tiebreak = (_, n) => field(t("Tie-break {number}", { number: n + 1 }), choice(`tiebreak ${n}`, [["", "–"], ...tiebreaks], own.tiebreaks[n]));
  return form(save, {}, [
    field(t("Ranking"), choice("ranking", ranking, own.ranking)),
    h("div", { class: "row" }, [
      field(t("How many best rounds"), whole("best_rounds", own.best_rounds || 3, { min: 1, required: true })),
      field(t("Points for the places"), typed("points", own.points.join(", "), { placeholder: "5, 3, 2, 1" })),
    ]),
    h("div", { class: "buttons" }, tiebreaks.map(tiebreak)),
    h("label", { class: "switch" }, h("input", { type: "checkbox", role: "switch", name: "combined", checked: own.combined }), t("Also rank over all games, by these points")),
    h("div", { class: "row" }, [
      field(t("Seat each new round"), choice("seating", seating, own.seating)),
      field(t("Players at a table"), whole("table_size", own.table_size, { min: 2, required: true })),
    ]),
    h("div", { class: "chips" }, submit(t("Save the rules"), "primary")),
  ]);
}

function decide(night, kind) {
  const rounds = night.rounds.map(({ name }) => name);
  const next = nextRound(night);
  const round = (label) => field(label, choice("round", [...rounds, next].map((name) => [name, roundTitle(name)]), kind === "withdrawn" ? next : rounds.at(-1)));
  const games = night.standings.filter(({ game }) => game !== "combined").map(({ game, title }) => [game, title]);
  const fields = {
    late: () => round(t("First round")),
    withdrawn: () => round(t("First round missed")),
    byes: () => [round(t("Round")), field(t("Points, or blank for the player's own mean"), whole("points", "", { key: "bye points" }))],
    adjustments: () => [
      field(t("Points to add, or with a minus to take away"), whole("points", "", { key: "adjustment", required: true })),
      field(t("Reason"), typed("reason", "", { required: true, maxlength: 200 })),
      games.length > 1 && field(t("Game"), choice("game", games)),
    ],
  };
  const save = (given) => step(() => call("POST", "night/decisions", { body: { kind, ...given, points: given.points || null } }).then(closeSheet));
  return openSheet(kinds()[kind], form(save, {}, playerField(night, "", { required: true }), fields[kind](), submit(t("Save"), "primary big")));
}

export function regulations(night) {
  const row = (kind) => (decision) => {
    const { player, round, points, reason } = decision;
    const remove = () => step(() => call("DELETE", "night/decisions", { body: { kind, ...decision } }));
    const detail = [kinds()[kind], round && roundTitle(round), points, reason].filter((part) => part != null).join(", ");
    return h("div", { class: "line" }, h("span", {}, player, h("small", {}, detail)), button(t("Remove"), remove, { "data-key": `${player} ${detail}` }));
  };
  return folded(t("Tournament rules"), [
    h("p", { class: "quiet" }, `${night.method}.`),
    rulesForm(night.regulations),
    list(Object.keys(kinds()).flatMap((kind) => night.regulations[kind].map(row(kind)))),
    h("div", { class: "buttons" }, Object.entries(kinds()).map(([kind, words]) => button(words, () => decide(night, kind)))),
  ]);
}
