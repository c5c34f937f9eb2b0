// Remembers which games on the first page have been saved, so that none comes into History twice by mistake.
import { forThisPhone, shownNight } from "./storage.js";

const REMEMBERED = 30;
/** The codes of errors after which the play may have been saved all the same. */
const UNANSWERED = ["no-server", "stopped", "storage-lost"];

const all = () => forThisPhone.get("saved") ?? [];

/** Notes the play before `send` sends it, since the answer may be lost. A round is known again by its `date`. */
export function noting({ id }, date, send) {
  const before = all();
  forThisPhone.set("saved", [...before.filter((own) => own.id !== id), { id, date, night: shownNight.get() }].slice(-REMEMBERED));
  return send().catch((error) => {
    if (!UNANSWERED.includes(error.code)) forThisPhone.set("saved", before);
    throw error;
  });
}

/** Null unless this sitting has been saved. It has a `round` if that is in this night. */
export function savedAs({ id }, night) {
  const saved = id && all().find((own) => own.id === id);
  if (!saved || saved.night !== shownNight.get()) return saved ? {} : null;
  const round = night.rounds?.find(({ date }) => date.startsWith(saved.date));
  return round ? { round: round.name, date: saved.date } : null;
}
