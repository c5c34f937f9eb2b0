// Takes one score from the first page into a round of the game night.
import { field, form, h, select, submit } from "./dom.js";
import { attempt } from "./feedback.js";
import { nightForANewPlay, startRound } from "./new-rounds.js";
import { storedPhoto } from "./outbox.js";
import { boardLink, go, step } from "./router.js";
import { ruleWords } from "./rules.js";
import { roundTitle } from "./places.js";
import { handIn, playerField } from "./seats.js";
import { openDialog } from "./dialogs.js";
import { t } from "./words.js";

/** The settings of a round that is played as the sitting is. */
export function roundLike(game, { rules }, { settings, edition }) {
  const own = game.settings.filter(({ name }) => name in settings).map(({ name }) => [name, settings[name]]);
  return { game: game.name, rules, edition, ...Object.fromEntries(own) };
}

/** A board's `photos`, and its `state` unless they show just that. A photo of several boards is left out. */
export async function asHandedIn(board, view) {
  const photos = board.isShared ? [] : await Promise.all(board.photos.map(storedPhoto));
  return { photos, state: photos.length === 0 || board.state || board.fixes.length > 0 ? view.state ?? board.state : null };
}

async function join(game, view, board, now, { player, round, date }) {
  const { photos, state } = await asHandedIn(board, view);
  const [input, ...further] = photos.length > 0 ? photos : [state];
  const fields = { input, further, state: photos.length > 0 ? state : null, claimed: board.claimed, player };
  const added = await handIn({ ...fields, round: round || (await startRound({ ...roundLike(game, view, now), date })).started });
  return added && go(boardLink(added));
}

export function joinWay(game, view, board, now) {
  const open = () => attempt(async () => {
    const night = await nightForANewPlay();
    if (!night) return;
    const rounds = night.rounds.filter((round) => round.game === game.name).reverse();
    const hasOtherRules = (round) => ruleWords(game, round.rules) !== ruleWords(game, view.rules);
    const options = rounds.map((round) => [round.name, roundTitle(round.name) + (hasOtherRules(round) ? ` (${t("other rules")})` : "")]);
    const menu = select([...options, ["", t("New round")]], undefined, { name: "round" });
    const note = rounds.length > 0 && h("p", { class: "quiet" }, t("It is scored by the rules of its round. A new round takes the rules from here."));
    const add = (values) => step(() => join(game, view, board, now, { ...values, date: night.nextDate }));
    await openDialog(t("Add to the game night"), form(add, {}, playerField(night, view.player ?? "", { required: true }), field(t("Round"), menu), note, submit(t("Add"), "primary big")));
  });
  return { words: t("Add to the game night"), afterwards: open };
}
