// The game nights on this phone, in IndexedDB. Format 1: a row for each night, and one for each file of its folder.
import { settled } from "./keep.js";
import { Failure } from "./news.js";

export const CONFLICT = "conflict";
/** Until a night is stored, all tabs agree on this one. */
const FIRST = { id: 0, revision: 0, opened: 0 };

const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** All of `work` is stored, or none. It may await the database, and nothing else. */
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
/** Also if the clock has been set back. */
const later = (all) => Math.max(Date.now(), ...all.map(({ id, opened }) => Math.max(id, opened) + 1));

/** The current one first. Each has when it was `changed`, and its `size` in bytes. */
export const all = () => transacting("readonly", latestFirst);

/** With its `files`, unless the caller knows it as it is. */
export const current = (known) => transacting("readonly", async (nights, files) => {
  const [night = FIRST] = await latestFirst(nights);
  const isKnown = night.id === known?.id && night.revision === known?.revision;
  return { night, files: isKnown ? null : await settled(files.getAll(filesOf(night.id))) };
});

const put = (night, written, removed, size) => transacting("readwrite", async (nights, files) => {
  const known = await latestFirst(nights);
  const [stored = FIRST] = known;
  if (night.id != null && (stored.id !== night.id || stored.revision !== night.revision)) throw new Failure(CONFLICT);
  const base = night.id == null ? { id: later(known), opened: later(known), revision: 0 } : stored;
  const next = { ...base, revision: base.revision + 1, changed: Date.now(), size };
  for (const path of removed) files.delete([next.id, path]);
  for (const file of written) files.put({ ...file, night: next.id });
  nights.put(next);
  return next;
});

const withBytes = async ({ data, ...file }) => ({ ...file, data: data instanceof Blob ? new Uint8Array(await data.arrayBuffer()) : data });

/** A night without an `id` is new, and becomes the current one. Gives it as it is now. */
export async function store(night, written, removed, size) {
  try {
    return await put(night, written, removed, size);
  } catch (error) {
    if (error.code !== "not-stored") throw error;
    return put(night, await Promise.all(written.map(withBytes)), removed, size); // WebKit's private windows take no `Blob`
  }
}

/** For a file that can be worked out again, and so is no new revision. */
export const storeQuietly = (night, file) => transacting("readwrite", async (nights, files) => {
  if (await settled(nights.get(night.id))) files.put({ ...file, night: night.id });
});

/** Its contents as they are stored, which a browser keeps on disk and not in memory. */
export const stored = (night, paths) => transacting("readonly", (_, files) => Promise.all(paths.map((path) => settled(files.get([night.id, path])))));

export const begin = () => store({}, [], [], 0);

/** Makes it the current one. */
export const open = (id) => transacting("readwrite", async (nights) => {
  const known = await latestFirst(nights);
  for (const night of known.filter((night) => night.id === id)) nights.put({ ...night, opened: later(known) });
});

/** `about` tells the current one from the others, once it is put away. */
export const label = (about) => transacting("readwrite", async (nights) => {
  const [night] = await latestFirst(nights);
  if (night) nights.put({ ...night, about });
});

export const remove = (id) => transacting("readwrite", async (nights, files) => {
  nights.delete(id);
  files.delete(filesOf(id));
});
