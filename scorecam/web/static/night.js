// The game night: the score sheets, what needs a person, the rounds and the players.
import { call } from "./api.js";
import { actionBar, button, field, folded, form, h, heading, list, submit, typed, warning } from "./dom.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { startButton } from "./games.js";
import { isAmong, roundLink, roundTitle, sameName } from "./places.js";
import { players } from "./players.js";
import { playersLinkButton } from "./players-link.js";
import { queue } from "./queue.js";
import { regulations } from "./regulations.js";
import { boardLink, step } from "./router.js";
import { toggle } from "./rules.js";
import { isNightOver, knownPlayers, newNightButton } from "./shelf.js";
import { loadNight, scoreSheet } from "./standings.js";
import { stepsBar } from "./steps.js";
import { sentence, t } from "./words.js";

export const isWide = true;

export async function load() {
  const night = await loadNight();
  const regulars = (await knownPlayers(night)).names.filter((name) => !isAmong(name, night.players));
  return { ...night, regulars, isOver: await isNightOver() };
}

function title(night) {
  const save = ({ name }) => step(() => call("PATCH", "night", { body: { name } }).then(closeDialog));
  const rename = () => openDialog(t("Name this night"), form(save, {}, field(t("Name"), typed("name", night.title, { key: "night name", maxlength: 60 })), submit(t("Save"), "primary big")));
  return h("div", { class: "spread" }, heading(night.title || t("Game night")), button("✎", rename, { class: "plain", "aria-label": t("Name this night") }));
}

/** The main action is to go on with a round that still lacks something, or else to start the next. */
function actions(night) {
  const last = night.rounds.at(-1);
  const isOpen = last && [...night.scores, ...night.unfinished].some((score) => sameName(score.round, last.name) && score.status !== "ok");
  const goOn = isOpen && h("a", { class: `button ${night.isOver ? "" : "primary"}`, href: roundLink(last.name) }, t("Go on playing"));
  if (night.isOver) return actionBar(goOn || startButton(night), newNightButton({ class: "primary" }));
  return actionBar(startButton(night, { class: !goOn && "primary" }), goOn);
}

function rounds(night) {
  const row = ({ name, title }) => h("a", { class: "line", href: roundLink(name) }, h("span", {}, roundTitle(name), h("small", {}, title)), "›");
  return night.rounds.length > 0 && [h("h2", {}, t("Rounds")), list(night.rounds.map(row))];
}

function advice(night) {
  const control = (key, label) => toggle(label, night[key], (on) => step(() => call("PATCH", "night", { body: { [key]: on } })));
  return folded(t("Hints and shares"), control("hints", t("players may ask for hints")), control("best", t("show each player's share of the best")));
}

export function draw(night) {
  const sheets = night.standings.filter(({ places }) => places.length > 0).map((standings) => scoreSheet(night, standings));
  const aside = night.aside.map((board) => h("a", { class: "line", href: boardLink(board) }, h("span", {}, board.name), "›"));
  const open = queue(night);
  const isSettingUp = sheets.length === 0 && (night.rounds.length === 0 || !open);
  // On a phone the second column follows the first.
  const first = [sheets.length > 0 ? sheets : open, isSettingUp && players(night)];
  const second = [
    sheets.length > 0 && [open, playersLinkButton()],
    rounds(night),
    regulations(night),
    !isSettingUp && players(night),
    advice(night),
    aside.length > 0 && folded(t("Set aside"), aside),
  ];
  return [
    title(night),
    stepsBar(night),
    night.notices.map((notice) => warning(h("p", {}, sentence(notice)))),
    h("div", { class: "beside" }, h("div", {}, first), h("div", {}, second)),
    actions(night),
  ];
}
