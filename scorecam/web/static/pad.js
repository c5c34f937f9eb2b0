// The pad screen: the sheets of one play, what is still to be asked, and what they add up to.
import { call } from "./api.js";
import { askForPhoto, galleryButton, largeCameraButton } from "./camera.js";
import { isStarting } from "./connection.js";
import { actionBar, button, h, heading, once, warning } from "./dom.js";
import { iconButton } from "./icons.js";
import { receivers, sending } from "./outbox.js";
import { migrateOldPad } from "./pad-earlier.js";
import { padFigure } from "./pad-figure.js";
import { saveNames } from "./pad-names.js";
import { checkWay, saveButton } from "./pad-night.js";
import { editCell, padTable } from "./pad-numbers.js";
import { gameButton, options, winningRule } from "./pad-options.js";
import { forgetView, queued, isRefused, keepPlay, newPlay, plays, viewOf } from "./pad-play.js";
import { players } from "./pad-players.js";
import { questions, questionsButton } from "./pad-questions.js";
import { afterSavingNames, change, undo } from "./pad-steps.js";
import { go, link } from "./router.js";
import { confirmed, offer } from "./dialogs.js";
import { knownPlayers } from "./shelf.js";
import { scrollKeeper } from "./steady.js";
import { sentence, t } from "./words.js";

/** The same limit as the server's. */
const MOST_SHEETS = 12;

/** A photo from the outbox may belong to a play that is gone. It then begins a new play, with the options `known` from its round. */
function withPhoto(play, photo, { besides, insteadOf, known }) {
  const [sheet, sheets] = [{ photo, fixes: [] }, play?.sheets ?? []];
  const has = (wanted) => sheets.some((one) => one.photo === wanted);
  if (has(photo)) return play;
  if (has(besides)) return { ...play, sheets: [...sheets, sheet] };
  if (has(insteadOf)) return { ...play, sheets: sheets.map((one) => (one.photo === insteadOf ? sheet : one)) };
  return { ...newPlay(photo), ...known };
}

receivers.pad = async (photo, details) => {
  await afterSavingNames((play) => keepPlay(withPhoto(play, photo, details ?? {})));
  await go(link("pad"));
  scrollTo(0, 0);
};

async function current() {
  try {
    await migrateOldPad();
    await saveNames();
    const play = plays().at(-1);
    return { play, view: play && (await viewOf(play)) };
  } catch (error) {
    if (!isRefused(error) && error.code !== "lost-photo") throw error;
    return { failure: error.message, canRestart: isRefused(error) && "sheets" in plays().at(-1) };
  }
}

export async function load() {
  if (isStarting() && plays().length === 0) return {};
  const night = await call("GET", "night").catch((error) => {
    if (!["no-server", "no-token"].includes(error.code)) return { rounds: [] };
    forgetView();
    throw error;
  });
  const { names } = await knownPlayers({ players: [], ...night });
  return { night, names, ...(await queued(current)), canUndo: plays().length > 1 };
}

const undoButton = ({ canUndo }) => canUndo && button(`↶ ${t("Undo")}`, once(undo));

/** Drops all corrections, which may no longer fit if a newer release reads the photo differently. */
const restart = () => change(({ sheets }) => ({ ...newPlay(), sheets: sheets.map(({ photo }) => ({ photo, fixes: [] })) }));

const welcome = (data) => h("div", { class: "start" }, [
  h("div", { class: "welcome" }, heading(t("Score pad")), h("p", { class: "quiet" }, t("Photograph the handwritten scores from above, with all of them in the picture."))),
  data.failure && warning(h("p", {}, sentence(data.failure))),
  largeCameraButton(sending("pad")),
  h("div", { class: "chips" }, galleryButton(sending("pad"), { class: "plain" }), data.canRestart && button(t("Open it without its corrections"), restart), undoButton(data)),
]);

function moreWays(data) {
  const asking = (words, text, onphoto) => ({ words, afterwards: () => askForPhoto(words, text, onphoto) });
  return [
    asking(t("New pad"), t("It takes the place of this pad, and Undo brings that back."), sending("pad")),
    data.sheets.length < MOST_SHEETS && asking(t("Add a sheet"), t("For a play that is written on several sheets."), sending("pad", { besides: data.sheets[0].photo })),
    checkWay(data),
  ];
}

async function removeSheet(sheet) {
  if (!(await confirmed(t("Sheet {number}", sheet), t("Undo brings it back."), t("Remove this sheet")))) return;
  await change((play) => ({ ...play, sheets: play.sheets.filter(({ photo }) => photo !== sheet.photo) }));
}

function sheetSection(sheet, { view, sheets }) {
  const headings = view.players.filter((player) => sheets[player.sheet] === sheet && player.heading.length > 0).map((player) => player.heading);
  const remove = button(t("Remove this sheet"), () => removeSheet(sheet), { class: "plain", "data-key": `remove ${sheet.photo}` });
  return h("section", { class: "pad-sheet", "data-steady": sheet.photo, "aria-label": t("Sheet {number}", sheet) }, [
    sheets.length > 1 && h("div", { class: "spread" }, h("h2", {}, t("Sheet {number}", sheet)), remove),
    padFigure(sheet, headings, (cell) => editCell(sheet, cell)),
    padTable(sheet),
  ]);
}

export function draw(loaded) {
  const { view, play } = loaded;
  if (!view) return welcome(loaded);
  const sheets = view.sheets.map((sheet, n) => ({ ...sheet, ...play.sheets[n], number: n + 1 }));
  const data = { ...loaded, sheets };
  queueMicrotask(scrollKeeper());
  return [
    h("div", { class: "stage bar" }, gameButton(data), questionsButton(data), undoButton(data)),
    h("div", { class: "spread" }, heading(view.winner ?? t("Score pad")), h("span", { class: `status ${view.status}` }, view.status === "ok" ? t("ok") : t("check"))),
    winningRule(data),
    questions(data),
    h("div", { "data-steady": "players" }, players(data)),
    view.notes.map((note) => h("small", { class: "note" }, sentence(note))),
    sheets.map((sheet) => sheetSection(sheet, data)),
    h("div", { "data-steady": "options" }, options(data)),
    actionBar(iconButton("more", t("More"), () => offer(t("More"), null, moreWays(data))), saveButton(data)),
  ];
}
