// Remembers which games and pads have been saved as plays, so that none comes into History twice by mistake.
import { choose } from "./dialogs.js";
import { withoutBusyIndicator } from "./feedback.js";
import { sameName } from "./places.js";
import { forThisPhone, shownNight } from "./storage.js";
import { t } from "./words.js";

const REMEMBERED = 30;
/** The codes of errors after which the play may have been saved all the same. */
const UNANSWERED = ["no-server", "stopped", "storage-lost"];

const all = () => forThisPhone.get("saved") ?? [];
const note = (own) => forThisPhone.set("saved", [...all().filter(({ id }) => id !== own.id), own].slice(-REMEMBERED));

export const forgetSavedIn = (nightId) => forThisPhone.set("saved", all().filter(({ night }) => night !== nightId));

/**
 * Notes the play before `send` sends it, since the answer may be lost. Its round is known again by
 * its `date`, or else by its `name`. `send` resolves to false on Cancel, and otherwise perhaps to the round's `version`.
 */
export async function noting(id, { date, name }, send) {
  const [before, own] = [all(), { id, date, name, night: shownNight.get() }];
  note(own);
  const answer = await send().catch((error) => {
    if (!UNANSWERED.includes(error.code)) forThisPhone.set("saved", before);
    throw error;
  });
  if (answer) note({ ...own, version: answer.version });
  else forThisPhone.set("saved", before);
  return answer;
}

/** Null unless this play has been saved. It has a `round` if that is in this night. */
export function savedAs(id, night) {
  const saved = id && all().find((own) => own.id === id);
  if (!saved || saved.night !== shownNight.get()) return saved ? {} : null;
  const round = night.rounds?.find(({ date, name }) => (saved.date ? date.startsWith(saved.date) : sameName(name, saved.name)));
  return round ? { round: round.name, date: saved.date, version: saved.version } : null;
}

/** Resolves to the value of the `replacing` choice, to an empty object for another play, or to null on Cancel. */
export function askAboutSavingAgain(replacing) {
  const text = replacing ? null : t("It is in another night. To correct it, open it under History.");
  return withoutBusyIndicator(() => choose(t("This play has been saved"), text, [replacing, [{}, t("Save it as another play")]].filter(Boolean)));
}
