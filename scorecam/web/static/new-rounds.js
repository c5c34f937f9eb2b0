// Starts a round of the game night: its time, its night and its players.
import { call } from "./api.js";
import { choose } from "./dialogs.js";
import { withoutBusyIndicator } from "./feedback.js";
import { forgetScoring } from "./navigation.js";
import { handedIn, isAmong, roundLink, sameName } from "./places.js";
import { go, link } from "./router.js";
import { openTonight } from "./shelf.js";
import { listed, t } from "./words.js";

/** A new round's `date`, in this phone's time. Its milliseconds, which are never 0, identify the round's plays. */
function localTime(milliseconds) {
  const time = new Date(milliseconds);
  time.setMilliseconds(time.getMilliseconds() || 1);
  return new Date(time - time.getTimezoneOffset() * 60_000).toISOString().slice(0, -1);
}

export const startRound = (round) => call("POST", "night/rounds", { body: { date: localTime(Date.now()), ...round } });

/** Resolves to the night that a new play belongs in, with the `nextDate` for its round, or to null on Cancel. That need not be the night that was shown. */
export async function nightForANewPlay() {
  const time = await openTonight();
  return time && { ...(await call("GET", "night")), nextDate: localTime(time) };
}

/** Resolves to a new round's `only`, which is empty if it is to wait for the night's other players, or to null on Cancel. */
export function whoPlays(night, names, { asksIfAlone = false, replacing } = {}) {
  const replaced = replacing ? handedIn(night, { name: replacing }).map(({ player }) => player) : [];
  const others = night.players.filter((name) => !isAmong(name, [...names, ...replaced]));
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
