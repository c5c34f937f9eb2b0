// The buttons that hand in a photo or a typed state for a seat: a round, with perhaps a player, a table and a turn.
import { call, catalogue, hasPhotos } from "./api.js";
import { askForPhoto, cameraButton, otherPhotoWays, photoButton } from "./camera.js";
import { button, field, form, once, submit, typed } from "./dom.js";
import { asScored } from "./likeness.js";
import { confirmAsPad, receivers, sending, storedPhoto } from "./outbox.js";
import { NO_GAME } from "./pad-options.js";
import { placeTitle } from "./places.js";
import { boardLink, go, step } from "./router.js";
import { handIn } from "./seats.js";
import { closeDialog, offer, openDialog } from "./dialogs.js";
import { t } from "./words.js";

export const [ABSENT, PASS] = ["ruling: absent\n", "pass\n"];
const UNTOUCHED = "# to be tapped in\n";

/** What this phone has handed in last, which the viewfinder does not take again. */
let latest = [];
const AIMING = { scored: () => latest };

receivers.board = async (photo, seat) => {
  const board = await handIn({ ...seat, input: await storedPhoto(photo) });
  if (board) latest = [asScored(board.game, board.entry)];
  if (!board?.is_pad || !(await confirmAsPad())) return board && go(boardLink(board));
  await receivers.pad(photo, { known: { round: seat.round } });
  return call("DELETE", "night/boards", { query: { file: board.file, seen: board.version } });
};

// Each `seat` below is a function that gives the seat as it was last shown, even after the page has been left.
const photoFor = (seat) => (file) => sending("board", seat(), [placeTitle(seat()), seat().player].filter(Boolean).join(", "))(file);

export const typing = (seat, input) => () => step(() => handIn({ ...seat(), input }));
export const typingButton = (label, seat, input, key) => button(label, once(typing(seat, input)), { "data-key": `${label} ${key}` });

/** Hands in the state that `start` resolves to, and opens it so that the pieces can be entered by tapping. */
const tappingIn = (seat, start) => () => step(async () => {
  const board = await handIn({ ...seat(), input: UNTOUCHED + (await start()) });
  return board && go(boardLink(board));
});

/** The camera, or "Tap in" for a game that is only typed. */
export const mainButton = (game, seat, start, key) =>
  hasPhotos(game?.name) ? cameraButton(photoFor(seat), key) : button(t("Tap in"), once(tappingIn(seat, start)), { class: "primary", "data-key": `tap in ${key}` });

/** The ways other than the camera, as `offer` takes them. */
export const otherWays = (game, seat, start) => [
  ...(hasPhotos(game?.name) ? otherPhotoWays(photoFor(seat), AIMING) : []),
  game && { words: t("Tap in"), afterwards: tappingIn(seat, start) },
];

export function totalWay(seat) {
  const save = ({ total }) => step(async () => (await handIn({ ...seat(), input: `ruling: total ${total}\n` })) && closeDialog());
  const input = typed("total", "", { type: "number", required: true, min: -999_999, max: 999_999, key: `total ${seat().player}` });
  return { words: t("Type the total"), afterwards: () => openDialog(seat().player, form(save, {}, field(t("Total"), input), submit(t("Save"), "primary big"))) };
}

export const moreButton = (title, text, ways) =>
  button("⋯", () => offer(title, text, ways), { class: "square", "aria-label": t("More"), "data-key": `more ${title} ${text}` });

/** Hands in a photo for the player whose name tag it shows. */
export function taggedWay(seat) {
  const words = t("Photo with a name tag");
  return { words, afterwards: () => askForPhoto(words, t("The tag beside the board says whose it is."), photoFor(() => ({ ...seat(), player: "" })), AIMING) };
}

/** Photographs a pad, and opens it on the pad screen with the round's game chosen. */
export function padButton(round, key, kind) {
  const hasForm = catalogue.forms.some(({ name }) => name === round.game);
  const known = { round: round.name, game: hasForm ? round.game : NO_GAME, wins: hasForm ? null : round.lowest_wins ? "lowest" : "highest" };
  const onphoto = sending("pad", { known }, placeTitle({ round: round.name }));
  return photoButton(t("Photograph the pad"), t("You check it and name its players, and then add it."), onphoto, { class: kind, "data-key": `pad ${key}` });
}
