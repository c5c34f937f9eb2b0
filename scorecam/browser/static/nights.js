// The game nights on this phone, in IndexedDB. Format 1: a row for each night, and one for each file of its folder.
import { transacting } from "./database.js";
import { settled } from "./storage.js";
import { Failure } from "./messages.js";

export const CONFLICT = "conflict";
/** A night that has no row: the first one, or one that has been deleted while a tab showed it. */
const empty = (id) => ({ id, revision: 0, opened: 0 });

const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

const latestFirst = async (nights) => (await settled(nights.getAll())).sort((a, b) => b.opened - a.opened);
/** The current time, or a time after every night's if the clock has been set back. */
const later = (all) => Math.max(Date.now(), ...all.map(({ id, opened }) => Math.max(id, opened) + 1));

/** Lists the nights, the one that was opened last first. Each has the time when it was `changed`, and its `size` in bytes. */
export const all = () => transacting("readonly", latestFirst);

/** Without an `id`, it is the night that was opened last. */
async function rowOf(nights, id) {
  const row = id == null ? (await latestFirst(nights))[0] : await settled(nights.get(id));
  return row ?? empty(id ?? 0);
}

/** The `night` with this id, and its `files`. They are null if it is still the `known` revision. */
export const withId = (id, known) => transacting("readonly", async (nights, files) => {
  const night = await rowOf(nights, id);
  const isKnown = night.id === known?.id && night.revision === known?.revision;
  return { night, files: isKnown ? null : await settled(files.getAll(filesOf(night.id))) };
});

async function newRow(nights) {
  const time = later(await latestFirst(nights));
  return { ...empty(time), opened: time };
}

/** Whether a transaction that tried to write this row was stored, although it reported an error. */
async function isStored(nights, tried) {
  const row = await rowOf(nights, tried.id);
  // Another tab has edited since, perhaps on top of this edit. A conflict would have it applied again.
  if (row.revision > tried.revision) throw new Failure("storage-lost");
  return row.revision === tried.revision && row.changed === tried.changed;
}

/** Gives a function that writes files as the night's next revision. It can be called again after an error, and stores them only once. */
function writer(night, removed, size) {
  let tried;
  return (written) => transacting("readwrite", async (nights, files) => {
    if (tried && (await isStored(nights, tried))) return tried;
    const base = await (night.id == null ? newRow(nights) : rowOf(nights, night.id));
    if (night.id != null && base.revision !== night.revision) throw new Failure(CONFLICT);
    tried = { ...base, revision: base.revision + 1, changed: Date.now(), size };
    for (const path of removed) files.delete([tried.id, path]);
    for (const file of written) files.put({ ...file, night: tried.id });
    nights.put(tried);
    return tried;
  });
}

const withBytes = async ({ data, ...file }) => ({ ...file, data: data instanceof Blob ? new Uint8Array(await data.arrayBuffer()) : data });

/** Stores changed files, and resolves to the night's new row. A night without an `id` is new. */
export async function store(night, written, removed, size) {
  const write = writer(night, removed, size);
  try {
    return await write(written);
  } catch (error) {
    if (error.code !== "not-stored") throw error;
    return write(await Promise.all(written.map(withBytes))); // WebKit's private windows take no `Blob`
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
