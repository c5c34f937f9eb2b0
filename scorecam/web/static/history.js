// History: the latest result, each game's wins and records, and the nights with their plays.
import { exportPlays, linkFor } from "./bgstats.js";
import { actionBar, button, foldedAs, h, heading, list, once, svg } from "./dom.js";
import { openDialog } from "./dialogs.js";
import { placeTitle, roundLink } from "./places.js";
import { byGame, playsOf } from "./records.js";
import { shareResult } from "./result-picture.js";
import { go, link, step } from "./router.js";
import { aboveHistory, belowHistory, loadShelf, nightButtons, nightNote, openNight } from "./shelf.js";
import { counted, dayWords, listed, pointsWords, t, winnerWords } from "./words.js";

const NIGHTS_AT_ONCE = 10;
const SHOWN_PLAYS = 5;
const SHOWN_PLAYERS = 8;
const [PLOT_WIDTH, PLOT_HEIGHT] = [90, 26];

let shownNights = NIGHTS_AT_ONCE;

export const isWide = true;

export async function load() {
  const { nights, ...shelf } = await loadShelf();
  const plays = playsOf(nights);
  return { shelf, latest: plays[0], games: byGame(plays), nights: nights.slice(0, shownNights), isIncomplete: nights.some(({ isUnread }) => isUnread), hasMore: nights.length > shownNights };
}

const ranking = ({ finishers }) => list([...finishers].sort((a, b) => a.rank - b.rank).map(({ player, score, rank }) =>
  h("div", { class: "line" }, h("span", {}, h("span", { class: "rank" }, rank), player), h("b", {}, pointsWords(score)))));

function result(play) {
  const about = `${play.title} · ${dayWords(play.time)}`;
  return [play.winners.length > 0 ? h("p", { class: "winner" }, h("small", {}, about), winnerWords(play.winners)) : h("p", { class: "quiet" }, about), ranking(play)];
}

const showPlay = (night, play) => openDialog(placeTitle(play) || play.title, [
  result(play),
  h("div", { class: "stack" }, [
    button(t("Share"), () => shareResult(play), { class: "primary big" }),
    h("a", { class: "button", href: linkFor(play), target: "_blank", rel: "noreferrer" }, t("Send it to BG Stats")),
    button(t("Open its round"), once(() => step(() => openNight(night).then(() => go(play.round ? roundLink(play.round) : link("night")))))),
  ]),
]);

/** All players of a game share one scale, on which better is higher. */
function plot({ name, scores }, [worst, best]) {
  const point = (score, n) => [PLOT_WIDTH * (n + 0.5) / scores.length, best === worst ? PLOT_HEIGHT / 2 : PLOT_HEIGHT * (best - score) / (best - worst)];
  const label = t("The latest scores of {name}: {scores}", { name, scores: scores.map(pointsWords).join(", ") });
  const [cx, cy] = point(scores.at(-1), scores.length - 1);
  return scores.length > 0 && svg("svg", { class: "plot", viewBox: `-3 -4 ${PLOT_WIDTH + 6} ${PLOT_HEIGHT + 8}`, role: "img", "aria-label": label }, [
    svg("polyline", { points: scores.map(point).join(" ") }),
    svg("circle", { cx, cy, r: 3 }),
  ]);
}

function gameSection({ key, title, lowestWins, plays, record, players }) {
  const scores = players.flatMap((player) => player.scores).sort((a, b) => (lowestWins ? b - a : a - b));
  const row = (player) => h("tr", {}, [
    h("th", { scope: "row" }, player.name),
    h("td", {}, h("b", {}, player.wins), ` / ${player.plays}`),
    h("td", {}, pointsWords(player.best)),
    h("td", {}, plot(player, [scores[0], scores.at(-1)])),
  ]);
  const head = () => h("tr", {}, [t("Player"), t("Wins"), t("Best"), t("Scores")].map((words) => h("th", { scope: "col" }, words)));
  const table = (own) => h("div", { class: "card records" }, h("table", {}, h("thead", {}, head()), h("tbody", {}, own.map(row))));
  const others = players.slice(SHOWN_PLAYERS);
  return h("section", { "aria-label": title }, [
    h("h2", { class: "spread" }, h("span", {}, title), h("small", {}, counted("{count} play", "{count} plays", plays))),
    record && h("small", {}, t("Record: {score}, by {player} on {day}", { score: pointsWords(record.score), player: record.player, day: dayWords(record.time) })),
    table(players.slice(0, SHOWN_PLAYERS)),
    others.length > 0 && foldedAs(`players of ${key}`, counted("{count} more player", "{count} more players", others.length), table(others)),
  ]);
}

function best({ finishers }) {
  const first = finishers.filter(({ rank }) => rank === 1);
  return [listed(first.map(({ player }) => player)), first[0].score != null && pointsWords(first[0].score)].filter(Boolean).join(" · ");
}

function nightRow(night) {
  const row = (play) => button([h("span", {}, play.title, h("small", {}, placeTitle(play))), h("b", {}, best(play)), "›"], () => showPlay(night, play), { class: "line", "data-key": `play ${night.id} ${play.id}` });
  const [plays, time] = [[...night.plays].reverse(), night.plays[0]?.time ?? night.changed];
  const day = time && dayWords(time);
  const title = night.name || day || t("Game night");
  const about = [night.name && day, nightNote(night)].flat();
  const open = () => step(() => openNight(night).then(() => go(link("night"))));
  const earlier = plays.slice(SHOWN_PLAYS);
  return h("div", { class: "night", role: "group", "aria-label": title }, [
    h("h3", {}, title, h("small", {}, about.filter(Boolean).join(" · "))),
    night.open > 0 && button([h("span", {}, counted("{count} play is not finished", "{count} plays are not finished", night.open)), "›"], open, { class: "line warning", "data-key": `unfinished ${night.id}` }),
    plays.slice(0, SHOWN_PLAYS).map(row),
    earlier.length > 0 && foldedAs(`plays of ${night.id}`, counted("{count} earlier play", "{count} earlier plays", earlier.length), earlier.map(row)),
    h("div", { class: "chips" }, nightButtons(night, title)),
  ]);
}

export function draw({ shelf, latest, games, nights, isIncomplete, hasMore }) {
  const showMore = () => step(() => (shownNights += NIGHTS_AT_ONCE));
  return [
    heading(t("History")),
    h("div", { class: "beside" }, [
      h("div", {}, [
        latest ? result(latest) : h("p", { class: "quiet" }, t("Every finished play is kept here, with its winner. Score a game, name its players, and tap Save.")),
        aboveHistory(shelf),
        isIncomplete && h("p", { class: "quiet" }, t("Some nights have not been read yet, and their plays are not counted here.")),
        games.map(gameSection),
      ]),
      h("div", {}, [
        nights.length > 0 && [h("h2", {}, t("Game nights")), list(nights.map(nightRow))],
        h("div", { class: "buttons" }, hasMore && button(t("Earlier nights"), showMore), latest && button(t("All plays, for BG Stats"), once(exportPlays))),
        belowHistory(shelf),
      ]),
    ]),
    actionBar(latest ? button(t("Share the latest result"), () => shareResult(latest), { class: "primary" }) : h("a", { class: "button primary", href: link("score") }, t("Score a game"))),
  ];
}
