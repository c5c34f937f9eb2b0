// Starts a round of the game night: its time, its night and its players.
import { call } from "./api.js";
import { choose } from "./dialogs.js";
import { withoutBusyIndicator } from "./feedback.js";
import { forgetScoring } from "./navigation.js";
import { isAmong, roundLink, sameName } from "./places.js";
import { go, link } from "./router.js";
import { beginNightIfOver } from "./shelf.js";
import { listed, t } from "./words.js";

/** Adds this phone's time to a new round's settings. */
export function dated(round) {
  const now = new Date();
  return { ...round, date: new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 19) };
}

export const startRound = (round) => call("POST", "night/rounds", { body: dated(round) });

/** Resolves to tonight, which is a new night if the last one is long over. */
export const nightForANewPlay = () => beginNightIfOver().then(() => call("GET", "night"));

/** Resolves to a new round's `only`, which is empty if it is to wait for the night's other players, or to null on Cancel. */
export function whoPlays(night, names) {
  const others = night.players.filter((name) => !isAmong(name, names));
  if (others.length === 0) return names;
  const choices = [[names, t("They did not play")], [[], t("Their scores are still to come")]];
  return withoutBusyIndicator(() => choose(t("Is that everyone?"), t("Tonight's other players have no score here: {names}.", { names: listed(others) }), choices));
}

/** Shows History if this round is finished, and otherwise the round with what it still needs. */
export async function showSaved(round) {
  const { plays } = await call("GET", "night/plays");
  forgetScoring();
  await go(plays.some((play) => sameName(play.round, round)) ? link("history") : roundLink(round));
}
