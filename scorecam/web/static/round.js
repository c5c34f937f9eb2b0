// One round: who has handed in what, and the rules that it is played by.
import { Refusal, call, gameNamed, post } from "./api.js";
import { status } from "./breakdown.js";
import { button, field, h, heading, list, photoButton } from "./dom.js";
import { playerForm, roundTitle, sameName, sumOf, undoBar } from "./night.js";
import { boardLink, go, link, step } from "./router.js";
import { rulesPanel } from "./rules.js";
import { t } from "./words.js";

export async function load({ name }) {
  const night = await call("GET", "night");
  const round = night.rounds.find((round) => sameName(round.name, name));
  if (!round) throw new Refusal({ code: "no-such-round", message: "that round is no longer there" });
  return { night, round };
}

/** `input` may be a function that fetches it. */
const handIn = (round, player, input, { stay = false, table = "" } = {}) => step(async () => {
  const board = await post("night/boards", { round: round.name, table, player, input: input instanceof Function ? await input() : input });
  if (!stay) go(boardLink(board));
});

function scoreRow(score, name, detail) {
  const remarks = [detail, score.table && t("table {name}", { name: score.table })].filter(Boolean).join(", ");
  const words = h("span", {}, name, h("small", {}, remarks));
  return h("a", { class: "line", href: boardLink(score) }, words, status(score), h("b", {}, score.total ?? "–"));
}

const photoButtons = (onphoto) => photoButton(t("Photo"), onphoto, { class: "primary" });

function seats(night, round, game, scores) {
  const waiting = night.players.filter((name) => !scores.some((score) => sameName(score.player, name)));
  const seat = (name) => h("div", { role: "group", "aria-label": name }, h("div", { class: "line" }, name), h("div", { class: "chips" }, [
    photoButtons((photo) => handIn(round, name, photo)),
    game && button(t("Tap in"), () => handIn(round, name, game.blank)),
    button(t("Absent"), () => handIn(round, name, "ruling: absent\n", { stay: true })),
  ]));
  return list([...scores.map((score) => scoreRow(score, score.name)), ...waiting.map(seat)]);
}

/** The latest table, from which the next is tapped in. A pass shows none. */
async function tableAfter(turns, game) {
  for (const { file, part } of turns.toReversed()) {
    const { entry } = await call("GET", "night/boards", { query: { file, part } });
    if (entry.pieces.length > 0) return entry.state.replace(/^(name|ruling):.*\n/gm, "");
  }
  return game.blank;
}

function turns(night, round, game, scores) {
  const taken = scores.filter((score) => score.ruling !== "absent" || /\/\d/.test(score.file));
  const playing = night.players.filter((name) => !scores.some((s) => !taken.includes(s) && sameName(s.player, name)));
  const row = (score, n) => {
    const sum = sumOf(scores.slice(0, n + 1).filter((s) => s.table === score.table && sameName(s.player, score.player)));
    const isStarter = !score.player && !score.unnamed;
    return scoreRow(score, isStarter ? t("Starter card") : score.name, sum != null && t("{sum} so far", { sum }));
  };
  const { player, table = "" } = taken.at(-1) ?? {};
  const next = playing[(playing.findIndex((name) => sameName(name, player)) + 1) % playing.length];
  const menu = h("select", {}, playing.map((name) => h("option", { value: name, selected: name === next }, name)));
  const begun = taken.length > 0;
  const controls = h("div", { class: "chips" }, [
    photoButtons((photo) => handIn(round, menu.value, photo, { table })),
    button(t("Tap in"), () => handIn(round, menu.value, () => tableAfter(taken, game), { table })),
    begun && button(t("Pass"), () => handIn(round, menu.value, "pass\n", { stay: true, table })),
  ]);
  return [list(scores.map(row)), h("h2", {}, begun ? t("Next turn") : t("Starter card")), begun && field(t("Player"), menu), controls];
}

export function draw({ night, round }) {
  const game = gameNamed(round.game);
  const scores = night.scores.filter((score) => score.file && sameName(score.round, round.name));
  const change = (body) => step(() => call("PATCH", "night/rounds", { query: { name: round.name }, body }));
  return [
    h("a", { href: link("night") }, `‹ ${t("Game night")}`),
    heading(roundTitle(round.name), h("small", {}, game?.title)),
    (game?.in_turns ? turns : seats)(night, round, game, scores),
    playerForm(),
    game && rulesPanel(game, round, change),
    undoBar(night),
  ];
}
