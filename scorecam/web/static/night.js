// The game night: the score sheets, what needs a person, the rounds and the players.
import { call } from "./api.js";
import { folded, h, heading, list, warning } from "./dom.js";
import { startButtons } from "./games.js";
import { roundLink, roundTitle } from "./places.js";
import { players } from "./players.js";
import { playersLinkButton } from "./players-link.js";
import { queue } from "./queue.js";
import { regulations } from "./regulations.js";
import { boardLink, step } from "./router.js";
import { toggle } from "./rules.js";
import { scoreSheet } from "./standings.js";
import { stepsBar } from "./steps.js";
import { sentence, t } from "./words.js";

export { loadNight as load } from "./standings.js";
export const isWide = true;

function rounds(night) {
  const row = ({ name, title }) => h("a", { class: "line", href: roundLink(name) }, h("span", {}, roundTitle(name), h("small", {}, title)), "›");
  return [night.rounds.length > 0 && [h("h2", {}, t("Rounds")), list(night.rounds.map(row))], startButtons(night)];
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
    heading(t("Game night")),
    stepsBar(night),
    night.notices.map((notice) => warning(h("p", {}, sentence(notice)))),
    h("div", { class: "beside" }, h("div", {}, first), h("div", {}, second)),
  ];
}
