// Hands a pad in to the game night: as a round's scores, or to check a round's boards against it.
import { Refusal, call, gameNamed, post } from "./api.js";
import { button, datalist, field, form, h, select, submit, typed } from "./dom.js";
import { isOnPads, ownGameFields } from "./games.js";
import { nightForANewPlay, showSaved, startRound, whoPlays } from "./new-rounds.js";
import { storedPhoto } from "./outbox.js";
import { boxOf, closeUp } from "./pad-figure.js";
import { nameRefusal, naming } from "./pad-names.js";
import { keepPlay, plays, store, viewOf, withFixes } from "./pad-play.js";
import { afterSavingNames } from "./pad-steps.js";
import { distinct, handedIn, isAmong, placeTitle, roundLink, roundTitle, sameName } from "./places.js";
import { go, step } from "./router.js";
import { SOME_TEXT, askingIfTaken } from "./seats.js";
import { choose, openDialog } from "./dialogs.js";
import { pointsWords, sentence, t } from "./words.js";

async function checkNames(play) {
  const refusal = nameRefusal(play, await viewOf(play));
  if (refusal) throw refusal;
}

/** Resolves to false if the person leaves a taken seat as it is. */
async function handIn(place, play, show = (round) => go(roundLink(round))) {
  const photo = await Promise.all(play.sheets.map((sheet) => storedPhoto(sheet.photo)));
  const fix = play.sheets.flatMap(({ fixes }, n) => fixes.map((one) => (photo.length > 1 ? `${n + 1}:${one}` : one)));
  const send = (taken) => post("night/pads", { ...place, photo, fix, sums: play.sums, columns: play.columns, taken });
  if (!(await askingIfTaken(send, { replacing: t("Their earlier pad is removed, and their boards are set aside.") }))) return false;
  // If it is saved once more, that round is offered, so that it does not count twice.
  await store([...plays().slice(0, -1), { ...play, round: place.round }]);
  return show(place.round);
}

/** The tables of a round that have boards. A table without a name stands for the whole round. */
function tablesWithBoards(night, round) {
  const isOnAPad = ({ file }) => night.pads.some((pad) => pad.files.includes(file));
  const boards = gameNamed(round.game) ? handedIn(night, round).filter((score) => score.ruling !== "absent" && !isOnAPad(score)) : [];
  return boards.length > 0 ? distinct(["", ...boards.map(({ table }) => table)]) : [];
}

async function checkAgainst(night, places) {
  const has = ({ round, table }) => night.pads.some((pad) => !pad.gives_scores && sameName(pad.round, round) && sameName(pad.table, table));
  const offer = (place) => [place, placeTitle(place), has(place) && t("It takes the place of the earlier pad.")];
  const place = await choose(t("Check against the game night"), t("Each score on the pad becomes a claim about that round."), places.map(offer));
  if (place) await step(() => afterSavingNames((play) => checkNames(play).then(() => handIn(place, play))));
}

/** Starts a round for the pad, and undoes that if the pad is refused. */
async function toANewRound(night, settings, play) {
  const only = await whoPlays(night, (await viewOf(play)).players.map(({ given }) => given));
  if (!only) return false;
  const { started, undo } = await startRound({ ...settings, only });
  return handIn({ round: started }, play, showSaved).catch(async (error) => {
    await call("POST", "night/undo", { body: { number: undo.number } }).catch(() => {});
    throw error;
  });
}

const add = ({ night, view }) => ({ round, game = view.game, wins, ...names }) => step(() => afterSavingNames(async (before) => {
  const given = view.players.flatMap((player, n) => (names[n] ? [naming(before, player, names[n])] : []));
  const play = given.reduce((named, { photo, fix }) => withFixes(named, photo, [fix]), before);
  await checkNames(play);
  await keepPlay(play);
  return round ? handIn({ round }, play) : toANewRound(night, { game, wins: wins ?? play.wins ?? "" }, play);
}));

function nameFields({ names, view, sheets }) {
  const nameField = (player, n) => h("div", { class: "row" }, [
    player.heading.length > 0 && closeUp(sheets[player.sheet], boxOf(player.heading), { label: t("the name as it is written"), kind: "heading" }),
    field(`${sentence(player.called)}: ${pointsWords(player.total)}`, typed(`${n}`, "", { key: `add ${sheets[player.sheet].photo} ${n}`, list: "free-players", required: true, maxlength: 60, pattern: SOME_TEXT })),
  ]);
  const free = names.filter((name) => !isAmong(name, view.players.map(({ given }) => given)));
  return [view.players.map((player, n) => !player.given && nameField(player, n)), datalist("free-players", free)];
}

/** Preselects the round that the pad was photographed for, or else one that still lacks scores. */
function roundField({ night, view, play }, onchange) {
  const hasRoom = (round) => tablesWithBoards(night, round).length === 0 || Object.keys(round.seating).some((table) => !isAmong(table, tablesWithBoards(night, round)));
  const isAlike = (round) => round.game === view.game && round.lowest_wins === (view.wins === "lowest");
  const fits = (round) => hasRoom(round) && (!view.game || isAlike(round) || round.name === play.round);
  const rounds = night.rounds.filter(fits).reverse();
  const waits = (round) => handedIn(night, round).length === 0 || night.scores.some((score) => !score.file && sameName(score.round, round.name));
  const likeliest = rounds.find(({ name }) => name === play.round) ?? rounds.find((round) => (view.game || isOnPads(round.game)) && waits(round));
  const options = rounds.map(({ name, title }) => [name, [roundTitle(name), title].filter(Boolean).join(": ")]);
  return select([...options, ["", t("New round")]], likeliest?.name ?? "", { name: "round", onchange });
}

/** The names that are being typed are saved first, so that only the others are asked for. */
const openAdding = (loaded) => step(() => afterSavingNames(async (play) => {
  await checkNames(play);
  const night = await nightForANewPlay();
  if (!night) return;
  const data = { ...loaded, night, play, view: await viewOf(play) };
  // The night keeps only the totals of a play with several sheets, so its questions could not be answered later.
  if (play.sheets.length > 1 && data.view.status !== "ok") throw new Refusal({ code: "open-pad", message: t("answer the pad's questions first") });
  const ownGame = h("fieldset", {}, !data.view.game && ownGameFields(data.view.wins));
  const showWhatApplies = () => (ownGame.disabled = ownGame.hidden = menu.value !== "");
  const menu = roundField(data, showWhatApplies);
  showWhatApplies();
  const note = h("small", { class: "note" }, [
    !data.view.game && menu.length > 1 && `${t("It is scored by the rules of its round.")} `,
    data.view.status !== "ok" && t("Its open questions keep the standings provisional. They are easiest to answer here."),
  ]);
  await openDialog(t("Save the play"), form(add(data), {}, nameFields(data), field(t("Round"), menu), ownGame, note, submit(t("Save"), "primary big")));
}));

/** A night that cannot be read has no `scores`. */
export const saveButton = (data) => data.night.scores && button(t("Save the play"), () => openAdding(data), { class: "primary" });

export function checkWay({ night, play }) {
  const places = [...night.rounds].reverse().flatMap((round) => tablesWithBoards(night, round).map((table) => ({ round: round.name, table })));
  const canCheck = places.length > 0 && play.sheets.length === 1 && play.columns !== "games";
  return canCheck && { words: t("Check against the game night"), afterwards: () => checkAgainst(night, places) };
}
