// What each stored night holds, in short. It is noted in the night's row, so that History needs no Python for a night that has not changed.
import { ask, asRequest } from "./connection.js";
import * as nights from "./nights.js";
import { language } from "./words.js";

/** The revision of each night at which it could not be read. */
const unreadable = new Map();
let catchingUp = null;

const isStale = ({ id, about, revision }) => !(about?.revision === revision && about.language === language) && unreadable.get(id) !== revision;

async function summarise(night) {
  const { id, revision } = night;
  const { result } = await ask("call", { ...asRequest(`night/plays?language=${language}`), night: id });
  const about = result?.status === 200 && { ...JSON.parse(await result.body.text()), revision, language };
  const isNoted = about && (await nights.label(id, about).then(() => true, () => false));
  if (!isNoted) unreadable.set(id, revision);
  return about ? { ...night, about } : night;
}

async function catchUp(stale) {
  for (const night of stale) await summarise(night);
}

/** A summary of an earlier revision has no plays, since they may have changed. */
function described({ id, changed, size, revision, about }, current) {
  const known = about?.revision === revision ? about : { name: about?.name, players: about?.players ?? [], plays: [], isUnread: true };
  return { ...known, id, changed, size, isCurrent: id === current, isUnreadable: known.isUnread && unreadable.get(id) === revision };
}

/** The nights that hold anything, as far as they have been read, the latest first. */
export const asKnown = (rows, current) => rows.filter(({ size }) => size > 0).map((row) => described(row, current)).sort((a, b) => b.id - a.id);

/** Like `asKnown`, but it waits for the `current` night to be read, and has the others read in the background. */
export async function upToDate(rows, current) {
  const stale = rows.filter((row) => row.size > 0 && isStale(row));
  const own = stale.find(({ id }) => id === current);
  const fresh = own && (await summarise(own));
  catchingUp ??= catchUp(stale.filter((row) => row !== own)).finally(() => (catchingUp = null));
  return asKnown(rows.map((row) => (row === own ? fresh : row)), current);
}
