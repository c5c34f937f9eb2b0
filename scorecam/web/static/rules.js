// A game's variants and settings as controls, and the choice of game and edition.
import { catalogue, taught } from "./api.js";
import { field, folded, form, h, select, shown, submit, typed } from "./dom.js";
import { removeButton } from "./teach.js";
import { sentence, t } from "./words.js";

const spelling = ({ name }, value) => `${name}=${value}`;
const spellings = (rule) => (rule.meanings ?? [["on"], ["off"]]).map(([value]) => spelling(rule, value)).concat(rule.name);
const isOn = (rule, rules) => rules.includes(rule.name) || rules.includes(spelling(rule, "on"));

/** Names the chosen rules that differ from the defaults. */
export function ruleWords(game, rules) {
  const words = (rule) => {
    const meaning = rule.meanings?.slice(1).find(([value]) => rules.includes(spelling(rule, value)))?.[1];
    return rule.meanings ? meaning && `${rule.label}: ${meaning}` : isOn(rule, rules) && rule.label;
  };
  return game.rules.map(words).filter(Boolean).map(sentence).join(" · ");
}

export function toggle(label, checked, set) {
  const onchange = (event) => set(event.target.checked);
  return h("label", { class: "switch" }, h("input", { type: "checkbox", role: "switch", checked, onchange, "data-key": label }), sentence(label));
}

export const menu = (label, options, current, set) =>
  field(sentence(label), select(options, current, { onchange: (event) => set(event.target.value), "data-key": label }));

function ruleControl(rule, rules, change) {
  const others = rules.filter((spelt) => !spellings(rule).includes(spelt));
  if (!rule.meanings) return toggle(rule.label, isOn(rule, rules), (on) => change({ rules: on ? [...others, rule.name] : others }));
  const options = rule.meanings.map(([value, words]) => [spelling(rule, value), words]);
  return menu(rule.label, options, rules.find((spelt) => !others.includes(spelt)), (chosen) => change({ rules: [...others, chosen] }));
}

export function settingControl({ name, label, example }, chosen, change) {
  if (example == null) return toggle(label, chosen[name], (on) => change({ [name]: on }));
  const area = typed(name, chosen[name], { rows: 2, placeholder: `${example} …` });
  return form(change, { class: "row" }, field(sentence(label), area), submit(t("Apply")));
}

export function editionMenu(game, current, change) {
  const editions = taught.editions.filter((edition) => !game || edition.game === game.name).map(({ name }) => [name, name]);
  if (editions.length === 0 || taught.default) return null;
  const options = [["", t("Standard")], ...editions];
  return [menu(t("Edition"), options, current, (edition) => change({ edition: edition || null })), removeButton(editions, current, change)];
}

export const gameMenu = (label, current, set, ...first) => menu(label, [...first, ...catalogue.games.map((game) => [game.name, game.title])], current, set);

/** `chosen` holds the rules, the edition and the game's settings. `change` gets only what has changed. */
export function rulesPanel(game, chosen, change, settings = game.settings) {
  const controls = shown([
    game.rules.map((rule) => ruleControl(rule, chosen.rules, change)),
    settings.filter((setting) => !setting.of_cells).map((setting) => settingControl(setting, chosen, change)),
    editionMenu(game, chosen.edition, change),
  ]);
  return controls.length > 0 && folded(t("Rules"), controls);
}
