// The game night: the score sheets, what needs a person, the rounds and the players.
import { call, catalogue, gameNamed } from "./api.js";
import { button, field, form, h, heading, list } from "./dom.js";
import { boardLink, go, link, step } from "./router.js";
import { reason, t } from "./words.js";

export const load = () => call("GET", "night");

export const sameName = (a, b) => a?.toLowerCase() === b?.toLowerCase();
export const roundLink = (name) => link("round", { name });
export const roundTitle = (name) => (/^\d/.test(name) ? t("Round {name}", { name }) : name);
export const scoreLink = (score) => (score.file ? boardLink(score) : roundLink(score.round));
export const sumOf = (scores) => scores.reduce((sum, { total }) => (total == null ? sum : sum + total), null);

/** Those that could change a rank come first. */
export const queueOf = (night) => night.scores.filter((score) => score.status !== "ok").sort((a, b) => b.could_change_rank - a.could_change_rank);

export function undoBar({ undo }) {
  if (!undo) return null;
  const words = {
    "add-player": t("added {subject}", undo),
    "remove-player": t("removed {subject}", undo),
    "start-round": t("started round {subject}", undo),
    "change-rules": t("changed the rules of round {subject}", undo),
    "add-board": t("handed in for {subject}", undo),
    retake: t("a new photo for {subject}", undo),
    "add-photo": t("a new photo for {subject}", undo),
    "remove-board": t("removed the score of {subject}", undo),
    correct: t("corrected {subject}", undo),
    rule: t("ruled on {subject}", undo),
    claim: t("a claim for {subject}", undo),
    assign: t("gave a board to {subject}", undo),
  };
  const undoIt = () => step(() => call("POST", "night/undo", { body: { number: undo.number } }));
  return h("p", { class: "spread" }, h("small", {}, t("Latest step: {step}", { step: words[undo.action] })), button(`↶ ${t("Undo")}`, undoIt, { "data-key": "undo" }));
}

export function playerForm() {
  const add = ({ name }) => step(() => call("POST", "night/players", { body: { name } }));
  const input = h("input", { name: "name", required: true, maxlength: 60, autocomplete: "off", "data-key": "new player" });
  return form(add, { class: "row" }, field(t("New player"), input), h("button", {}, t("Add")));
}

function cell(scores, round) {
  const [sum, isOpen] = [sumOf(scores), scores.some((score) => score.status !== "ok")];
  const href = scores.length === 1 ? scoreLink(scores[0]) : roundLink(round);
  return h("td", {}, h("a", { href }, `${sum ?? "–"}${isOpen ? "?" : ""}`));
}

function scoreSheet(night, { game, final, places }) {
  const scores = night.scores.filter((score) => score.game === game);
  const rounds = [...new Set(scores.map((score) => score.round))];
  const column = (words, kind) => h("th", { scope: "col", class: kind }, words);
  const row = ({ rank, player, total }) => {
    const own = scores.filter((score) => sameName(score.player, player));
    const cells = rounds.map((round) => cell(own.filter((score) => score.round === round), round));
    return h("tr", {}, h("td", {}, rank ?? "–"), h("th", { scope: "row" }, player), cells, h("td", {}, h("b", {}, total ?? "–")));
  };
  const head = h("tr", {}, column(t("Rank")), column(t("Player"), "name"), rounds.map((round) => column(round)), column(t("Total")));
  const standing = h("span", { class: `status ${final ? "ok" : "check"}` }, final ? t("final") : t("provisional"));
  return [
    h("h2", { class: "spread" }, gameNamed(game).title, standing),
    h("div", { class: "card sheet" }, h("table", {}, h("thead", {}, head), h("tbody", {}, places.map(row)))),
    h("small", {}, gameNamed(game).lowest_wins && `${t("The lowest total wins.")} `, !final && t("? is still open, and – is no score.")),
  ];
}

function queue(night) {
  const row = (score) => {
    const where = [score.round && roundTitle(score.round), score.name].filter(Boolean).join(", ");
    const why = h("small", {}, reason(score), score.could_change_rank && ` (${t("could change a rank")})`);
    return h("a", { class: "line", href: scoreLink(score) }, h("span", {}, h("strong", {}, where), why), "›");
  };
  const open = queueOf(night);
  return open.length > 0 && [h("h2", {}, `${t("Needs a person")} (${open.length})`), list(open.map(row), "warning")];
}

function rounds(night) {
  const row = ({ name, game }) =>
    h("a", { class: "line", href: roundLink(name) }, h("span", {}, roundTitle(name), h("small", {}, gameNamed(game)?.title)), "›");
  const start = (game) => button(game.title, () => step(async () => {
    go(roundLink((await call("POST", "night/rounds", { body: { game: game.name } })).started));
  }));
  return [
    night.rounds.length > 0 && [h("h2", {}, t("Rounds")), list(night.rounds.map(row))],
    h("h2", {}, t("Start a round of")),
    h("div", { class: "buttons" }, catalogue.games.map(start)),
  ];
}

function players(night) {
  const remove = (name) => button("✕", () => step(() => call("DELETE", "night/players", { query: { name } })), {
    class: "plain",
    "aria-label": t("Remove {name}", { name }),
  });
  const hasPlayed = (name) => night.scores.some((score) => score.file && sameName(score.player, name));
  const row = (name) => h("div", { class: "line" }, h("span", {}, name), !hasPlayed(name) && remove(name));
  return [h("h2", {}, t("Players")), list(night.players.map(row)), playerForm()];
}

export function draw(night) {
  const sheets = night.standings.filter(({ places }) => places.length > 0).map((standings) => scoreSheet(night, standings));
  const setup = night.rounds.length > 0 ? [rounds(night), players(night)] : [players(night), rounds(night)];
  return [heading(t("Game night")), sheets, queue(night), setup, undoBar(night)];
}
