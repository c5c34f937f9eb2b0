// The organiser's decisions about single players: late entries, withdrawals, byes and penalties.
import { call } from "./api.js";
import { button, field, form, h, list, select, submit, typed } from "./dom.js";
import { distinct, roundTitle } from "./places.js";
import { step } from "./router.js";
import { SOME_TEXT, playerField } from "./seats.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { ofGames } from "./standings.js";
import { t } from "./words.js";

export const kinds = () => ({ late: t("Late entry"), withdrawn: t("Withdrawal"), byes: t("Bye"), adjustments: t("Penalty or bonus") });

export const record = (kind, decision) => call("POST", "night/decisions", { body: { kind, ...decision } });
const takeBack = (kind, decision) => call("DELETE", "night/decisions", { body: { kind, ...decision } });

/** Only a late entry may name a player who is not on the list yet. */
function fields(night, kind, known) {
  const key = (name) => `${kind} ${JSON.stringify(known)} ${name}`;
  const choice = (name, options, current) => select(options, current, { name, required: true, "data-key": key(name), "data-draft": key(name) });
  const points = (attributes) => typed("points", known.points, { type: "number", min: -999_999, max: 999_999, key: key("points"), ...attributes });
  const rounds = distinct([...night.rounds.map(({ name }) => name), ...night.unplayed, night.next_round]).map((name) => [name, roundTitle(name)]);
  const usual = kind === "withdrawn" ? night.next_round : night.rounds.at(-1)?.name;
  const round = (label) => field(label, choice("round", rounds, rounds.some(([name]) => name === known.round) ? known.round : usual));
  const games = ofGames(night).map(({ game, title }) => [game, title]);
  const player = field(t("Player"), choice("player", [["", "–"], ...night.players.map((name) => [name, name])], known.player));
  return {
    late: () => [playerField(night, known.player ?? "", { required: true, key: key("player") }), round(t("First round"))],
    withdrawn: () => [player, round(t("First round missed"))],
    byes: () => [player, round(t("Round")), field(t("Points, or blank for the player's own mean"), points())],
    adjustments: () => [
      player,
      field(t("Points to add, or with a minus to take away"), points({ required: true })),
      field(t("Reason"), typed("reason", known.reason ?? "", { required: true, maxlength: 200, pattern: SOME_TEXT, key: key("reason") })),
      games.length > 1 && field(t("Game"), choice("game", games, known.game)),
    ],
  }[kind]();
}

/** `known` has the fields' initial values. The decision that it `replaces` is removed only after the new one is saved. */
export function decide(night, kind, known = {}, replaces = null) {
  const save = (given) => step(async () => {
    await record(kind, { ...given, points: given.points || null });
    if (replaces) await takeBack(kind, replaces);
    await closeDialog();
  });
  return openDialog(kinds()[kind], form(save, {}, fields(night, kind, known), submit(t("Save"), "primary big")));
}

export const decisionButton = (night, kind, known) => button(kinds()[kind], () => decide(night, kind, known));

/** `isWanted` gets a decision and its kind. */
export function decisionRows(night, isWanted = () => true) {
  const row = (kind) => (decision) => {
    const { player, round, points, reason } = decision;
    const detail = [kinds()[kind], round && roundTitle(round), points, reason].filter((part) => part != null).join(", ");
    return h("div", { class: "line" }, [
      h("span", {}, player, h("small", {}, detail)),
      button("✎", () => decide(night, kind, decision, decision), { class: "plain", "aria-label": t("Change"), "data-key": `change ${player} ${detail}` }),
      button(t("Remove"), () => step(() => takeBack(kind, decision).then(closeDialog)), { "data-key": `${player} ${detail}` }),
    ]);
  };
  return list(Object.keys(kinds()).flatMap((kind) => night.regulations[kind].filter((decision) => isWanted(decision, kind)).map(row(kind))));
}
