// The players' names. What is typed is kept in this tab until the server has accepted it.
import { h, withKey } from "./dom.js";
import { forThisTab } from "./storage.js";
import { queued, keepPlay, plays, viewOf, withAcceptedFixes } from "./pad-play.js";
import { poll } from "./router.js";
import { sentence, t } from "./words.js";

/** The unsaved names and the server's refusals, both by the field's key. */
const unsaved = () => forThisTab.get("pad names") ?? {};
const refusals = {};
/** The play and the names that the server has last refused. */
let lastRefused = null;

const setUnsaved = (key, text) => forThisTab.set("pad names", { ...unsaved(), [key]: text });

/** The key changes when a line is inserted or removed, so that an unsaved name cannot move to another player. */
function keyOf(play, { sheet, line }) {
  const { photo, fixes } = play.sheets[sheet];
  const moves = /\d/.test(line) ? /^(insert|remove)=\d/ : /^(insert|remove)=\D/;
  return `name ${photo} ${line} ${fixes.filter((fix) => moves.test(fix)).length}`;
}

export const naming = (play, player, text) =>
  ({ photo: play.sheets[player.sheet].photo, fix: `name:${player.line}=${text.trim()}`, key: keyOf(play, player), player, text });

/** Puts a name into its field, as if it had been typed. */
export const restoreTypedName = ({ key, text }) => setUnsaved(key, text);

const refusalText = (key) => (refusals[key] ? t("Not saved: {cause}", { cause: refusals[key].message }) : "");

/** Updates the notes in place, since drawing the page again would close the keyboard. */
function showRefusals() {
  for (const note of document.querySelectorAll("[data-refusal]")) {
    const key = note.dataset.refusal;
    if (note.textContent !== refusalText(key)) note.textContent = refusalText(key);
    withKey(key).setAttribute("aria-invalid", key in refusals);
  }
}

async function save(play, names) {
  const changed = names.filter(({ player, text }) => text.trim() !== player.given);
  const outcome = await withAcceptedFixes(play, changed);
  await keepPlay(outcome.play);
  for (const { key, text } of names) {
    const error = outcome.refused.find((name) => name.key === key)?.error;
    if (unsaved()[key] !== text) continue;
    if (error) refusals[key] = error;
    else {
      delete refusals[key];
      setUnsaved(key, undefined);
    }
  }
  return outcome.refused.length === 0;
}

/** Call it through `queued`. The name in the focused field is saved only if typing `isOver`. */
export async function saveNames({ isOver = false } = {}) {
  const play = plays().at(-1);
  if (!play?.sheets || Object.keys(unsaved()).length === 0) return;
  const { players } = await viewOf(play);
  const isReady = (key) => unsaved()[key] !== undefined && (isOver || document.activeElement?.dataset.key !== key);
  const names = players.filter((player) => isReady(keyOf(play, player))).map((player) => naming(play, player, unsaved()[keyOf(play, player)]));
  const attempt = JSON.stringify([play, names.map(({ key, text }) => [key, text])]);
  if (attempt !== lastRefused && !(await save(play, names))) lastRefused = attempt;
  showRefusals();
}

/** Why a name of this play is not saved, if there is such a name. */
export const nameRefusal = (play, view) => view.players.map((player) => refusals[keyOf(play, player)]).find(Boolean);

export function nameField(play, player, number) {
  const key = keyOf(play, player);
  function oninput({ target }) {
    setUnsaved(key, target.value);
    delete refusals[key];
    lastRefused = null;
    showRefusals();
  }
  // Not run as a `step`: the page would then be busy, and ignore the tap that left the field.
  // If the server cannot be reached, the page says so, and tries again at each poll.
  const onblur = () => setTimeout(() => queued(saveNames).catch((error) => error.code || reportError(error)).then(poll));
  const input = h("input", {
    value: unsaved()[key] ?? player.given, placeholder: sentence(player.called), list: "players", maxlength: 60, autocomplete: "off", enterkeyhint: "done",
    "aria-label": t("Name of player {number}", { number }), "aria-invalid": String(key in refusals), "data-key": key,
    oninput, onblur, onkeydown: (event) => event.key === "Enter" && input.blur(),
  });
  return [input, h("small", { class: "refusal", role: "alert", "data-refusal": key }, refusalText(key))];
}
