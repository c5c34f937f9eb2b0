// A sitting is the round on the first page, outside any game night. It is stored only on this phone, with its earlier states for Undo.
import { Refusal, call, catalogue, post, taught } from "./api.js";
import { dropUnused, forThisPhone, newId } from "./storage.js";
import { storedPhoto } from "./outbox.js";
import { t } from "./words.js";

const MOST_UNDONE = 30;
/** After so long without a change, the page opens on the camera again. */
const OLD_MILLISECONDS = 6 * 3_600_000;

const FRESH = { boards: [], shown: null, game: null, rules: [], settings: {}, edition: null };
/** A board is as the server's route takes it, except that its `photos` are ids of photos on this phone. */
export const newBoard = (own) => ({ id: newId(), photos: [], part: 0, state: null, fixes: [], marked: [], claimed: null, ...own });

const states = () => forThisPhone.get("sittings") ?? [];
const photosOf = (sittings) => sittings.flatMap(({ boards }) => boards.flatMap((board) => board.photos));

export const canUndo = () => states().length > 1;

export function sitting() {
  const latest = states().at(-1) ?? FRESH;
  return taught.editions.some(({ name }) => name === latest.edition) ? latest : { ...latest, edition: null };
}

async function store(sittings) {
  const before = photosOf(states());
  forThisPhone.set("sittings", sittings.slice(-MOST_UNDONE));
  forThisPhone.set("sitting changed", Date.now());
  await dropUnused(before);
}

export const undo = () => store(states().slice(0, -1));
export const show = (id) => store([...states().slice(0, -1), { ...sitting(), shown: id }]);
export const startAgain = () => store([{ ...FRESH, edition: sitting().edition }]);

/** An empty sitting with the same rules, and those settings that outlast a game. Its `id` stays through all changes. */
export function newGame() {
  const { rules, settings, edition } = sitting();
  const lasting = catalogue.games.flatMap((game) => game.settings).filter(({ name, lasting }) => lasting && name in settings);
  return { ...FRESH, id: newId(), rules, edition, settings: Object.fromEntries(lasting.map(({ name }) => [name, settings[name]])) };
}

/** Clears the page for the next game. Undo brings this one back. */
export const putAway = () => store([...states(), newGame()]);

let hasOpened = false;

/** Only when the page is opened or comes back into view, so that a score never vanishes from under someone's eyes. */
export async function putAwayIfOld() {
  const isOld = Date.now() - (forThisPhone.get("sitting changed") ?? Infinity) > OLD_MILLISECONDS;
  const isDue = !hasOpened && isOld && sitting().boards.length > 0;
  hasOpened = true;
  if (isDue) await putAway();
}

document.addEventListener("visibilitychange", () => (hasOpened = false));

const uploads = new Map();

/** Uploads a photo once, and resolves to what the server found in it. */
export async function uploaded(id, { game, edition }) {
  const key = JSON.stringify([id, game, edition]);
  if (!uploads.has(key)) uploads.set(key, await post("photos", { photo: await storedPhoto(id), game, edition }));
  return uploads.get(key);
}

/** Runs `work`, and uploads the photos again if a restarted server has lost them. */
async function withPhotos(work) {
  try {
    return await work();
  } catch (error) {
    if (error.code !== "forgotten-photo") throw error;
    uploads.clear();
    return work();
  }
}

async function asSent({ photos, ...board }, wanted) {
  const inputs = [];
  for (const photo of photos) inputs.push((await uploaded(photo, wanted)).input);
  return { ...board, photos: inputs };
}

const ask = (wanted, best = false) => withPhotos(async () => {
  const boards = [];
  for (const board of wanted.boards) boards.push(await asSent(board, wanted));
  return call("POST", "sitting", { body: { boards, game: wanted.game, rules: wanted.rules, settings: wanted.settings, best } });
});

export const withBest = () => ask(sitting(), true);

let latest = {};

export async function scored(wanted = sitting()) {
  const key = JSON.stringify({ ...wanted, shown: null });
  if (wanted.boards.length === 0) return null;
  if (latest.key !== key) latest = { key, result: await ask(wanted) };
  return latest.result;
}

export const lastResult = () => latest.result;

/** Drops the cached result, whose pictures a restarted server no longer has. */
export function forgetResult() {
  latest = {};
}

/** Stores the change only if the server accepts it. */
export async function change(changes) {
  const [before, wanted] = [states(), { ...sitting(), ...changes }];
  if (!wanted.id || sitting().boards.length === 0) wanted.id = newId();
  await scored(wanted);
  await store([...(before.length > 0 ? before : [FRESH]), wanted]);
}

/** Refuses if the board is gone, since another tab may have removed it. */
export async function changeBoard(id, changes) {
  if (!sitting().boards.some((board) => board.id === id)) throw new Refusal({ code: "changed-since", message: t("what you were looking at is no longer there") });
  return change({ boards: sitting().boards.map((board) => (board.id === id ? { ...board, ...changes } : board)) });
}

/** A new board for each one that the photo shows. */
export async function boardsIn(photo, wanted) {
  const { boards } = await uploaded(photo, wanted);
  return Array.from({ length: boards }, (_, part) => newBoard({ photos: [photo], part, isShared: boards > 1 }));
}

export const isAlike = (board, photo) => withPhotos(async () => {
  const body = { board: await asSent(board, sitting()), further: (await uploaded(photo, sitting())).input };
  return call("POST", "sitting/alike", { body });
});
