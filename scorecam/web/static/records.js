// Adds plays up: for each game, who has won how often, the records, and each player's latest scores.
import { nameKey } from "./places.js";

const PLOTTED = 20;

function tally(game, { time, finishers, winners }) {
  const beats = (score, best) => score != null && (best == null || (game.lowestWins ? score < best : score > best));
  game.plays++;
  for (const { player, score } of finishers) {
    const key = nameKey(player);
    if (!game.players.has(key)) game.players.set(key, { name: player, plays: 0, wins: 0, best: null, scores: [] });
    const own = game.players.get(key);
    own.plays++;
    if (winners.includes(player)) own.wins++;
    if (beats(score, own.best)) own.best = score;
    if (score != null && own.scores.length < PLOTTED) own.scores.unshift(score);
    // Of equal scores, the earliest holds the record.
    if (beats(score, game.record?.score) || (score != null && score === game.record?.score)) game.record = { player: own.name, score, time };
  }
}

/** `plays` are the latest first, and so are the games. Plays that disagree on who wins are kept apart. */
export function byGame(plays) {
  const games = new Map();
  for (const play of plays) {
    const key = `${play.game} ${play.lowest_wins}`;
    if (!games.has(key)) games.set(key, { key, title: play.title, lowestWins: play.lowest_wins, plays: 0, record: null, players: new Map() });
    tally(games.get(key), play);
  }
  return [...games.values()].map((game) => ({ ...game, players: [...game.players.values()].sort((a, b) => b.wins - a.wins || b.plays - a.plays) }));
}

/** A play that two nights hold, as after importing one's own export, counts once, as the first night has it. */
export function playsOf(nights) {
  const plays = new Map();
  for (const night of nights) for (const play of night.plays) if (!plays.has(play.id)) plays.set(play.id, play);
  return [...plays.values()].reverse().sort((a, b) => (a.time < b.time) - (a.time > b.time) || b.round - a.round || 0);
}
