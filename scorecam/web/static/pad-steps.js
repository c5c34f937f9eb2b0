// What a person does to a play. Each is one step for Undo, and resolves to whether it worked.
import { saveNames } from "./pad-names.js";
import { inTurn, isRefused, keepPlay, plays, store, withFixes } from "./pad-play.js";
import { step } from "./router.js";

/** A play that cannot be shown takes no names, and must not stand in the way of the next. */
export const afterTheNames = (work) => inTurn(async () => {
  await saveNames({ isOver: true }).catch((error) => isRefused(error) || error.code === "lost-photo" || Promise.reject(error));
  return work(plays().at(-1));
});

/** `changed` makes the new play from the latest one. */
export const change = (changed) => step(() => afterTheNames((play) => keepPlay(changed(play))));

export const correct = ({ photo }, ...fixes) => change((play) => withFixes(play, photo, fixes));
export const setOptions = (options) => change((play) => ({ ...play, ...options }));
export const undo = () => step(() => afterTheNames(() => plays().length > 1 && store(plays().slice(0, -1))));
