// The page "This phone", which lists, exports, imports and deletes the stored game nights.
import { Refusal, call, checkSize } from "./api.js";
import { megabytes, showBars } from "./bars.js";
import { ask, withMessage, asRequest } from "./connection.js";
import { button, h, heading, isBusy, list, once, warning } from "./dom.js";
import * as nights from "./nights.js";
import { startServiceWorker, reloadWithNewRelease } from "./offline.js";
import { unsentForNight } from "./outbox.js";
import { go, link, step } from "./router.js";
import { forThisTab } from "./storage.js";
import { confirmed } from "./dialogs.js";
import { counted, language, t } from "./words.js";

const MOST_MEGABYTES = 500;
const MOST_NAMES = 6;
const MINUTE = 60_000;

const withRefusals = (work) => work.catch((error) => Promise.reject(new Refusal(withMessage(error))));

export async function load() {
  const stored = await withRefusals(nights.all());
  const shown = forThisTab.get("night") ?? stored[0]?.id;
  return { current: stored.find(({ id }) => id === shown), others: stored.filter(({ id }) => id !== shown), cutOff: forThisTab.get("importing") };
}

async function bodyOf({ result, failure }) {
  if (failure) throw new Refusal(withMessage(failure));
  if (result.status >= 400) throw new Refusal(JSON.parse(await result.body.text()).error);
  return result.body;
}

async function save(night) {
  const zip = await bodyOf(await ask("call", { ...asRequest(`night/archive?language=${language}`), night: night.id }));
  const href = URL.createObjectURL(zip.slice(0, zip.size, "application/zip"));
  h("a", { href, download: `game-night-${new Date(night.changed).toLocaleDateString("sv")}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10 * MINUTE);
}

/** Labels the current night before another is opened. Refuses while a photo is unsent, which would be forgotten there. */
async function labelBeforeLeaving() {
  if (unsentForNight().length > 0) throw new Refusal({ code: "in-use", message: t("a photo is waiting for this game night; send it again or discard it first") });
  const night = await call("GET", "night").catch(() => null);
  if (night) await nights.label(forThisTab.get("night"), { players: night.players, rounds: night.rounds.length }).catch(() => {});
}

async function importNight(file) {
  checkSize(file, MOST_MEGABYTES);
  await labelBeforeLeaving();
  forThisTab.set("importing", file.name);
  const upload = asRequest(`night/archive?language=${language}`, { method: "POST", body: file });
  const answer = await ask("importNight", upload, asRequest(`night/archive/check?language=${language}`));
  forThisTab.set("importing", null);
  await bodyOf(answer);
  forThisTab.set("night", answer.result.night);
  await go(link("night"));
}

const chooser = h("input", { type: "file", accept: ".zip,application/zip", hidden: true, onchange() {
  const [file] = chooser.files;
  chooser.value = "";
  if (file) step(() => importNight(file), t("Reading the game night"));
} });

/** `chosen` resolves to the night that this tab is to show. */
const switching = (chosen) => once(() => step(async () => {
  await labelBeforeLeaving();
  forThisTab.set("night", (await withRefusals(chosen())).id);
  await call("GET", "night");
  await go(link("night"));
}));

const exportButton = (night, attributes) => button(t("Export"), once(() => step(() => save(night))), attributes);

const dateOf = ({ changed }) => new Date(changed).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
const titleOf = (night) => [dateOf(night), night.about?.players.slice(0, MOST_NAMES).join(", ")].filter(Boolean).join(" · ");
const sizeWords = ({ about, size }) => [about && counted("{count} round", "{count} rounds", about.rounds), `${megabytes(Math.max(size, 1e5))} MB`].filter(Boolean).join(", ");

function earlier(night) {
  async function remove() {
    const text = [h("b", {}, titleOf(night)), h("br"), t("Its photos and scores are deleted from this phone for good.")];
    if (await confirmed(t("Delete this game night?"), text, t("Delete"))) await step(() => withRefusals(nights.remove(night.id)));
  }
  return [
    h("div", { class: "line" }, h("span", {}, titleOf(night), h("small", {}, sizeWords(night)))),
    h("div", { class: "chips" }, [
      // With the storage full, the night opens all the same, but only in this tab.
      button(t("Open"), switching(() => nights.open(night.id).catch(() => {}).then(() => night)), { "data-key": `open ${night.id}` }),
      exportButton(night, { "data-key": `export ${night.id}` }),
      button(t("Delete"), remove, { "data-key": `delete ${night.id}` }),
    ]),
  ];
}

const cutOffWarning = (name) => warning(
  h("p", {}, t("The import of {name} was cut off. Import it again.", { name })),
  h("div", { class: "chips" }, button(t("Close"), () => step(() => forThisTab.set("importing", null)))),
);

export function draw({ current, others, cutOff }) {
  const kept = others.filter(({ size }) => size > 0);
  return [
    heading(t("This phone")),
    cutOff && cutOffWarning(cutOff),
    h("p", {}, t("All is scored and stored here. No photo leaves this phone unless you export it.")),
    h("h2", {}, t("Game night")),
    h("p", { class: "quiet" }, t("An export is a ZIP file of its folder, which scorecam on a computer reads too. Importing or starting a night keeps the present one below.")),
    h("div", { class: "buttons" }, [
      current?.size > 0 && exportButton(current, { class: "primary" }),
      button(t("Import"), () => isBusy() || chooser.click()),
      current?.size > 0 && button(t("Start a new night"), switching(nights.begin)),
    ]),
    kept.length > 0 && [h("h2", {}, t("Earlier game nights")), list(kept.map(earlier))],
    h("h2", {}, t("What needs a computer")),
    h("p", { class: "quiet" }, t("Several phones at one game night, teaching an edition, printing name tags, spreadsheets, and PDF or TIFF files.")),
    h("p", {}, h("a", { href: new URL("licences.txt", import.meta.url), target: "_blank" }, t("Licences"))),
  ];
}

document.body.append(chooser);
showBars();
startServiceWorker();
reloadWithNewRelease(() => !isBusy() && !document.querySelector("dialog"));
