// The play on the pad screen, which is one game's score pad: its stored state, and the server's result for it.
import { Refusal, call, post } from "./api.js";
import { dropUnused, forThisPhone } from "./storage.js";
import { storedPhoto } from "./outbox.js";
import { t } from "./words.js";

const MOST_UNDONE = 60;

/** Each play has `sheets`, each with a `photo`'s id and its `fixes`, the options, and perhaps the `round` that it was taken for. The last is shown. */
export const plays = () => forThisPhone.get("pads") ?? [];

export const newPlay = (photo) => ({ sheets: [{ photo, fixes: [] }], game: null, wins: null, sums: null, columns: null });

export const withFixes = (play, photo, fixes) =>
  ({ ...play, sheets: play.sheets.map((sheet) => (sheet.photo === photo ? { photo, fixes: [...sheet.fixes, ...fixes] } : sheet)) });

/** A play stored by an earlier release has no `sheets`, and holds its one photo itself. */
const photosOf = (play) => (play.sheets ?? [play]).map(({ photo }) => photo);

export async function store(wanted) {
  const before = new Set(plays().flatMap(photosOf));
  forThisPhone.set("pads", wanted.slice(-MOST_UNDONE));
  await dropUnused([...before]);
}

let lastInLine = Promise.resolve();

/** Runs `work` after all earlier work. Every change to the play goes through here, so that none overwrites another. */
export function queued(work) {
  const result = lastInLine.then(work);
  lastInLine = result.catch(() => {});
  return result;
}

const keys = new Map();
let latest = {}, refused = {};

export const forgetView = () => (latest = {});

/** Whether the server has refused the play itself, so that asking again would not help. */
export const isRefused = ({ code }) => ["wrong-call", "no-numbers"].includes(code);

/** Uploads the photos again if a restarted server has lost them. */
async function scored(play, again = true) {
  const sheets = [];
  for (const { photo, fixes } of play.sheets) {
    if (!keys.has(photo)) keys.set(photo, (await post("pad/photos", { photo: await storedPhoto(photo) })).key);
    const key = keys.get(photo);
    if (sheets.some((sheet) => sheet.key === key)) throw new Refusal({ code: "same-photo", message: t("this photo is one of the sheets already") });
    sheets.push({ key, fixes });
  }
  return call("POST", "pad/view", { body: { ...play, sheets, round: undefined } }).catch((error) => {
    if (error.code !== "forgotten-photo" || !again) throw error;
    keys.clear();
    return scored(play, false);
  });
}

/** A refusal is cached too, so that the photo is not read again at each poll. */
export async function viewOf(play) {
  const key = JSON.stringify(play);
  if (refused.key === key) throw refused.error;
  try {
    if (latest.key !== key) latest = { key, view: await scored(play) };
  } catch (error) {
    if (isRefused(error)) refused = { key, error };
    throw error;
  }
  return latest.view;
}

/** Stores and shows this play, but only if the server accepts it. */
export async function keepPlay(play) {
  if (JSON.stringify(play) === JSON.stringify(plays().at(-1))) return;
  await viewOf(play);
  await store([...plays(), play]);
}

const refusalOf = (play) => viewOf(play).then(() => null, (error) => (isRefused(error) ? error : Promise.reject(error)));

/**
 * Adds those of the `changes`, each a `photo` and a `fix`, that the server takes. The others come
 * back with their `error`. All are tried together first, which lets two players swap their names.
 */
export async function withAcceptedFixes(before, changes) {
  const added = (play, { photo, fix }) => withFixes(play, photo, [fix]);
  const whole = changes.reduce(added, before);
  if (changes.length > 1 && !(await refusalOf(whole))) return { play: whole, refused: [] };
  const outcome = { play: before, refused: [] };
  for (const change of changes) {
    const wanted = added(outcome.play, change);
    const error = await refusalOf(wanted);
    if (error) outcome.refused.push({ ...change, error });
    else outcome.play = wanted;
  }
  return outcome;
}
