// Saves the play on the first page as a round of the game night, from where it comes into History.
import { Refusal, post } from "./api.js";
import { choose } from "./dialogs.js";
import { endingsOf } from "./ending.js";
import { showError } from "./feedback.js";
import { asHandedIn, joinWay, roundLike } from "./joining.js";
import { dated, nightForANewPlay, showSaved, whoPlays } from "./new-rounds.js";
import { namesIn, needsPlayer } from "./quick-players.js";
import { roundKind } from "./round-kinds.js";
import { step } from "./router.js";
import { change, putAway, scored, show, sitting } from "./sitting.js";
import { sentence, t } from "./words.js";

/** A night takes a game without a starter only from its first turn, and one table alone is no game of turns. */
export function canSave({ now, result, game }) {
  const isFromTheMiddle = game.first_turn > 0 && (result.before || result.boards[0].number === 0);
  return !now.isSaved && (roundKind(game.name).isOnePerPlayer || (result.boards.length > 1 && !isFromTheMiddle));
}

/** Resolves to the settings that say how the game ended, or to null on Cancel. */
function askHowItEnded(game) {
  const endings = endingsOf(game).map(({ name, label }) => [{ [name]: true }, sentence(label)]);
  return choose(t("Is the game over?"), t("The last turn may score more if it ended the game."), [...endings, [{}, t("Not yet; go on under Tonight")]]);
}

async function store({ game, view, board }) {
  const [now, result, night] = [sitting(), await scored(), await nightForANewPlay()];
  if (night.regulations.rounds || night.regulations.seating !== "none") {
    const { words, afterwards: action } = joinWay(game, view, board, now);
    throw Object.assign(new Refusal({ code: "planned", message: t("this game night has planned rounds; add each board to one of them") }), { remedy: { words, action } });
  }
  const only = await whoPlays(night, namesIn(result));
  if (!only) return false;
  const isOfTurns = !roundKind(game.name).isOnePerPlayer;
  const [photo, boards] = [[], result.before ? [{ player: "", state: result.before, turn: 0 }] : []];
  for (const [n, own] of result.boards.entries()) {
    const { photos, state } = await asHandedIn(now.boards[n], own);
    const positions = photos.map((one) => photo.push(one) - 1);
    boards.push({ player: own.player ?? "", photos: positions, state: state ?? "", claimed: now.boards[n].claimed, turn: isOfTurns ? own.number : null });
  }
  const round = dated({ ...roundLike(game, result, now), only });
  const { started } = await post("night/plays", { round: JSON.stringify(round), boards: JSON.stringify(boards), photo });
  await putAway({ isSaved: true });
  return showSaved(started);
}

export async function save(data) {
  const { now, result, game } = data;
  const lacking = result.boards.findIndex((view) => !view.state || (!view.player && needsPlayer(view, game)));
  if (lacking >= 0) {
    await step(() => show(now.boards[lacking].id));
    scrollTo(0, 0);
    return showError(result.boards[lacking].state ? t("tap the name of this player first") : t("this photo could not be read; take it again, or remove it"));
  }
  const ending = result.is_over ? {} : await askHowItEnded(game);
  return ending && step(async () => {
    if (Object.keys(ending).length > 0) await change({ settings: { ...now.settings, ...ending } });
    return store(data);
  }, t("Saving"));
}
