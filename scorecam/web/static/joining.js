// Takes a score from the first page into a round of the game night.
import { call } from "./api.js";
import { button, field, form, h, select, submit } from "./dom.js";
import { attempt } from "./feedback.js";
import { storedPhoto } from "./outbox.js";
import { boardLink, go, step } from "./router.js";
import { ruleWords } from "./rules.js";
import { roundTitle } from "./places.js";
import { handIn, playerField } from "./seats.js";
import { openDialog } from "./dialogs.js";
import { t } from "./words.js";

async function newRound(game, { rules }, { settings, edition }) {
  const own = game.settings.filter(({ name }) => name in settings).map(({ name }) => [name, settings[name]]);
  return (await call("POST", "night/rounds", { body: { game: game.name, rules, edition, ...Object.fromEntries(own) } })).started;
}

/** If the photo shows several boards, this board's state is sent in place of the photo. */
async function join(game, view, board, now, { player, round }) {
  const photos = board.isShared ? [] : await Promise.all(board.photos.map(storedPhoto));
  const [input, ...further] = photos.length > 0 ? photos : [view.state];
  const state = photos.length > 0 && (board.state || board.fixes.length > 0) ? view.state : null;
  const added = await handIn({ input, further, state, claimed: board.claimed, player, round: round || (await newRound(game, view, now)) });
  return added && go(boardLink(added));
}

export function joinButton(game, view, board, now) {
  const open = () => attempt(async () => {
    const night = await call("GET", "night");
    const rounds = night.rounds.filter((round) => round.game === game.name).reverse();
    const hasOtherRules = (round) => ruleWords(game, round.rules) !== ruleWords(game, view.rules);
    const options = rounds.map((round) => [round.name, roundTitle(round.name) + (hasOtherRules(round) ? ` (${t("other rules")})` : "")]);
    const menu = select([...options, ["", t("New round")]], undefined, { name: "round" });
    const note = rounds.length > 0 && h("p", { class: "quiet" }, t("It is scored by the rules of its round. A new round takes the rules from here."));
    const add = (values) => step(() => join(game, view, board, now, values));
    await openDialog(t("Add to the game night"), form(add, {}, playerField(night, view.tag ?? "", { required: true }), field(t("Round"), menu), note, submit(t("Add"), "primary big")));
  });
  return button(t("Add to the game night"), open);
}
