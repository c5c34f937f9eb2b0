// A game's variants as switches, and the choice of edition.
import { shelf } from "./api.js";
import { field, folded, h } from "./dom.js";
import { t } from "./words.js";

const labels = () => ({
  "sun-rays": t("Sun rays"),
  "moon-rays": t("Moon rays"),
  "best-sun-ray": t("Best sun ray"),
  "best-moon-ray": t("Best moon ray"),
  adjacent: t("Each tile touches an earlier one"),
  "sun-moon-adjacent": t("A second sun or moon in a row touches an earlier tile"),
  ray: t("A ray is"),
  "ray=run": t("any unbroken run"),
  "ray=row": t("a whole row"),
  rays: t("Rays that count"),
  "rays=one": t("the longest"),
  "rays=each": t("one sun and one moon"),
  scrapyard: t("The Scrapyard counts"),
  "scrapyard=best": t("its best"),
  "scrapyard=sum": t("everything"),
  "scrapyard=none": t("not at all"),
  "scrapyard-pass": t("The Scrapyard must reach"),
  "orchid-ray": t("The Orchid scores a ray"),
  wilds: t("A wild stands for"),
  "wilds=any": t("any card"),
  "wilds=unplayed": t("a card that is not on the table"),
  scoring: t("Points"),
  "scoring=on": t("are counted"),
  "scoring=off": t("are not counted"),
  deck: t("Deck"),
  "deck=thirteen": "13",
  "deck=poison": "Poison",
});

function toggle(label, checked, set) {
  const onchange = (event) => set(event.target.checked);
  return h("label", { class: "switch" }, h("input", { type: "checkbox", role: "switch", checked, onchange, "data-key": label }), label);
}

function menu(label, options, current, set) {
  const option = ([value, words]) => h("option", { value, selected: value === current }, words);
  return field(label, h("select", { onchange: (event) => set(event.target.value), "data-key": label }, options.map(option)));
}

function rule(name, values, rules, change) {
  const [words, others] = [labels(), rules.filter((rule) => rule.split("=")[0] !== name)];
  const current = rules.find((rule) => !others.includes(rule));
  if (values[0] === "off") {
    const isOn = Boolean(current) && !current.endsWith("=off");
    return toggle(words[name] ?? name, isOn, (on) => change({ rules: on ? [...others, name] : others }));
  }
  const options = values.map((value) => [`${name}=${value}`, words[`${name}=${value}`] ?? value]);
  return menu(words[name] ?? name, options, current, (chosen) => change({ rules: [...others, chosen] }));
}

/** `chosen` holds rules, last, called, symbols and edition. `change` gets those that differ. */
export function rulesPanel(game, chosen, change) {
  const typed = (key, label, placeholder) => game.flags.includes(key) &&
    field(label, h("textarea", { rows: 2, placeholder, onchange: (event) => change({ [key]: event.target.value }) }, chosen[key]));
  const editions = shelf.editions.filter((edition) => edition.game === game.name).map(({ name }) => [name, name]);
  return folded(
    t("Rules"),
    game.flags.includes("last") && toggle(t("The final turn ended the game"), chosen.last, (last) => change({ last })),
    Object.entries(game.rules).map(([name, values]) => rule(name, values, chosen.rules, change)),
    typed("called", t("Tiles in the order called"), "968 568 528 …"),
    typed("symbols", t("Suns and moons of this set"), "sun: 163 168 …\nmoon: 123 124 …"),
    editions.length > 0 && editionMenu(editions, chosen.edition, change),
  );
}

export const editionMenu = (editions, current, change) =>
  !shelf.default && menu(t("Edition"), [["", t("Standard")], ...editions], current, (edition) => change({ edition: edition || null }));
