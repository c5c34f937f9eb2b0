// The buttons that teach scorecam an edition from a corrected photo, and that remove a taught edition.
import { call, loadEditions, post, taught } from "./api.js";
import { isStaticSite } from "./connection.js";
import { button, datalist, field, form, h, submit, typed } from "./dom.js";
import { step } from "./router.js";
import { choose, openDialog } from "./dialogs.js";
import { t } from "./words.js";

function report(edition, isOn) {
  if (edition.lacking.length > 0) {
    return h("p", {}, t("No photo shows {lacking} yet. Teach it one that does.", { lacking: edition.lacking.join(", ") }));
  }
  const use = isOn ? t("Your photos are now read with this edition. You can change that under Rules.") : t("Choose this edition under Rules to use it.");
  const advice = edition.helps ? use : t("Teaching does not help here, so nothing was kept.");
  const figures = t("Of {tested} pieces held out, {before} were read right and without a doubt before, and {after} now.", edition);
  return [h("p", {}, figures), h("p", {}, advice)];
}

/** `source` resolves to an upload as `photo`, or to a game night's `file`. `switchOn` gets the name of an edition that helps. The site cannot teach. */
export function learnWay(state, source, switchOn) {
  const learn = ({ name }) => step(async () => {
    const edition = await post("editions", { name, state, only_if_helpful: true, ...(await source()) });
    await loadEditions();
    // A server that was started with an edition reads everything with that one.
    const isOn = edition.helps && edition.lacking.length === 0 && !taught.default && Boolean(switchOn);
    if (isOn) await switchOn(edition.name);
    await openDialog(edition.name, report(edition, isOn));
  }, t("Learning, which can take a minute"));
  const open = () => openDialog(t("Learn from this"), form(
    learn,
    {},
    h("p", {}, t("Check every piece first: what is shown here is taken as true.")),
    field(t("Name of your edition"), typed("name", "", { key: "edition", list: "editions", required: true, maxlength: 60 })),
    datalist("editions", taught.editions.map(({ name }) => name)),
    submit(t("Learn"), "primary big"),
  ));
  return !isStaticSite && { words: t("Learn from this"), afterwards: open };
}

/** If the removed edition is the `current` one, `change` deselects it. */
export function removeButton(editions, current, change) {
  async function remove() {
    const choices = editions.map(([name]) => [name, t("Remove {name}", { name })]);
    const name = await choose(t("Remove an edition"), t("What it was taught is deleted for good."), choices);
    if (!name || (name === current && !(await change({ edition: null })))) return;
    await step(async () => Object.assign(taught, await call("DELETE", "editions", { query: { name } })));
  }
  return button(t("Remove an edition"), remove, { class: "plain" });
}
