// "Learn from this".
import { post, reloadShelf, shelf } from "./api.js";
import { attempt, button, field, form, h, openSheet } from "./dom.js";
import { phrase, t } from "./words.js";

function report(edition) {
  if (edition.lacking.length > 0) {
    return h("p", {}, t("No photo shows {lacking} yet. Teach it one that does.", { lacking: phrase(edition.lacking.join(", ")) }));
  }
  const advice = edition.helps ? t("Choose this edition under Rules to use it.") : t("Teaching does not help, so the shipped model stays in use.");
  return [h("p", {}, t("Of {tested} pieces held out, {before} were read right before, and {after} now.", edition)), h("p", {}, advice)];
}

/** `photo` holds an upload as `photo`, or a game night's `file`. */
export function learnButton(entry, photo, done) {
  const submit = ({ name }) => attempt(async () => {
    const edition = await post("editions", { name, state: entry.state, ...photo });
    await reloadShelf();
    await done();
    openSheet(edition.name, report(edition));
  });
  const open = () => openSheet(t("Learn from this"), form(
    submit,
    {},
    h("p", {}, t("Check every piece first: what is shown here is taken as true.")),
    field(t("Name of your edition"), h("input", { name: "name", list: "editions", required: true, maxlength: 60 })),
    h("datalist", { id: "editions" }, shelf.editions.map(({ name }) => h("option", { value: name }))),
    h("button", { class: "primary big" }, t("Learn")),
  ));
  return button(t("Learn from this"), open);
}
