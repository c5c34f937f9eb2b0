// Storage on this phone. It survives a reload, and a tab that is discarded while the camera is open.

/** Storage may be forbidden or full. Then values last as long as the page, and `isPersistent` says so. */
function keyValueStore(storage) {
  const unstored = new Map();
  return {
    isPersistent: () => unstored.size === 0,
    get(key) {
      try {
        return unstored.has(key) ? unstored.get(key) : JSON.parse(window[storage].getItem(key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        if (value == null) window[storage].removeItem(key);
        else window[storage].setItem(key, JSON.stringify(value));
        unstored.delete(key);
      } catch {
        unstored.set(key, value ?? null);
      }
    },
  };
}

export const forThisTab = keyValueStore("sessionStorage");
export const forThisPhone = keyValueStore("localStorage");

/** The id of the night that this tab shows. The site holds several nights; a server has a single one, without an id. */
export const shownNight = { get: () => forThisTab.get("night"), set: (id) => forThisTab.set("night", id) };

/** A random id. `crypto.randomUUID` is not used, since it needs HTTPS. */
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** An IndexedDB request or transaction as a promise. */
export const settled = (request, event = "success") => new Promise((resolve, reject) => {
  request.addEventListener(event, () => resolve(request.result));
  for (const failure of ["error", "abort"]) request.addEventListener(failure, () => reject(request.error));
});

async function withPhotos(mode, work) {
  const opening = indexedDB.open("scorecam");
  opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore("photos"));
  const database = await settled(opening);
  const transaction = database.transaction("photos", mode);
  const request = work(transaction.objectStore("photos"));
  await settled(transaction, "complete").finally(() => database.close());
  return request.result;
}

/** The photos that could not be stored. */
const unstoredPhotos = new Map();

/** Stores a photo as bytes, since Safari cannot always store a `File`. Resolves to its `id`, and whether it `lasts` beyond a reload. */
export async function keepPhoto(file) {
  const [id, data] = [newId(), await file.arrayBuffer()];
  const lasts = await withPhotos("readwrite", (photos) => photos.put(data, id)).then(() => true, () => false);
  if (!lasts) unstoredPhotos.set(id, new Blob([data]));
  return { id, lasts };
}

export async function photoWith(id) {
  const data = unstoredPhotos.has(id) || (await withPhotos("readonly", (photos) => photos.get(id)).catch(() => null));
  return unstoredPhotos.get(id) ?? (data ? new Blob([data]) : null);
}

/** Deletes each of these photos unless a stored round, pad or outbox item still refers to it. */
export async function dropUnused(ids) {
  const mentioned = JSON.stringify(["sittings", "pads", "outbox"].map(forThisPhone.get));
  for (const id of ids.filter((id) => !mentioned.includes(id))) {
    unstoredPhotos.delete(id);
    await withPhotos("readwrite", (photos) => photos.delete(id)).catch(() => {});
  }
}
