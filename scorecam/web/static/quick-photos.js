// Takes photos from the outbox into the first page's sitting.
import { Refusal, gameNamed } from "./api.js";
import { withoutBusyIndicator } from "./feedback.js";
import { confirmAsPad, receivers } from "./outbox.js";
import { distinct, sameName } from "./places.js";
import { roundKind } from "./round-kinds.js";
import { go, link } from "./router.js";
import { choose } from "./dialogs.js";
import { boardsIn, change, changeBoard, isAlike, newGame, scored, sitting, uploaded } from "./sitting.js";
import { t } from "./words.js";

/** In a game of turns, whose turn it is. That is known once a player has had a second one. */
async function nextToPlay() {
  const result = await scored().catch(() => null);
  if (!gameNamed(result?.game) || roundKind(result.game).isOnePerPlayer) return null;
  const names = result.boards.filter(({ number }) => number > 0).map(({ player }) => player);
  const order = distinct(names);
  return names.includes(null) || order.length === names.length ? null : order[(order.findIndex((name) => sameName(name, names.at(-1))) + 1) % order.length];
}

/** Adds boards at the end, or `instead` of the board with that id. */
export async function add(boards, instead) {
  const earlier = sitting().boards;
  const replaced = earlier.flatMap((board) => (board.id === instead ? boards : [board]));
  const isAdded = !earlier.some(({ id }) => id === instead);
  if (isAdded) boards[0].name ??= await nextToPlay();
  await change({ boards: isAdded ? [...earlier, ...boards] : replaced, shown: boards[0].id });
  scrollTo(0, 0);
}

receivers.sitting = async (photo, { instead, name } = {}) => {
  const fresh = { ...newGame(), ...(instead && { settings: sitting().settings }) };
  if ((await uploaded(photo, fresh)).is_pad) return receivers.pad(photo);
  await change({ ...fresh, boards: named(await boardsIn(photo, fresh), name) });
  await go(link("score"));
  scrollTo(0, 0);
};

/** A photo of several boards is nobody's in particular. */
const named = (boards, name) => (boards.length === 1 ? [{ ...boards[0], name }] : boards);

receivers["sitting-next"] = async (photo, { instead, name } = {}) => {
  if ((await uploaded(photo, sitting())).is_pad && (await confirmAsPad())) return receivers.pad(photo);
  return add(named(await boardsIn(photo, sitting()), name), instead);
};

receivers["sitting-further"] = async (photo, { id, otherBoard }) => {
  const board = sitting().boards.find((board) => board.id === id);
  const { alike, legible } = board ? await isAlike(board, photo) : { legible: true };
  if (alike && !board.state) return changeBoard(id, { photos: [...board.photos, photo] });
  if (!legible) throw new Refusal({ code: "not-a-photo", message: t("that photo shows no board; take it again") });
  const question = () => choose(t("Another board"), otherBoard, [[true, t("Add it as the next player")]]);
  return Boolean(await withoutBusyIndicator(question)) && receivers["sitting-next"](photo);
};
