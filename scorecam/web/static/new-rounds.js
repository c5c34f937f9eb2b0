// Starts a round of the game night: its time, its night and its players.
import { call } from "./api.js";
import { choose } from "./dialogs.js";
import { withoutBusyIndicator } from "./feedback.js";
import { forgetScoring } from "./navigation.js";
import { isAmong, roundLink, sameName } from "./places.js";
import { go, link } from "./router.js";
import { openTonight } from "./shelf.js";
import { listed, t } from "./words.js";

/** This phone's time, for a new round. Its milliseconds, which are never 0, identify the round's plays. */
export function localTime() {
  const now = new Date();
  now.setMilliseconds(now.getMilliseconds() || 1);
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, -1);
}

export const startRound = (round) => call("POST", "night/rounds", { body: { ...round, date: localTime() } });

/** Resolves to the night that a new play belongs in, which need not be the one that was shown, or to null on Cancel. */
export const nightForANewPlay = async () => ((await openTonight()) ? call("GET", "night") : null);

/** Resolves to a new round's `only`, which is empty if it is to wait for the night's other players, or to null on Cancel. */
export function whoPlays(night, names, { asksIfAlone = false } = {}) {
  const others = night.players.filter((name) => !isAmong(name, names));
  const alone = () => choose(t("Is that everyone?"), t("To add another board, cancel and tap Next player."), [[names, t("{name} played alone", { name: names[0] })]]);
  if (others.length === 0) return asksIfAlone && names.length === 1 ? withoutBusyIndicator(alone) : names;
  const choices = [[names, t("They did not play")], [[], t("Their scores are still to come")]];
  return withoutBusyIndicator(() => choose(t("Is that everyone?"), t("Tonight's other players have no score here: {names}.", { names: listed(others) }), choices));
}

/** Shows History if this round is finished, and otherwise the round with what it still needs. */
export async function showSaved(round) {
  const { plays } = await call("GET", "night/plays");
  forgetScoring();
  await go(plays.some((play) => sameName(play.round, round)) ? link("history") : roundLink(round));
}
