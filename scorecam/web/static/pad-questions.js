// Asks about a play, one question at a time.
import { photoButton } from "./camera.js";
import { button, h, once } from "./dom.js";
import { forThisTab } from "./storage.js";
import { sending } from "./outbox.js";
import { boxOf, closeUp, shortText, surroundings, unitOf, wholeOf } from "./pad-figure.js";
import { grown } from "./pad-labels.js";
import { editCell, numberForm } from "./pad-numbers.js";
import { withFixes } from "./pad-play.js";
import { change, correct, setOptions } from "./pad-steps.js";
import { step } from "./router.js";
import { counted, sentence, t } from "./words.js";

/** Longer than the gap in a double tap, and shorter than it takes to read a question. */
const IGNORE_TAPS_MILLISECONDS = 500;
const MOST_POSTPONED = 200;
const COLUMN_PROBLEMS = ["wrong-sum", "wrong-bonus"];

let shown = { what: null, ignoresTaps: false };

/** A new question ignores taps for a moment, so that a double tap cannot answer it unread. */
function noteShown(what) {
  if (what === shown.what) return;
  const own = (shown = { what, ignoresTaps: true });
  setTimeout(() => {
    own.ignoresTaps = false;
    if (own === shown) for (const reply of document.querySelectorAll(".question [aria-disabled]")) reply.removeAttribute("aria-disabled");
  }, IGNORE_TAPS_MILLISECONDS);
}

const reply = (label, onclick, attributes) =>
  button(label, once(() => shown.ignoresTaps || onclick()), { "aria-disabled": shown.ignoresTaps && "true", ...attributes });

const idOf = ({ sheet, code, cells, text }, sheets) => [sheets[sheet].photo, code, cells.length > 0 ? cells : text].join(" ");
const left = ({ questions }) => counted("{count} question left", "{count} questions left", questions.length);
const postponed = () => forThisTab.get("pad questions") ?? [];

/** The next question to ask. Postponed ones come last, in the order in which they were postponed. */
function nextOf(questions, sheets) {
  const place = (question) => postponed().indexOf(idOf(question, sheets));
  return [...questions].sort((a, b) => place(a) - place(b))[0];
}

/** Shows the player's column in the photo, and a close-up of each number beside its reading. */
function wholeColumn(sheet, asked, play) {
  const axis = sheet.across ? 0 : 1;
  const isOwn = ({ at, column }) => (play.columns === "games" ? at[axis] === asked.at[axis] : column === asked.column);
  const [cells, unit] = [sheet.cells.filter(isOwn), unitOf(sheet)];
  const box = grown(boxOf(cells.flatMap(({ cell }) => sheet.outlines[cell])), 0.4 * unit);
  const number = (cell) => reply(
    [closeUp(sheet, grown(boxOf(sheet.outlines[cell.cell]), 0.15 * unit), { label: cell.cell, kind: "number" }), shortText(cell)],
    () => editCell(sheet, cell.cell),
    { class: `role-${cell.role} ${cell === asked ? "warning" : ""}`, "aria-label": `${cell.cell}: ${cell.text}`, "data-key": `compared ${cell.cell}` },
  );
  return [
    h("div", { class: `column ${box.width > box.height ? "across" : ""}` }, [
      closeUp(sheet, box, { label: t("all of the player's numbers"), kind: "strip", cells: [asked.cell] }),
      h("div", { class: "readings" }, cells.map(number)),
    ]),
    h("small", {}, t("If a number was misread, tap it.")),
  ];
}

function paper({ code, box, cells }, sheet, play) {
  const asked = COLUMN_PROBLEMS.includes(code) && sheet.cells.find(({ cell }) => cell === cells[0]);
  if (asked) return wholeColumn(sheet, asked, play);
  if (!box) return closeUp(sheet, wholeOf(sheet), { label: t("the whole sheet"), kind: "whole" });
  const [x, y, width, height] = box;
  return closeUp(sheet, surroundings(sheet, { x, y, width, height }), { label: t("close-up"), kind: cells.length > 1 ? "whole" : "enlarged", cells });
}

function card(question, { view, sheets, play }) {
  const [sheet, id, count] = [sheets[question.sheet], idOf(question, sheets), view.questions.length];
  const take = ({ fixes, option }) => change((latest) => ({ ...withFixes(latest, sheet.photo, fixes), ...Object.fromEntries(option ? [option] : []) }));
  const answer = (one, n) => reply(sentence(one.label), () => take(one), { class: `primary ${one.label.length < 6 ? "short" : ""}`, "data-key": `answer ${n}` });
  const later = () => step(() => forThisTab.set("pad questions", [...postponed().filter((other) => other !== id), id].slice(-MOST_POSTPONED)));
  const retake = sending("pad", { insteadOf: sheet.photo });
  const title = [left(view), sheets.length > 1 && t("Sheet {number}", sheet)];
  return h("section", { class: "card question", "aria-label": t("Question") }, [
    h("div", { class: "spread" }, h("b", { class: "count" }, title.filter(Boolean).join(" · ")), count > 1 && reply(t("Later"), later, { class: "plain" })),
    h("h2", {}, sentence(question.text)),
    paper(question, sheet, play),
    h("div", { class: "answers" }, [
      question.answers.map(answer),
      question.code === "cut-off" && photoButton(t("Take it again"), t("The new photo takes the place of this sheet and its corrections."), retake),
    ]),
    question.typed && numberForm(`typed ${id} ${sheet.fixes.length}`, "", (text) => correct(sheet, `${question.typed}=${text}`)),
  ]);
}

function whoWins() {
  const answer = (wins, label) => reply(label, () => setOptions({ wins }), { class: "primary" });
  return h("section", { class: "card question", "aria-label": t("Who wins?") }, [
    h("h2", {}, t("Who wins?")),
    h("div", { class: "answers pair" }, answer("highest", t("The highest total")), answer("lowest", t("The lowest total"))),
  ]);
}

/** The count of questions in the sticky bar, since a correction far down the page may raise one at its top. */
export const questionsButton = ({ view }) =>
  view.questions.length > 0 && button(`${view.questions.length}?`, () => scrollTo(0, 0), { class: "warning", "aria-label": left(view), "data-key": "questions" });

export function questions(data) {
  const { view, sheets } = data;
  const question = nextOf(view.questions, sheets);
  const asksWhoWins = view.players.length > 1 && !view.wins && !view.questions.some(({ code }) => code === "unclear-form");
  // A correction counts as a new question, since closing its editor uncovers the answers. A name does not: the tap on an answer saves it.
  const corrections = sheets.flatMap(({ fixes }) => fixes).filter((fix) => !fix.startsWith("name:")).length;
  noteShown(JSON.stringify([question && idOf(question, sheets), question?.answers, asksWhoWins, corrections]));
  return [question && card(question, data), asksWhoWins && whoWins()];
}
