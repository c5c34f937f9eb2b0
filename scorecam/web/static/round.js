// One round: its tables, who comes and goes, and the rules that it is played by.
import { roundsBestButton } from "./advice.js";
import { Refusal, call, gameNamed, hasPhotos } from "./api.js";
import { decisionButton, decisionRows } from "./decisions.js";
import { actionBar, button, h, heading, list, once } from "./dom.js";
import { endingsOf } from "./ending.js";
import { changeGameButton, nextRoundButton } from "./games.js";
import { taggedWay } from "./handing-in.js";
import { unsentForNight } from "./outbox.js";
import { handedIn, isAmong, roundNamed, roundTitle, sameName } from "./places.js";
import { playerForm } from "./players.js";
import { itemRows, nextLink } from "./queue.js";
import { agreesToRemove, deleteRoundButton, removePad } from "./removing.js";
import { roundKind } from "./round-kinds.js";
import { link, step } from "./router.js";
import { ruleWords, rulesPanel } from "./rules.js";
import { seatingButtons } from "./seating.js";
import { loadNight, winner } from "./standings.js";
import { stepsBar } from "./steps.js";
import { phonesTable, tables } from "./tables.js";
import { t } from "./words.js";

export const isWide = true;

export async function load({ name }) {
  const night = await loadNight();
  const round = roundNamed(night, name);
  if (!round) throw new Refusal({ code: "no-such-round" });
  return { night, round, ownTable: phonesTable(night, round), unsent: unsentForNight().map(({ details }) => details) };
}

function pads({ night, round }) {
  const row = (pad) => {
    const remove = async () => (await agreesToRemove(pad)) && step(() => removePad(pad));
    const words = pad.gives_scores ? t("Scores from a pad") : t("Checked against a score pad");
    return h("div", { class: "line" }, h("span", {}, words, h("small", {}, pad.file)), button(t("Remove"), once(remove), { "data-key": pad.file }));
  };
  return list(night.pads.filter((pad) => sameName(pad.round, round.name)).map(row));
}

/** The round's open items that its tables do not show. A finished round names the winner, and offers the next round at the foot. */
function openItemsOrWinner({ night, round }) {
  const [scores, items] = [night.scores, night.unfinished].map((all) => all.filter((one) => sameName(one.round, round.name)));
  const isBeingPlayed = (item) => item.codes.includes("not-played") || (item.codes.includes("not-over") && roundKind(round.game).isUnderWay(scores));
  const isDone = round === night.rounds.at(-1) && items.length === 0 && scores.every(({ status }) => status === "ok");
  const goesOn = night.unplayed.length > 0 || !night.regulations.rounds;
  return [
    list(itemRows(night, items.filter((item) => !isBeingPlayed(item))), "warning"),
    isDone && night.standings.filter((standings) => standings.game === round.game).map((own) => winner(own, own.rounds.length > 1 && t("All rounds together"))),
    isDone && actionBar(h("a", { class: `button ${goesOn ? "" : "primary"}`, href: link("history") }, t("History")), goesOn && nextRoundButton(night)),
  ];
}

/** After the first round, a new player is added as a late entry. Otherwise the earlier rounds would wait for their scores. */
function comingAndGoing({ night, round }) {
  const isFirst = round === night.rounds[0];
  const excuses = ({ player, round: name }, kind) => (kind === "byes" ? sameName(name, round.name) : kind !== "adjustments" && isAmong(player, round.excused));
  const decision = (kind) => decisionButton(night, kind, { round: round.name });
  return [
    h("h2", {}, t("Players")),
    decisionRows(night, excuses),
    isFirst && playerForm(),
    h("div", { class: "buttons" }, seatingButtons(night, round), !isFirst && decision("late"), decision("byes"), decision("withdrawn")),
  ];
}

function aboutTheRound(data) {
  const { night, round, game } = data;
  const change = (body) => step(() => call("PATCH", "night/rounds", { query: { name: round.name }, body }));
  const tagged = taggedWay(() => ({ round: round.name }));
  return [
    h("h2", {}, t("This round")),
    pads(data),
    roundKind(round.game).isOnePerPlayer && hasPhotos(round.game) && h("div", { class: "buttons" }, button(tagged.words, tagged.afterwards)),
    roundsBestButton(game, handedIn(night, round)),
    game && rulesPanel(game, round, change, game.settings.filter((setting) => !endingsOf(game).includes(setting))),
    h("div", { class: "buttons" }, changeGameButton(night, round.name, round.game ? t("This is another game") : t("Choose the game")), deleteRoundButton(night, round)),
  ];
}

export function draw(loaded, { seat }) {
  const { night, round } = loaded;
  const game = gameNamed(round.game);
  const data = { ...loaded, game };
  const next = seat != null && nextLink(night, (score) => !score.file && score.round === round.name && score.name === seat);
  const rest = [h("div", {}, comingAndGoing(data)), h("div", {}, aboutTheRound(data))];
  const hasTables = Object.keys(round.seating).length > 0;
  return [
    h("div", { class: "spread" }, h("a", { href: link("night") }, `‹ ${t("Game night")}`), h("span", {}, next)),
    heading(roundTitle(round.name), h("small", {}, [round.title, game && ruleWords(game, round.rules)].filter(Boolean).join(" · "))),
    openItemsOrWinner(data),
    hasTables ? [tables(data), h("div", { class: "beside" }, rest)] : h("div", { class: "beside" }, tables(data), h("div", {}, rest)),
    stepsBar(night),
  ];
}
