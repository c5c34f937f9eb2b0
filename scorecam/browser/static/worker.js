// Runs scorecam's Python off the page's thread, one task at a time.
import { download, fetchRest } from "./downloads.js";
import { Failure, tell } from "./messages.js";
import { FOLDER, Folder } from "./folder.js";
import * as host from "./host.js";
import { libraries } from "./libraries.js";
import * as nights from "./nights.js";
import { startPython } from "./python.js";
import { RELEASE } from "./release.js";
import { forgetSnapshot } from "./snapshots.js";

const MOST_CONFLICTS = 5;

let handle, folder;

async function start() {
  await download(Object.values(RELEASE.core), (starting) => tell({ starting }));
  const loadingHost = host.load().then(() => ({ ...host, cv: libraries.cv, FOLDER }));
  const [python] = await Promise.all([startPython(loadingHost), loadingHost]);
  [handle, folder] = [python.handle, new Folder(python.files)];
  tell({ isReady: true, starting: null });
  fetchRest();
}

async function answer(request) {
  try {
    const { status, pieces } = await handle(request, () => folder.rollBack());
    return { status, body: new Blob(pieces) };
  } finally {
    host.forgetPhotos();
  }
}

/** Stores an edit before answering it. If another tab has stored one meanwhile, the request is repeated on the new state. */
async function call(request) {
  if (!request.path.startsWith("night")) {
    await folder.follow(request.night ?? folder.id).catch(() => {}); // single scores need no storage
    return answer(request);
  }
  for (let tries = 1; ; tries++) {
    await folder.follow(request.night);
    const result = { ...(await answer(request)), night: folder.id };
    try {
      await (result.status < 400 ? folder.commit() : folder.rollBack());
      return result;
    } catch (error) {
      await folder.rollBack();
      if (request.method === "GET") return result;
      if (error.code !== nights.CONFLICT || tries === MOST_CONFLICTS) throw error;
    }
  }
}

/** Unpacks the `upload` into a new night. That night is stored only if the `check` request succeeds. */
async function importNight(upload, check) {
  await folder.begin();
  let result = await answer(upload);
  if (result.status < 400) {
    folder.hold();
    result = await answer(check);
  }
  if (result.status < 400) await folder.commit();
  return { ...result, night: folder.id };
}

const tasks = { call, importNight };
const described = (error) => ({ code: error instanceof Failure ? error.code : "stopped", cause: `${error}`.trim().split("\n").at(-1) });

async function giveUp(error) {
  console.error(error);
  if (!(error instanceof Failure)) await forgetSnapshot(); // in case that was the cause
  postMessage({ fatal: described(error) });
  return new Promise(() => {});
}

let queue = start().catch(giveUp);

addEventListener("message", ({ data: { id, task, values } }) => {
  queue = queue.then(async () => {
    try {
      postMessage({ id, result: await tasks[task](...values) });
    } catch (error) {
      const failure = error instanceof Failure ? error : host.takeFailure();
      if (!failure) return giveUp(error);
      postMessage({ id, failure: described(failure) });
    }
  });
});
