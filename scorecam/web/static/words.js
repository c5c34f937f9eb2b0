// The page's language. English is the source; German comes from the tables in german.js.
import { PHRASES, PROBLEMS, TEXTS } from "./german.js";

export const language = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => ["de", "en"].includes(code)) ?? "en";
const german = language === "de";

/** What the command line's messages ask for with a flag, the page does with a control. */
const ON_THE_PAGE = {
  "missing-scrapyard": "the Scrapyard is missing; add its photo, or play without it under Rules",
  "missing-board": "this is a Scrapyard alone; add a photo of its Nexus",
  "missing-player": "the total depends on the other players; score them all in one round of the game night",
  "missing-score": "nothing has been handed in yet",
  "unknown-symbol": "no sun or moon can be seen on some tiles; tap them, or list the set under Rules",
  "outdated-correction": "the photo has changed since it was corrected; check it, and correct or rule again",
  unnamed: "this photo has no player yet",
  "no-round": "this is in no round yet",
};
const WITHOUT_FLAGS = [
  [/name a turn's cards with --played.*/, "tap a turn's cards and mark them as played, or score turn by turn in a game night"],
  [/: say so with --last/, ": say so under Rules"],
  [/with --rule /, "with the rule "],
  [/--rule (\S+) needs --called:/, "$1 needs"],
];

export const t = (text, values = {}) => ((german && TEXTS[text]) || text).replace(/\{(\w+)\}/g, (_, key) => values[key]);

const rewritten = (text, table) => table.reduce((result, [pattern, words]) => result.replace(pattern, words), text);
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A label, note or slip that the rules have written. */
export function phrase(text) {
  const english = rewritten(text, WITHOUT_FLAGS).replaceAll(" x ", " × ");
  return (german ? rewritten(english, PHRASES) : english).replace(/(?<=[A-Z]\d+)-(?=[A-Z]+\d)/g, "–");
}

/** A problem, or an error with a code. */
export function explained({ code, message = "", cells = [] }) {
  if (!german || !PROBLEMS[code]) return sentence(phrase(ON_THE_PAGE[code] ?? message));
  const detail = { cells: cells.map(phrase).join(", "), detail: phrase(message), english: message };
  return PROBLEMS[code].replace(/\{(\w+)\}/g, (_, key) => detail[key]).replace(/:? \(?\)?$/, "");
}

/** Why a score on the sheet is still open. */
export function reason(score) {
  const [code] = score.codes;
  const general = code in ON_THE_PAGE || (german && code in PROBLEMS);
  return general ? explained({ code }) : sentence(phrase(score.reasons[0] ?? ""));
}
