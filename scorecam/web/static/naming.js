// Assigns a photo to a player with one tap or key, and moves on to the next photo without one.
import { button, h, isBusy, once } from "./dom.js";
import { isAmong, roundNamed, sameName } from "./places.js";
import { boardLink, go, link, step } from "./router.js";
import { t } from "./words.js";

const KEYS = "123456789abcdefghijklmnopqrstuvwxyz";

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches?.("input, select, textarea") || document.querySelector("dialog");
  if (isTyping || isBusy() || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  document.querySelector(`main [aria-keyshortcuts="${CSS.escape(event.key)}"]`)?.click();
});

/** A button for each player without a board in this round. A player keeps the same key from photo to photo, if there are enough keys. */
export function quickNames(night, board, name) {
  const here = night.scores.filter((score) => score.file && sameName(score.round, board.round));
  const round = roundNamed(night, board.round);
  const playing = (round?.is_seated && round.seating[board.table]) || night.players.filter((player) => !isAmong(player, round?.excused ?? []));
  const free = playing.filter((player) => board.turn != null || !here.some((score) => sameName(score.player, player)));
  const others = night.scores.filter((score) => score.unnamed && !(score.file === board.file && score.part === board.part));
  const next = others.find((score) => sameName(score.round, board.round)) ?? others[0];
  const offer = (player) => {
    const key = KEYS[(night.players.length <= KEYS.length ? night.players : free).indexOf(player)];
    const give = () => step(() => name(player).then(() => go(next ? boardLink(next) : link("night"))));
    return button([key && h("kbd", { "aria-hidden": "true" }, key), player], once(give), { "aria-keyshortcuts": key });
  };
  return board.round !== "" && free.length > 0 && [h("h2", {}, t("Whose is this?")), h("div", { class: "chips" }, free.map(offer))];
}
