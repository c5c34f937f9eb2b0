// Hands plays to the app BG Stats: all of them as a file, or one as a link. Neither leaves the phone without a tap.
import { Refusal, call, gameNamed } from "./api.js";
import { confirmed } from "./dialogs.js";
import { attempt, withoutBusyIndicator } from "./feedback.js";
import { handOver } from "./handing-over.js";
import { nameKey } from "./places.js";
import { playsOf } from "./records.js";
import { loadShelf } from "./shelf.js";
import { t } from "./words.js";

const CREATE_PLAY = "https://app.bgstatsapp.com/createPlay.html";

export const exportPlays = () => attempt(async () => {
  const { nights } = await loadShelf();
  if (nights.some(({ isUnread, isUnreadable }) => isUnread && !isUnreadable)) throw new Refusal({ code: "not-read-yet", message: t("some nights are still being read; wait a moment") });
  const question = () => confirmed(t("All plays, for BG Stats"), t("Some nights cannot be read now, so their plays will be missing."), t("Export"));
  if (nights.some(({ isUnreadable }) => isUnreadable) && !(await withoutBusyIndicator(question))) return false;
  const values = await call("POST", "bgsplay", { body: playsOf(nights).reverse() });
  return handOver(new File([JSON.stringify(values)], "plays.bgsplay", { type: "application/octet-stream" }));
});

export function linkFor({ id, game, title, lowest_wins: lowestWins, time, finishers, winners }) {
  const play = {
    sourceName: "scorecam",
    sourcePlayId: id,
    playDate: new Date(time).toISOString().slice(0, 19).replace("T", " "),
    durationMin: 0,
    location: "",
    board: "",
    comments: "",
    game: { name: title, sourceGameId: game, bggId: gameNamed(game)?.bgg_id || undefined, highestWins: !lowestWins, noPoints: finishers[0].score == null },
    players: finishers.map(({ player, score, rank }) =>
      ({ name: player, sourcePlayerId: nameKey(player), winner: winners.includes(player), startPlayer: false, score: score ?? 0, rank, role: "" })),
  };
  return `${CREATE_PLAY}?data=${encodeURIComponent(JSON.stringify(play))}`;
}
