// What each stored night holds, in short. It is noted in the night's row, so that History needs no Python for a night that has not changed.
import { ask, asRequest } from "./connection.js";
import * as nights from "./nights.js";
import { language } from "./words.js";

const RETRY_MILLISECONDS = 60_000;
/** Each release has its scripts in a folder of its own. */
const RELEASE = new URL(".", import.meta.url).pathname;

/** By a night's id: when reading it last failed, and the summary for which the storage had no room. */
const [failures, unstored] = [new Map(), new Map()];
let catchingUp = null;

function summaryOf({ id, about, revision }) {
  return [unstored.get(id), about].find((own) => own?.revision === revision);
}

/** A new release reads only the current night again, since reading all photos could take hours. */
function isStale(night, current) {
  const own = summaryOf(night);
  const isFresh = own?.language === language && (night.id !== current || own.release === RELEASE);
  return !isFresh && !(Date.now() - failures.get(night.id) < RETRY_MILLISECONDS);
}

async function summarise(night) {
  const { id, revision } = night;
  const { result } = await ask("call", { ...asRequest(`night/plays?language=${language}`), night: id });
  if (result?.status !== 200) {
    failures.set(id, Date.now());
    return night;
  }
  const about = { ...JSON.parse(await result.body.text()), revision, language, release: RELEASE };
  failures.delete(id);
  await nights.label(id, about).then(() => unstored.delete(id), () => unstored.set(id, about));
  return { ...night, about };
}

async function catchUp(stale) {
  for (const night of stale) await summarise(night);
}

/** A summary of an earlier revision has no plays, since they may have changed. */
function described(night, current) {
  const { id, changed, size, about } = night;
  const known = summaryOf(night) ?? { name: about?.name, players: about?.players ?? [], plays: [], isUnread: true };
  return { ...known, id, changed, size, isCurrent: id === current, isUnreadable: known.isUnread && failures.has(id) };
}

/** The nights that hold anything, as far as they have been read, the latest first. */
export const asKnown = (rows, current) => rows.filter(({ size }) => size > 0).map((row) => described(row, current)).sort((a, b) => b.id - a.id);

/** Like `asKnown`, but it waits for the `current` night to be read, and has the others read in the background. */
export async function upToDate(rows, current) {
  const stale = rows.filter((row) => row.size > 0 && isStale(row, current));
  const own = stale.find(({ id }) => id === current);
  const fresh = own && (await summarise(own));
  catchingUp ??= catchUp(stale.filter((row) => row !== own)).finally(() => (catchingUp = null));
  return asKnown(rows.map((row) => (row === own ? fresh : row)), current);
}
