// One round: who has handed in what, and the rules that it is played by.
import { roundsBestButton } from "./advice.js";
import { Refusal, call, gameNamed } from "./api.js";
import { status } from "./breakdown.js";
import { photoButtons, photoSheetButton } from "./camera.js";
import { button, field, folded, h, heading, list, once, select } from "./dom.js";
import { forThisTab } from "./keep.js";
import { sumOf } from "./night.js";
import { awaited, isWantedAsPad, kept, receivers, sending } from "./outbox.js";
import { playerForm } from "./players.js";
import { nextLink, sameName } from "./queue.js";
import { boardLink, go, link, step } from "./router.js";
import { gameMenu, ruleWords, rulesPanel, settingControl } from "./rules.js";
import { handIn, roundTitle, tableField } from "./seats.js";
import { confirmed } from "./sheets.js";
import { stepsBar } from "./steps.js";
import { counted, t } from "./words.js";

const [ABSENT, PASS, UNTOUCHED] = ["ruling: absent\n", "pass\n", "# to be tapped in\n"];

export async function load({ name }) {
  const night = await call("GET", "night");
  const round = night.rounds.find((round) => sameName(round.name, name));
  if (!round) throw new Refusal({ code: "no-such-round" });
  return { night, round, table: forThisTab.get(`table ${round.name}`), waiting: awaited().map(({ details }) => details) };
}

async function opening(fields) {
  const board = await handIn(fields);
  return board && go(boardLink(board));
}

receivers.board = async (photo, seat) => {
  const board = await handIn({ ...seat, input: await kept(photo) });
  if (!board?.is_pad || !(await isWantedAsPad())) return board && go(boardLink(board));
  await receivers.pad(photo);
  return call("DELETE", "night/boards", { query: { file: board.file, seen: board.version } });
};

/** `seat` gives the round, table and player as they were last shown, also once the page has been left. */
function ways(seat, key, blank, others) {
  const onphoto = (file) => sending("board", seat(), [roundTitle(seat().round), seat().player].filter(Boolean).join(", "))(file);
  const typing = (label, input) => button(label, once(() => step(() => handIn({ ...seat(), input }))), { "data-key": `${label} ${key}` });
  return h("div", { class: "chips" }, [
    photoButtons(onphoto, { key }),
    blank && button(t("Tap in"), once(() => step(async () => opening({ ...seat(), input: UNTOUCHED + (await blank()) })))),
    others.map(([label, input]) => typing(label, input)),
  ]);
}

function scoreRow(score, name, detail) {
  const remarks = [detail, score.table && t("table {name}", { name: score.table })].filter(Boolean).join(", ");
  const words = h("span", {}, name, h("small", {}, remarks));
  return h("a", { class: "line", href: boardLink(score) }, words, status(score), h("b", {}, score.total ?? "–"));
}

function plannedTable({ seating }, player) {
  const name = Object.keys(seating).find((table) => seating[table].some((other) => sameName(other, player)));
  return name && t("table {name}", { name });
}

const taggedButton = (seat) =>
  photoSheetButton(t("Photo with a name tag"), t("The tag beside the board says whose it is."), (file) => sending("board", { ...seat(), player: "" }, roundTitle(seat().round))(file));

function seats({ night, round, tableNow }, game, scores, lacking) {
  const seat = (player) => h("div", { role: "group", "aria-label": player }, [
    h("div", { class: "line" }, h("span", {}, player, h("small", {}, plannedTable(round, player)))),
    ways(() => ({ round: round.name, table: tableNow(), player }), player, game && (() => game.blank), [[t("Absent"), ABSENT]]),
  ]);
  const waiting = [...lacking, ...night.players].filter((name, n, all) => all.findIndex((other) => sameName(other, name)) === n);
  const isExcused = (name) => round.excused.some((other) => sameName(other, name));
  const rows = waiting.filter((name) => !isExcused(name) && !scores.some((s) => sameName(s.player, name))).map(seat);
  return [list([...scores.map((score) => scoreRow(score, score.name)), ...rows]), h("div", { class: "buttons" }, taggedButton(() => ({ round: round.name, table: tableNow() })))];
}

/** The latest table, from which the next is tapped in. A pass shows none. */
async function tableAfter(turns, game) {
  for (const { file, part } of [...turns].reverse()) {
    const { state } = await call("GET", "night/boards", { query: { file, part } });
    if (state) return state;
  }
  return game.blank;
}

function turns({ night, round, table, waiting }, game, scores, lacking) {
  const taken = scores.filter((score) => score.turn != null && sameName(score.table, table));
  const playing = night.players.filter((name) => !scores.some((s) => s.turn == null && sameName(s.player, name)));
  const row = (score, n) => {
    const sum = sumOf(scores.slice(0, n + 1).filter((s) => s.table === score.table && sameName(s.player, score.player)));
    const isStarter = score.turn != null && !score.player && !score.unnamed;
    return scoreRow(score, isStarter ? t("Starter card") : [score.turn && `${score.turn}.`, score.name].filter(Boolean).join(" "), sum != null && t("{sum} so far", { sum }));
  };
  const last = taken.at(-1);
  const here = round.seating[table] ?? playing.filter((name) => !scores.some((s) => sameName(s.player, name) && !sameName(s.table, table)));
  const next = here[(here.findIndex((name) => sameName(name, last?.player)) + 1) % here.length];
  const menu = select(playing.map((name) => [name, name]), next, { "data-draft": `player after ${last?.turn}` });
  const seat = () => ({ round: round.name, table, player: last ? menu.value : "", turn: last ? last.turn + 1 : 0 });
  const excuse = (player) => button(t("{name} is not playing", { name: player }), () => step(() => handIn({ round: round.name, player, input: ABSENT })), { class: "plain" });
  const controls = ways(seat, "turn", () => tableAfter(taken, game), last ? [[t("Pass"), PASS]] : []);
  // The next photo would take that one's turn.
  if (waiting.some((other) => sameName(other.round, round.name) && sameName(other.table, table))) {
    return [list(scores.map(row)), h("p", {}, t("A photo of this table is waiting above. Send it again, or discard it."))];
  }
  return [
    list(scores.map(row)),
    h("h2", {}, last ? t("Next turn") : t("Starter card")),
    last && playing.length === 0 ? h("p", {}, t("Add the players first.")) : [last && field(t("Player"), menu), controls],
    last && h("div", { class: "buttons" }, taggedButton(seat)),
    lacking.map(excuse),
  ];
}

async function deleteRound({ name }, count) {
  const text = counted("{count} score that was handed in for it is set aside.", "{count} scores that were handed in for it are set aside.", count);
  if (count > 0 && !(await confirmed(t("Delete this round"), text, t("Delete")))) return;
  await step(() => call("DELETE", "night/rounds", { query: { name } }).then(() => go(link("night"), { replace: true })));
}

function pads({ night, round }) {
  const row = ({ table, file }) => {
    const remove = () => step(() => call("DELETE", "night/pads", { query: { round: round.name, table } }));
    return h("div", { class: "line" }, h("span", {}, t("Checked against a score pad"), h("small", {}, file)), button(t("Remove"), once(remove), { "data-key": file }));
  };
  return list(night.pads.filter((pad) => sameName(pad.round, round.name)).map(row));
}

export function draw(data, { seat }) {
  const { night, round } = data;
  const game = gameNamed(round.game);
  const own = night.scores.filter((score) => sameName(score.round, round.name));
  const [scores, lacking] = [own.filter((score) => score.file), own.filter((score) => !score.file && score.player).map((score) => score.player)];
  const change = (body, where) => step(() => call("PATCH", "night/rounds", { query: { name: round.name, ...where }, body }));
  const endings = game?.in_turns ? game.settings.filter((setting) => setting.example == null) : [];
  const table = data.table ?? (game?.in_turns ? scores.at(-1)?.table ?? Object.keys(round.seating)[0] : "") ?? "";
  const atTable = Object.entries(round.tables).find(([name]) => sameName(name, table))?.[1] ?? round;
  function onchange({ target }) {
    forThisTab.set(`table ${round.name}`, target.value.trim());
    if (game?.in_turns) step(() => {});
  }
  const tables = tableField(night, round.name, table, { onchange, "data-draft": null });
  const tableNow = () => tables[0].querySelector("input").value.trim();
  return [
    h("div", { class: "spread" }, h("a", { href: link("night") }, `‹ ${t("Game night")}`), h("span", {}, seat && nextLink(night, (s) => !s.file && s.round === round.name && s.name === seat))),
    heading(roundTitle(round.name), h("small", {}, game && [game.title, ruleWords(game, round.rules)].filter(Boolean).join(" · "))),
    (game?.in_turns ? turns : seats)({ ...data, table, tableNow }, game, scores, lacking),
    endings.map((setting) => settingControl(setting, atTable, (body) => change(body, { table }))),
    roundsBestButton(game, scores),
    pads(data),
    playerForm(),
    tables,
    game && rulesPanel(game, round, change, game.settings.filter((setting) => !endings.includes(setting))),
    folded(t("This is another game"), gameMenu(t("Game"), round.game ?? "", (game) => change({ game }), ...(game ? [] : [["", "–"]]))),
    h("div", { class: "buttons" }, button(t("Delete this round"), () => deleteRound(round, scores.length))),
    stepsBar(night),
  ];
}
