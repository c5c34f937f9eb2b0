// Saves the play on the first page as a round of the game night, from where it comes into History.
import { Refusal, post } from "./api.js";
import { choose, confirmed } from "./dialogs.js";
import { endingsOf } from "./ending.js";
import { showError, withoutBusyIndicator } from "./feedback.js";
import { asHandedIn, joinWay, roundLike } from "./joining.js";
import { nightForANewPlay, showSaved, whoPlays } from "./new-rounds.js";
import { storedPhoto } from "./outbox.js";
import { roundWords } from "./places.js";
import { lacksName, namesIn } from "./quick-players.js";
import { roundKind } from "./round-kinds.js";
import { step } from "./router.js";
import { askAboutSavingAgain, noting, savedAs } from "./saved.js";
import { putAway, scored, show, sitting } from "./sitting.js";
import { sentence, t } from "./words.js";

/** A night takes a game of turns only from its beginning, and one table alone is none. */
export const canSave = ({ result, game }) => roundKind(game.name).isOnePerPlayer || (result.boards.length > 1 && result.is_whole);

/** Resolves to the settings that say how the game ended, or to null on Cancel. */
function askHowItEnded(game) {
  const endings = endingsOf(game).map(({ name, label }) => [{ [name]: true }, sentence(label)]);
  return choose(t("Is the game over?"), t("The last turn may score more if it ended the game."), [...endings, [{}, t("Not yet; go on under Tonight")]]);
}

/** Resolves to the `saved` play if this one replaces it, to an empty object for none, or to null on Cancel. */
function askWhatItReplaces(saved) {
  if (!saved) return {};
  return askAboutSavingAgain(saved.round && [saved, t("Replace {round}", { round: roundWords(saved.round) }), t("Undo, under Tonight, brings it back.")]);
}

/** Asks before it replaces what has been added or corrected in the night. Resolves to false on Cancel. */
async function send(fields, { round, version = "unknown" }) {
  try {
    return await post("night/plays", { ...fields, replaces: round, seen: round && version });
  } catch (error) {
    if (error.code !== "edited-since") throw error;
    const text = t("Boards or corrections may have been added to it under Tonight. They are lost if you replace it.");
    const isWanted = await withoutBusyIndicator(() => confirmed(t("That round has changed"), text, t("Replace it all the same")));
    return isWanted ? post("night/plays", { ...fields, replaces: round }) : false;
  }
}

/** The fields `boards` and `photo`. A photo of several boards is sent too, so that the night keeps it. */
async function boardsAndPhotos(now, result) {
  const isOfTurns = !roundKind(result.game).isOnePerPlayer;
  const [photo, boards] = [[], result.before ? [{ player: "", state: result.before, turn: 0 }] : []];
  for (const [n, view] of result.boards.entries()) {
    const { photos, state } = await asHandedIn(now.boards[n], view);
    const positions = photos.map((one) => photo.push(one) - 1);
    boards.push({ player: view.player ?? "", photos: positions, state: state ?? "", claimed: now.boards[n].claimed, turn: isOfTurns ? view.number : null });
  }
  const shared = new Set(now.boards.filter(({ isShared }) => isShared).flatMap(({ photos }) => photos));
  return { boards: JSON.stringify(boards), photo: [...photo, ...(await Promise.all([...shared].map(storedPhoto)))] };
}

/** The `ending` holds only for what is saved, so that a Cancel leaves the game running. */
async function store({ game, view, board }, ending) {
  const now = { ...sitting(), settings: { ...sitting().settings, ...ending } };
  const [result, night] = [await scored(now), await nightForANewPlay()];
  if (!night) return false;
  if (night.regulations.rounds || night.regulations.seating !== "none") {
    const { words, afterwards: action } = joinWay(game, view, board, now);
    throw Object.assign(new Refusal({ code: "planned", message: t("this game night has planned rounds; add each board to one of them") }), { remedy: { words, action } });
  }
  const earlier = await askWhatItReplaces(savedAs(now.id, night));
  const only = earlier && (await whoPlays(night, namesIn(result), { asksIfAlone: !earlier.round, replacing: earlier.round }));
  if (!only) return false;
  const round = { ...roundLike(game, result, now), only, date: earlier.date ?? night.nextDate };
  const fields = await boardsAndPhotos(now, result);
  const answer = await noting(now.id, round, () => send({ round: JSON.stringify(round), ...fields }, earlier));
  if (!answer) return false;
  await putAway();
  return showSaved(answer.started);
}

export async function save(data) {
  const { now, result, game } = data;
  const isUnread = ({ entry }) => entry.status === "refused";
  const lacking = result.boards.findIndex((view) => isUnread(view) || lacksName(view));
  if (lacking >= 0) {
    await step(() => show(now.boards[lacking].id));
    scrollTo(0, 0);
    return showError(isUnread(result.boards[lacking]) ? t("this photo could not be read; take it again, or remove it") : t("tap the name of this player first"));
  }
  const ending = result.is_over ? {} : await askHowItEnded(game);
  return ending && step(() => store(data, ending), t("Saving"));
}
