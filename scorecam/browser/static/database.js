// Opens the IndexedDB database of the game nights, runs transactions, and says why one has failed.
import { Failure } from "./messages.js";
import { settled } from "./storage.js";

/** WebKit's database runs in another process, which iOS may end at any time. These are the words of the errors that follow. */
const LOST_CONNECTION = /connection|Indexed Database server|in-progress transaction/i;
/** The pause before each new try, in which the browser can start that process again. */
const PAUSES_IN_MILLISECONDS = [50, 200, 750];

function explained(error) {
  if (error instanceof Failure) return error;
  if (error?.name === "QuotaExceededError") return new Failure("storage-full", error);
  return new Failure(LOST_CONNECTION.test(error?.message) ? "storage-lost" : "not-stored", error);
}

/** Each transaction has a connection of its own, so that a lost one is never used again. */
async function attempt(mode, work) {
  let database, transaction, firstError;
  try {
    const opening = indexedDB.open("scorecam nights", 1);
    opening.addEventListener("upgradeneeded", () => {
      opening.result.createObjectStore("nights", { keyPath: "id" });
      opening.result.createObjectStore("files", { keyPath: ["night", "path"] });
    });
    database = await settled(opening);
    transaction = database.transaction(["nights", "files"], mode, { durability: "strict" });
    transaction.addEventListener("error", ({ target }) => (firstError ??= target.error));
    const [result] = await Promise.all([work(transaction.objectStore("nights"), transaction.objectStore("files")), settled(transaction, "complete")]);
    return result;
  } catch (error) {
    try {
      transaction?.abort();
    } catch { /* it has ended by itself */ }
    throw explained(error ?? firstError);
  } finally {
    database?.close();
  }
}

/**
 * Runs `work` in one transaction. It must await only database requests, or the transaction ends early.
 * After a lost connection `work` runs again, although its first run may have been stored.
 */
export async function transacting(mode, work) {
  for (const pause of PAUSES_IN_MILLISECONDS) {
    try {
      return await attempt(mode, work);
    } catch (failure) {
      if (failure.code !== "storage-lost") throw failure;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return attempt(mode, work);
}
