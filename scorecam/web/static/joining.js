// Takes a score from the first page into a round of the game night.
import { call, post } from "./api.js";
import { attempt, button, field, form, h, openSheet } from "./dom.js";
import { boardLink, go } from "./router.js";
import { t } from "./words.js";

export function playerField(night, value) {
  return [
    field(t("Player"), h("input", { name: "player", list: "players", required: true, maxlength: 60, autocomplete: "off", value })),
    h("datalist", { id: "players" }, night.players.map((name) => h("option", { value: name }))),
  ];
}

async function newRound(game, { rules, last, called, symbols, edition }) {
  const { started } = await call("POST", "night/rounds", { body: { game: game.name } });
  await call("PATCH", "night/rounds", { query: { name: started }, body: { rules, last, called, symbols, edition } });
  return started;
}

/** `photos` is "as-seen", "corrected", or false where the state alone stands for the board. */
async function join(game, entry, sitting, photos, { player, round }) {
  const state = entry.state.replace(/^name:.*\n/m, "");
  const [input, ...further] = photos ? sitting.photos.map(({ file }) => file) : [state];
  const board = await post("night/boards", { input, player, round: round || (await newRound(game, sitting)) });
  const query = { file: board.file };
  for (const photo of further) await post("night/photos", { photo, further: true }, query);
  if (photos === "corrected") await call("PATCH", "night/boards", { query, body: { state } });
  if (entry.claim) await call("PATCH", "night/boards", { query, body: { claimed: entry.claim.claimed } });
  go(boardLink(board));
}

export function joinButton(game, entry, sitting, photos) {
  const open = () => attempt(async () => {
    const night = await call("GET", "night");
    const rounds = night.rounds.filter((round) => round.game === game.name).reverse();
    const options = [...rounds.map(({ name }) => [name, t("Round {name}", { name })]), ["", t("New round")]];
    const menu = h("select", { name: "round" }, options.map(([value, words]) => h("option", { value }, words)));
    const submit = (values) => attempt(() => join(game, entry, sitting, photos, values));
    openSheet(t("Add to the game night"), form(submit, {}, playerField(night), field(t("Round"), menu), h("button", { class: "primary big" }, t("Add"))));
  });
  return button(t("Add to the game night"), open);
}
