// The game night's players: adding, renaming, ordering and removing them.
import { call } from "./api.js";
import { isStaticSite } from "./connection.js";
import { button, field, form, h, list, once, submit, typed } from "./dom.js";
import { forThisPhone } from "./storage.js";
import { sameName } from "./places.js";
import { step } from "./router.js";
import { menu } from "./rules.js";
import { closeDialog, confirmed, openDialog } from "./dialogs.js";
import { t } from "./words.js";

const MOST_REGULARS = 12;

const add = ({ name }) => step(() => call("POST", "night/players", { body: { name } }));

export function playerForm() {
  return form(add, { class: "row" }, field(t("New player"), typed("name", "", { key: "new player", required: true, maxlength: 60 })), submit(t("Add")));
}

function edit(night, name) {
  async function rename({ to }) {
    const other = night.players.find((player) => sameName(player, to.trim()) && player !== name);
    const text = t("The scores of {name} then count for {other}.", { name, other });
    if (other && !(await confirmed(t("Make them one player?"), text, t("Rename")))) return false;
    return step(() => call("PATCH", "night/players", { query: { name }, body: { name: to } }).then(closeDialog));
  }
  async function remove() {
    const hasPlayed = night.scores.some((score) => score.file && sameName(score.player, name));
    const text = t("Their boards are set aside, and their turns wait for another player.");
    if (hasPlayed && !(await confirmed(t("Remove {name}", { name }), text, t("Remove")))) return;
    await step(() => call("DELETE", "night/players", { query: { name, with_scores: hasPlayed } }).then(closeDialog));
  }
  const input = typed("to", name, { key: `rename ${name}`, required: true, maxlength: 60 });
  return openDialog(name, [form(rename, { class: "row" }, field(t("Name"), input), submit(t("Rename"), "primary")), h("div", { class: "chips" }, button(t("Remove {name}", { name }), remove))]);
}

export function players(night) {
  const names = night.players;
  const earlier = (n) => () => step(() => call("PUT", "night/players", { body: { players: [...names.slice(0, n - 1), names[n], names[n - 1], ...names.slice(n + 1)] } }));
  const row = (name, n) => h("div", { class: "line" }, [
    h("span", {}, name),
    n > 0 && button("↑", earlier(n), { class: "plain", "aria-label": t("{name} plays earlier", { name }), "data-key": `earlier ${name}` }),
    button("✎", () => edit(night, name), { class: "plain", "aria-label": t("Rename or remove {name}", { name }), "data-key": `edit ${name}` }),
  ]);
  const owners = [["", "–"], ...names.map((name) => [name, name])];
  return [
    h("h2", {}, t("Players, in their order of play")),
    list(names.map(row)),
    h("div", { class: "chips" }, night.regulars.slice(0, MOST_REGULARS).map((name) => button(`+ ${name}`, once(() => add({ name }))))),
    playerForm(),
    names.length > 0 && !isStaticSite && menu(t("Who holds this phone? The others see it beside Undo."), owners, forThisPhone.get("owner"), (name) => forThisPhone.set("owner", name)),
  ];
}
