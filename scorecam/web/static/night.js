// The game night: the score sheets, what needs a person, the rounds and the players.
import { shareWords } from "./advice.js";
import { call, catalogue, gameNamed } from "./api.js";
import { button, folded, h, heading, list, warning } from "./dom.js";
import { awaited } from "./outbox.js";
import { players } from "./players.js";
import { playersLinkButton } from "./players-link.js";
import { queue, roundLink, sameName, scoreLink } from "./queue.js";
import { regulations } from "./regulations.js";
import { boardLink, go, step } from "./router.js";
import { toggle } from "./rules.js";
import { roundTitle } from "./seats.js";
import { stepsBar } from "./steps.js";
import { sentence, t } from "./words.js";

export async function load() {
  const night = await call("GET", "night");
  return { ...night, standings: night.standings.map((own) => ({ ...own, final: own.final && awaited().length === 0 })) };
}

export const sumOf = (scores) => scores.filter((score) => score.counted).reduce((sum, { total }) => sum + total, null);

/** `worth` is what the round brings, which `counts` or is dropped. */
function cell(scores, round, worth, counts) {
  const isOpen = scores.some((score) => score.status !== "ok");
  const href = scores.length === 1 ? scoreLink(scores[0]) : roundLink(round);
  const words = `${worth ?? "–"}${isOpen ? "?" : ""}`;
  return h("td", {}, h("a", { href }, worth == null || counts ? words : h("s", {}, words)));
}

/** The total stands beside the name, so that only the rounds scroll out of view. All games together have games for rounds. */
function scoreSheet(night, { game, title, final, rounds, places }) {
  const [scores, known] = [night.scores.filter((score) => score.game === game), gameNamed(game)];
  const column = (words, kind) => h("th", { scope: "col", class: kind }, words);
  const row = ({ rank, player, total, share, remarks, worth, counted }) => {
    const own = scores.filter((score) => sameName(score.player, player));
    const cells = rounds.map((round) => (known ? cell(own.filter((s) => sameName(s.round, round)), round, worth[round], counted.includes(round)) : h("td", {}, worth[round] ?? "–")));
    const name = h("th", { scope: "row" }, player, h("small", {}, remarks), share != null && h("small", {}, shareWords(share)));
    return h("tr", {}, h("td", {}, rank ?? "–"), name, h("td", { class: "sum" }, total ?? "–"), cells);
  };
  const head = h("tr", {}, h("th", { scope: "col", "aria-label": t("Rank") }, "#"), column(t("Player"), "name"), column(t("Total")), rounds.map((round) => column(round)));
  const standing = h("span", { class: `status ${final ? "ok" : "check"}` }, final ? t("final") : t("provisional"));
  const lowestWins = known?.lowest_wins && night.regulations.ranking !== "placement";
  return [
    h("h2", { class: "spread" }, h("span", {}, title), standing),
    h("div", { class: "card sheet" }, h("table", {}, h("thead", {}, head), h("tbody", {}, places.map(row)))),
    h("small", {}, lowestWins && `${t("The lowest total wins.")} `, !final && t("? is still open, and – is no score.")),
  ];
}

function rounds(night) {
  const row = ({ name, game }) =>
    h("a", { class: "line", href: roundLink(name) }, h("span", {}, roundTitle(name), h("small", {}, gameNamed(game)?.title)), "›");
  const start = (game) => button(game.title, () => step(async () => {
    await go(roundLink((await call("POST", "night/rounds", { body: { game: game.name } })).started));
  }));
  return [
    night.rounds.length > 0 && [h("h2", {}, t("Rounds")), list(night.rounds.map(row))],
    h("h2", {}, t("Start a round of")),
    h("div", { class: "buttons" }, catalogue.games.map(start)),
  ];
}

function advice(night) {
  const control = (key, label) => toggle(label, night[key], (on) => step(() => call("PATCH", "night", { body: { [key]: on } })));
  return folded(t("Hints and shares"), control("hints", t("players may ask for hints")), control("best", t("show each player's share of the best")));
}

export function draw(night) {
  const sheets = night.standings.filter(({ places }) => places.length > 0).map((standings) => scoreSheet(night, standings));
  const setup = night.rounds.length > 0 ? [rounds(night), players(night)] : [players(night), rounds(night)];
  const aside = night.aside.map((board) => h("a", { class: "line", href: boardLink(board) }, h("span", {}, board.name), "›"));
  return [
    heading(t("Game night")),
    stepsBar(night),
    night.notices.map((notice) => warning(h("p", {}, sentence(notice)))),
    sheets,
    queue(night),
    sheets.length > 0 && playersLinkButton(),
    setup,
    regulations(night),
    advice(night),
    aside.length > 0 && folded(t("Set aside"), aside),
  ];
}
