// Downloads the large files, checks their hashes, and caches them. They are compressed, since a plain host may not do that.
import { Failure, tell } from "./messages.js";
import { received } from "./receiving.js";
import { RELEASE } from "./release.js";
import { decompressed } from "./unpacking.js";

const RETRY_MILLISECONDS = 20_000;

const ROOT = new URL("..", import.meta.url);
const addressOf = (file) => new URL(file.path, ROOT).href;

/** The cache that the service worker uses too. It is missing over plain HTTP, and where storage is forbidden. */
const cache = () => self.caches?.open(`scorecam ${ROOT.pathname}`).catch(() => null);
const cached = async (file) => (await cache())?.match(addressOf(file)).catch(() => null);

const inMemory = new Map();
const underWay = new Map();

async function fetched(file, count) {
  const blob = await received(addressOf(file), file, count);
  try {
    await (await cache()).put(addressOf(file), new Response(blob));
  } catch {
    inMemory.set(file.path, blob);
  }
}

async function fetchOnce(file, count) {
  if (inMemory.has(file.path) || (await cached(file))) return count(file.size);
  if (underWay.has(file.path)) return underWay.get(file.path).then(() => count(file.size));
  underWay.set(file.path, fetched(file, count).finally(() => underWay.delete(file.path)));
  return underWay.get(file.path);
}

/** `onprogress` gets `{ done, all }` in bytes. With `queued`, the files are fetched one at a time. */
export async function download(files, onprogress = () => {}, { queued = false } = {}) {
  const progress = { done: 0, all: files.reduce((sum, { size }) => sum + size, 0) };
  const one = (file) => fetchOnce(file, (bytes) => onprogress(Object.assign(progress, { done: progress.done + bytes })));
  try {
    if (queued) for (const file of files) await one(file);
    else await Promise.all(files.map(one));
  } catch (error) {
    throw new Failure("not-downloaded", error);
  }
}

export async function unpacked(file) {
  await download([file]);
  const held = inMemory.get(file.path) ?? (await cached(file));
  return decompressed(new Uint8Array(await held.arrayBuffer()), file.unpacked);
}

/** Downloads the nets in the background, one at a time, which leaves bandwidth for a net that a photo needs now. */
export function fetchRest() {
  download(RELEASE.models, (rest) => tell({ rest }), { queued: true }).then(
    () => tell({ rest: null, isComplete: true }),
    () => setTimeout(fetchRest, RETRY_MILLISECONDS),
  );
}
