// The edits of a play. Each is one step for Undo, and resolves to whether it worked.
import { saveNames } from "./pad-names.js";
import { queued, isRefused, keepPlay, plays, store, withFixes } from "./pad-play.js";
import { step } from "./router.js";

/** Saves the typed names, then runs `work`. If the play itself is refused, `work` still runs, so that it can be replaced. */
export const afterSavingNames = (work) => queued(async () => {
  await saveNames({ isOver: true }).catch((error) => isRefused(error) || error.code === "lost-photo" || Promise.reject(error));
  return work(plays().at(-1));
});

/** `changed` makes the new play from the latest one. */
export const change = (changed) => step(() => afterSavingNames((play) => keepPlay(changed(play))));

export const correct = ({ photo }, ...fixes) => change((play) => withFixes(play, photo, fixes));
export const setOptions = (options) => change((play) => ({ ...play, ...options }));
export const undo = () => step(() => afterSavingNames(() => plays().length > 1 && store(plays().slice(0, -1))));
