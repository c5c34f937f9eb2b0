// The game nights on this phone, in IndexedDB. Format 1: a row for each night, and one for each file of its folder.
import { settled } from "./storage.js";
import { Failure } from "./messages.js";

export const CONFLICT = "conflict";
/** A night that has no row: the first one, or one that has been deleted while a tab showed it. */
const empty = (id) => ({ id, revision: 0, opened: 0 });

const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** Runs `work` in one transaction. It must await only database requests, or the transaction ends early. */
async function transacting(mode, work) {
  let database, transaction;
  try {
    const opening = indexedDB.open("scorecam nights", 1);
    opening.addEventListener("upgradeneeded", () => {
      opening.result.createObjectStore("nights", { keyPath: "id" });
      opening.result.createObjectStore("files", { keyPath: ["night", "path"] });
    });
    database = await settled(opening);
    transaction = database.transaction(["nights", "files"], mode, { durability: "strict" });
    const [result] = await Promise.all([work(transaction.objectStore("nights"), transaction.objectStore("files")), settled(transaction, "complete")]);
    return result;
  } catch (error) {
    try {
      transaction?.abort();
    } catch { /* it has ended by itself */ }
    throw error instanceof Failure ? error : new Failure((error ?? transaction?.error)?.name === "QuotaExceededError" ? "storage-full" : "not-stored", error);
  } finally {
    database?.close();
  }
}

const latestFirst = async (nights) => (await settled(nights.getAll())).sort((a, b) => b.opened - a.opened);
/** The current time, or a time after every night's if the clock has been set back. */
const later = (all) => Math.max(Date.now(), ...all.map(({ id, opened }) => Math.max(id, opened) + 1));

/** Lists the nights, the one that was opened last first. Each has the time when it was `changed`, and its `size` in bytes. */
export const all = () => transacting("readonly", latestFirst);

/** Without an `id`, it is the night that was opened last. */
const among = (all, id) => (id == null ? all[0] : all.find((night) => night.id === id)) ?? empty(id ?? 0);

/** The `night` with this id, and its `files`. They are null if it is still the `known` revision. */
export const withId = (id, known) => transacting("readonly", async (nights, files) => {
  const night = among(await latestFirst(nights), id);
  const isKnown = night.id === known?.id && night.revision === known?.revision;
  return { night, files: isKnown ? null : await settled(files.getAll(filesOf(night.id))) };
});

const put = (night, written, removed, size) => transacting("readwrite", async (nights, files) => {
  const known = await latestFirst(nights);
  const stored = among(known, night.id);
  if (night.id != null && stored.revision !== night.revision) throw new Failure(CONFLICT);
  const base = night.id == null ? { id: later(known), opened: later(known), revision: 0 } : stored;
  const next = { ...base, revision: base.revision + 1, changed: Date.now(), size };
  for (const path of removed) files.delete([next.id, path]);
  for (const file of written) files.put({ ...file, night: next.id });
  nights.put(next);
  return next;
});

const withBytes = async ({ data, ...file }) => ({ ...file, data: data instanceof Blob ? new Uint8Array(await data.arrayBuffer()) : data });

/** Stores changed files, and resolves to the night's new row. A night without an `id` is new. */
export async function store(night, written, removed, size) {
  try {
    return await put(night, written, removed, size);
  } catch (error) {
    if (error.code !== "not-stored") throw error;
    return put(night, await Promise.all(written.map(withBytes)), removed, size); // WebKit's private windows take no `Blob`
  }
}

/** Stores a night's cache file. That makes no new revision, so it cannot conflict with another tab's edit. */
export const storeCache = (night, file) => transacting("readwrite", async (nights, files) => {
  if (await settled(nights.get(night.id))) files.put({ ...file, night: night.id });
});

/** Reads these files back. The blobs that it gives are held on disk, not in memory. */
export const stored = (night, paths) => transacting("readonly", (_, files) => Promise.all(paths.map((path) => settled(files.get([night.id, path])))));

export const begin = () => store({}, [], [], 0);

/** Makes this the night that a new tab starts with. */
export const open = (id) => transacting("readwrite", async (nights) => {
  const known = await latestFirst(nights);
  for (const night of known.filter((night) => night.id === id)) nights.put({ ...night, opened: later(known) });
});

/** Saves a night's players and round count, which the list of earlier nights shows. */
export const label = (id, about) => transacting("readwrite", async (nights) => {
  const night = await settled(nights.get(id));
  if (night) nights.put({ ...night, about });
});

export const remove = (id) => transacting("readwrite", async (nights, files) => {
  nights.delete(id);
  files.delete(filesOf(id));
});
