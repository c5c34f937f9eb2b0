// A score pad: its photo with the numbers drawn over it, and what they add up to.
import { call, catalogue, post } from "./api.js";
import { photoButtons, photoSheetButton } from "./camera.js";
import { isStarting } from "./connection.js";
import { button, field, folded, form, h, heading, list, once, select, submit, typed, warning } from "./dom.js";
import { dropUnused, forThisPhone } from "./keep.js";
import { kept, receivers, sending } from "./outbox.js";
import { closeUp, padFigure, padTable } from "./pad-figure.js";
import { roundLink, sameName } from "./queue.js";
import { go, link, step } from "./router.js";
import { roundTitle } from "./seats.js";
import { choose, closeSheet, openSheet } from "./sheets.js";
import { sentence, t } from "./words.js";

const MOST_UNDONE = 60;

/** Each has a `photo`'s id and its corrections. The last is the one that is shown. */
const states = () => forThisPhone.get("pads") ?? [];
const keys = new Map();
let latest = {};

async function store(wanted) {
  const before = states().map(({ photo }) => photo);
  forThisPhone.set("pads", wanted.slice(-MOST_UNDONE));
  await dropUnused(before);
}

/** A server that was started again has forgotten the photo. */
async function added({ photo, ...body }, again = true) {
  if (!keys.has(photo)) keys.set(photo, (await post("pad/photos", { photo: await kept(photo) })).key);
  return call("POST", "pad/view", { query: { key: keys.get(photo) }, body }).catch((error) => {
    if (error.code !== "forgotten-photo" || !again) throw error;
    keys.clear();
    return added({ photo, ...body }, false);
  });
}

async function viewOf(state) {
  const key = JSON.stringify(state);
  if (latest.key !== key) latest = { key, view: await added(state) };
  return latest.view;
}

/** Keeps the change only if the server takes it. */
async function change(changes) {
  const wanted = { ...states().at(-1), ...changes };
  await viewOf(wanted);
  await store([...states(), wanted]);
}

receivers.pad = async (photo) => {
  await change({ photo, fixes: [], names: [], sums: null });
  await go(link("pad"));
  scrollTo(0, 0);
};

export async function load() {
  if (isStarting() && states().length === 0) return {};
  const night = await call("GET", "night").catch((error) => {
    if (!["no-server", "no-token"].includes(error.code)) return { rounds: [] };
    latest = {};
    throw error;
  });
  const now = states().at(-1);
  const outcome = now && (await viewOf(now).then((view) => ({ view }), (error) => {
    if (error.code !== "lost-photo") throw error;
    return { failure: error.message };
  }));
  return { night, now, canUndo: states().length > 1, ...outcome };
}

function edit({ view, now }, name) {
  const cell = view.pad.cells.find(({ cell }) => cell === name);
  const doubt = view.pad.doubts.find(({ cell }) => cell === name);
  const save = async (text) => (await step(() => change({ fixes: [...now.fixes, `${name}=${text}`] }))) && closeSheet().then(() => true);
  const offers = doubt ? [doubt.read, ...doubt.alternatives.map(({ piece }) => piece)].filter((text) => /\d/.test(text)) : [];
  const input = typed("number", cell?.value ?? "", { key: `number ${name} ${now.fixes.length}`, inputmode: "numeric", required: true, onfocus: () => input.select() });
  // A phone's keypad for numbers may lack the minus.
  const negate = () => (input.value = input.value.startsWith("-") ? input.value.slice(1) : `-${input.value}`);
  return openSheet(name, [
    cell?.outline.length > 0 && closeUp(view.picture, view.outlines[name], t("close-up")),
    h("div", { class: "chips" }, offers.map((text) => button(text, () => save(text), { class: "primary" }))),
    form(({ number }) => save(number), { class: "row" }, field(t("Number"), input), button("±", negate, { "aria-label": t("Change the sign") }), submit(t("Save"), "primary")),
    h("div", { class: "chips" }, button(t("A stroke"), () => save("-")), button(t("Nothing is there"), () => save(""))),
  ]);
}

function players({ view, now, night }) {
  const rename = (n) => ({ target }) => step(() => change({ names: view.players.map((_, k) => (k === n ? target.value.trim() : now.names[k] ?? "")) }));
  const row = ({ total, status }, n) => {
    const { called, verdict, heading: written } = view.players[n];
    const label = t("Name of player {number}", { number: n + 1 });
    const name = typed(`name ${n}`, now.names[n] ?? "", { placeholder: called, "aria-label": label, list: "players", maxlength: 60, "data-draft": null, onchange: rename(n) });
    return h("div", { class: "line player" }, [
      written.length > 0 && closeUp(view.picture, written, t("the name as it is written"), "heading"),
      h("span", {}, name, h("small", {}, verdict)),
      h("b", {}, total ?? "–", status !== "ok" && "?"),
    ]);
  };
  return [list(view.pad.columns.map(row)), h("datalist", { id: "players" }, (night.players ?? []).map((value) => h("option", { value })))];
}

async function checkAgainst({ night, now }) {
  const tablesOf = (round) => [...new Set(["", ...night.scores.filter((score) => sameName(score.round, round)).map(({ table }) => table)])];
  const places = [...night.rounds].reverse().flatMap(({ name }) => tablesOf(name).map((table) => ({ round: name, table })));
  const has = ({ round, table }) => night.pads.some((pad) => sameName(pad.round, round) && sameName(pad.table, table));
  const offer = (place) => [place, [roundTitle(place.round), place.table && t("table {name}", { name: place.table })].filter(Boolean).join(", "), has(place) && t("It takes the place of the earlier pad.")];
  const place = await choose(t("Check against the game night"), t("Each score on the pad becomes a claim about that round."), places.map(offer));
  if (!place) return;
  await step(async () => {
    await post("night/pads", { ...place, photo: await kept(now.photo), fix: now.fixes, name: now.names, sums: now.sums });
    await go(roundLink(place.round));
  });
}

function settings({ now, view }) {
  const menu = (key, options) => select(options, now[key] ?? "", { "data-key": key, onchange: ({ target }) => step(() => change({ [key]: target.value || null })) });
  const sums = field(t("Sums"), menu("sums", [["", t("as they seem to be")], ["last", t("the last row is the sum")], ["none", t("there are none")], ["running", t("all are running totals")]]));
  const game = field(t("Game"), menu("game", [["", t("any game")], ...catalogue.games.map(({ name, title }) => [name, title])]));
  const isAsked = view.pad.problems.some(({ code }) => code === "unclear-sums");
  return [isAsked && sums, folded(t("How it counts"), game, !isAsked && sums)];
}

export function draw(data) {
  const { view, night, failure } = data;
  if (!view) {
    return [
      h("div", { class: "welcome" }, heading(t("Score pad")), h("p", { class: "quiet" }, t("Photograph the handwritten scores from above, with all of them in the picture."))),
      failure && warning(h("p", {}, sentence(failure))),
      h("div", { class: "stack" }, photoButtons(sending("pad"), { kind: "primary big", ofABoard: false })),
    ];
  }
  const tap = (cell) => edit(data, cell);
  return [
    h("div", { class: "spread" }, heading(view.winner ?? t("Score pad")), h("span", { class: `status ${view.pad.status}` }, view.pad.status === "ok" ? t("ok") : t("check"))),
    padFigure(view, tap),
    h("small", {}, t("Tap a number to correct it.")),
    list(view.questions.map((question) => h("div", { class: "line" }, sentence(question))), "warning"),
    players(data),
    folded(t("All numbers"), padTable(view, tap)),
    settings(data),
    h("div", { class: "buttons" }, [
      night.rounds.length > 0 && button(t("Check against the game night"), () => checkAgainst(data), { class: "primary" }),
      photoSheetButton(t("New photo"), t("It takes the place of this pad, and Undo brings that back."), sending("pad"), { ofABoard: false }),
      data.canUndo && button(`↶ ${t("Undo")}`, once(() => step(() => store(states().slice(0, -1))))),
    ]),
  ];
}
