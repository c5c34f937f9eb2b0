// Hands a pad in to the game night: as a round's scores, or to check a round's boards against it.
import { Refusal, call, gameNamed, post } from "./api.js";
import { button, datalist, field, form, h, select, submit, typed } from "./dom.js";
import { withoutBusyIndicator } from "./feedback.js";
import { isOnPads, ownGameFields, winning } from "./games.js";
import { nightForANewPlay, showSaved, startRound, whoPlays } from "./new-rounds.js";
import { storedPhoto } from "./outbox.js";
import { boxOf, closeUp } from "./pad-figure.js";
import { nameRefusal, naming } from "./pad-names.js";
import { keepPlay, viewOf, withFixes } from "./pad-play.js";
import { afterSavingNames } from "./pad-steps.js";
import { distinct, handedIn, isAmong, placeTitle, roundLink, roundNamed, roundTitle, sameName } from "./places.js";
import { go, step } from "./router.js";
import { askAboutSavingAgain, noting, savedAs } from "./saved.js";
import { SOME_TEXT, askingIfTaken } from "./seats.js";
import { choose, openDialog } from "./dialogs.js";
import { pointsWords, sentence, t } from "./words.js";

async function checkNames(play) {
  const refusal = nameRefusal(play, await viewOf(play));
  if (refusal) throw refusal;
}

/** It stays the same through corrections and Undo. */
const idOf = (play) => play.sheets[0].photo;

/** Resolves to false if the person keeps the scores that the round has. */
async function handIn(place, play) {
  const photo = await Promise.all(play.sheets.map((sheet) => storedPhoto(sheet.photo)));
  const fix = play.sheets.flatMap(({ fixes }, n) => fixes.map((one) => (photo.length > 1 ? `${n + 1}:${one}` : one)));
  const send = (taken) => post("night/pads", { ...place, photo, fix, sums: play.sums, columns: play.columns, taken });
  return askingIfTaken(send, { title: t("Replace these scores?"), replacing: t("Undo, under Tonight, brings them back.") });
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
  if (place) await step(() => afterSavingNames((play) => checkNames(play).then(() => handIn(place, play)).then((done) => done && go(roundLink(place.round)))));
}

/** Starts a round for the pad, and undoes that if the pad is refused. */
async function toANewRound(night, settings, play) {
  const only = await whoPlays(night, (await viewOf(play)).players.map(({ given }) => given));
  if (!only) return false;
  const { started } = await noting(idOf(play), { date: night.nextDate }, async () => {
    const round = await startRound({ ...settings, only, date: night.nextDate });
    await handIn({ round: round.started }, play).catch(async (error) => {
      await call("POST", "night/undo", { body: { number: round.undo.number } }).catch(() => {});
      throw error;
    });
    return round;
  });
  return showSaved(started);
}

/** A pad is scored by its round's rules, so where they differ, a person says which hold. Resolves to false on Cancel. */
async function agreeOnRules(round, view) {
  const wins = round.lowest_wins ? "lowest" : "highest";
  if ((view.game ?? round.game) === round.game && (view.wins ?? wins) === wins) return true;
  const ofThePad = { ...(view.game && { game: view.game }), wins: view.wins };
  const choices = [
    [{}, t("As in the round"), `${round.title}: ${winning()[wins]}`],
    isOnPads(round.game) && [ofThePad, t("As on the pad"), `${view.title ?? round.title}: ${winning()[view.wins]}`],
  ];
  const chosen = await withoutBusyIndicator(() => choose(t("How does it count?"), null, choices.filter(Boolean)));
  if (chosen === ofThePad) await call("PATCH", "night/rounds", { query: { name: round.name }, body: ofThePad });
  return Boolean(chosen);
}

async function toItsRound(round, play) {
  if (round.game && !(await agreeOnRules(round, await viewOf(play)))) return false;
  return (await noting(idOf(play), round, () => handIn({ round: round.name }, play))) && go(roundLink(round.name));
}

const add = ({ night, view }) => ({ round, game = view.game, wins, ...names }) => step(() => afterSavingNames(async (before) => {
  const given = view.players.flatMap((player, n) => (names[n] ? [naming(before, player, names[n])] : []));
  const play = given.reduce((named, { photo, fix }) => withFixes(named, photo, [fix]), before);
  await checkNames(play);
  await keepPlay(play);
  // An earlier try may have started the round, though its answer was lost.
  const chosen = round ? roundNamed(night, round) : (await call("GET", "night")).rounds.find(({ date }) => date.startsWith(night.nextDate));
  return chosen ? toItsRound(chosen, play) : toANewRound(night, { game, wins: wins ?? play.wins ?? "" }, play);
}));

function nameFields({ names, view, sheets }) {
  const nameField = (player, n) => h("div", { class: "row" }, [
    player.heading.length > 0 && closeUp(sheets[player.sheet], boxOf(player.heading), { label: t("the name as it is written"), kind: "heading" }),
    field(`${sentence(player.called)}: ${pointsWords(player.total)}`, typed(`${n}`, "", { key: `add ${sheets[player.sheet].photo} ${n}`, list: "free-players", required: true, maxlength: 60, pattern: SOME_TEXT })),
  ]);
  const free = names.filter((name) => !isAmong(name, view.players.map(({ given }) => given)));
  return [view.players.map((player, n) => !player.given && nameField(player, n)), datalist("free-players", free)];
}

/** Preselects the round that the pad was saved in or photographed for, or else one that still lacks scores. */
function roundField({ night, view, play, saved }, onchange) {
  const own = saved?.round ?? play.round;
  const hasRoom = (round) => tablesWithBoards(night, round).length === 0 || Object.keys(round.seating).some((table) => !isAmong(table, tablesWithBoards(night, round)));
  const isAlike = (round) => round.game === view.game && round.lowest_wins === (view.wins === "lowest");
  const fits = (round) => hasRoom(round) && (!view.game || isAlike(round) || round.name === own);
  const rounds = night.rounds.filter(fits).reverse();
  const waits = (round) => handedIn(night, round).length === 0 || night.scores.some((score) => !score.file && sameName(score.round, round.name));
  const likeliest = rounds.find(({ name }) => name === own) ?? rounds.find((round) => (view.game || isOnPads(round.game)) && waits(round));
  const options = rounds.map(({ name, title }) => [name, [roundTitle(name), title].filter(Boolean).join(": ")]);
  return select([...options, ["", t("New round")]], likeliest?.name ?? "", { name: "round", onchange });
}

/** The names that are being typed are saved first, so that only the others are asked for. */
const openAdding = (loaded) => step(() => afterSavingNames(async (play) => {
  await checkNames(play);
  const night = await nightForANewPlay();
  const saved = night && savedAs(idOf(play), night);
  if (!night || (saved && !saved.round && !(await askAboutSavingAgain()))) return;
  const data = { ...loaded, night, saved, play, view: await viewOf(play) };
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
