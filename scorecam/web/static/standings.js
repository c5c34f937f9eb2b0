// Each game's score sheet, and its winner once that is final.
import { shareWords } from "./advice.js";
import { call } from "./api.js";
import { h } from "./dom.js";
import { unsentForNight } from "./outbox.js";
import { roundLink, sameName, scoreLink } from "./places.js";
import { pointsWords, t, winnerWords } from "./words.js";

const COMBINED = "combined";

/** Nothing is final while a photo for it waits on this phone. */
export async function loadNight() {
  const night = await call("GET", "night");
  return { ...night, standings: night.standings.map((own) => ({ ...own, final: own.final && unsentForNight().length === 0 })) };
}

/** The standings of each game, without the combined ones. */
export const ofGames = (night) => night.standings.filter(({ game }) => game !== COMBINED);

/** `about` names what was won, where the page around it does not. */
export function winner({ final, places }, about) {
  const first = places.filter(({ rank }) => rank === 1).map(({ player }) => player);
  if (!final || first.length === 0 || places.filter(({ rank }) => rank != null).length < 2) return null;
  return h("p", { class: "winner" }, h("small", {}, about), winnerWords(first));
}

/** `worth` is the round's points, and `counts` is false if they are dropped from the total. */
function cell(night, scores, round, worth, counts) {
  const isOpen = scores.some((score) => score.status !== "ok");
  const href = scores.length === 1 ? scoreLink(night, scores[0]) : roundLink(round);
  const words = `${pointsWords(worth)}${isOpen ? "?" : ""}`;
  return h("td", {}, h("a", { href }, worth == null || counts ? words : h("s", {}, words)));
}

/** The total stands beside the name, so that only the rounds scroll out of view. The combined standings have a column for each game. */
export function scoreSheet(night, standings) {
  const { game, title, final, rounds, places } = standings;
  const scores = night.scores.filter((score) => score.game === game);
  const column = (words, kind) => h("th", { scope: "col", class: kind }, words);
  const row = ({ rank, player, total, share, remarks, worth, counted }) => {
    const own = scores.filter((score) => sameName(score.player, player));
    const linked = (round) => cell(night, own.filter((s) => sameName(s.round, round)), round, worth[round], counted.includes(round));
    const cells = rounds.map((round) => (game === COMBINED ? h("td", {}, pointsWords(worth[round])) : linked(round)));
    const name = h("th", { scope: "row" }, player, h("small", {}, remarks), share != null && h("small", {}, shareWords(share)));
    return h("tr", {}, h("td", {}, rank ?? "–"), name, h("td", { class: "sum" }, pointsWords(total)), cells);
  };
  const head = h("tr", {}, h("th", { scope: "col", "aria-label": t("Rank") }, "#"), column(t("Player"), "name"), column(t("Total")), rounds.map((round) => column(round)));
  const standing = h("span", { class: `status ${final ? "ok" : "check"}` }, final ? t("final") : t("provisional"));
  const lowestWins = standings.lowest_wins && night.regulations.ranking !== "placement";
  return [
    h("h2", { class: "spread" }, h("span", {}, title), standing),
    winner(standings),
    h("div", { class: "card sheet", "data-scrolls": game }, h("table", {}, h("thead", {}, head), h("tbody", {}, places.map(row)))),
    h("small", {}, lowestWins && `${t("The lowest total wins.")} `, !final && t("? is still open, and – is no score.")),
  ];
}
