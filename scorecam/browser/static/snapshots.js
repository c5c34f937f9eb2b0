// Keeps a copy of Python's memory as it is after the imports, which spares each later start most of its work.

/** It is not the service worker's cache, from which everything but the release's own files is deleted. */
const CACHE = `scorecam snapshot ${new URL("..", import.meta.url).pathname}`;
/** This address holds the release's hash, so no release gets another's snapshot. */
const ADDRESS = new URL("snapshot", import.meta.url).href;

/** Resolves to `{ memory, layout }`, or to null. */
export async function storedSnapshot() {
  try {
    const stored = await caches.match(ADDRESS, { cacheName: CACHE });
    return stored ? { memory: new Uint8Array(await stored.arrayBuffer()), layout: JSON.parse(stored.headers.get("Layout")) } : null;
  } catch {
    return null;
  }
}

export const forgetSnapshot = () => self.caches?.delete(CACHE).catch(() => {});

/** Replaces any earlier snapshot. Where the storage is full or forbidden, the next start is only slower. */
export async function storeSnapshot({ memory, layout }) {
  await forgetSnapshot();
  await self.caches?.open(CACHE).then((cache) => cache.put(ADDRESS, new Response(memory, { headers: { Layout: JSON.stringify(layout) } }))).catch(() => {});
}
