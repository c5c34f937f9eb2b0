// The nights on this phone, for History: opening, starting and deleting them. It replaces the server's shelf.js.
import { Refusal, call } from "./api.js";
import { cutOffImport, exportNight, forgetImport, importNight, isDueForExport, isInSafariOnIos, settleReminder } from "./archives.js";
import { megabytes, showBars } from "./bars.js";
import { withMessage } from "./connection.js";
import { button, h, isBusy, once, warning } from "./dom.js";
import * as nights from "./nights.js";
import { startServiceWorker, reloadWithNewRelease } from "./offline.js";
import { unsentForNight } from "./outbox.js";
import { distinct } from "./places.js";
import { go, link, step } from "./router.js";
import { forgetSavedIn } from "./saved.js";
import { forThisTab, shownNight } from "./storage.js";
import { asKnown, upToDate } from "./summaries.js";
import { choose, confirmed } from "./dialogs.js";
import { withoutBusyIndicator } from "./feedback.js";
import { dayWords, t } from "./words.js";

/** So long after its latest round began, a night is over. */
const OVER_MILLISECONDS = 10 * 3_600_000;
const REMEMBERED_NIGHTS = 10;

const withRefusals = (work) => work.catch((error) => Promise.reject(new Refusal(withMessage(error))));
const currentOf = (rows) => shownNight.get() ?? rows[0]?.id;

/** A night without a round goes by its last change. */
const lastPlayed = ({ latest, changed }) => new Date(latest || changed).getTime();
const isOver = (night) => Date.now() - lastPlayed(night) > OVER_MILLISECONDS;

export const nightNote = (night) => [
  night.isCurrent && (isOver(night) ? t("open now") : t("Tonight")),
  night.isUnreadable ? t("it cannot be read now") : night.isUnread ? t("it is being read") : `${megabytes(Math.max(night.size, 1e5))} MB`,
];

export async function loadShelf() {
  const rows = await withRefusals(nights.all());
  const all = await upToDate(rows, currentOf(rows));
  const current = all.find(({ isCurrent }) => isCurrent);
  const latest = all.find(({ plays }) => plays.length > 0);
  return { nights: all, due: latest && isDueForExport(latest) && latest, isBegun: Boolean(current), cutOff: cutOffImport() };
}

export async function knownPlayers(night) {
  const earlier = asKnown(await nights.all().catch(() => [])).slice(0, REMEMBERED_NIGHTS);
  const last = earlier.find(({ plays }) => plays.length > 0)?.plays.at(-1);
  const count = last?.finishers.length ?? night.players.length;
  return { names: distinct([...night.players, ...earlier.flatMap(({ players }) => players)]), lastCount: count > 1 ? count : null };
}

/** Refuses while a photo is unsent, which would be forgotten in another night. */
function checkNothingWaits() {
  if (unsentForNight().length > 0) throw new Refusal({ code: "in-use", message: t("a photo is waiting for this game night; send it again or discard it first") });
}

/** The night that is left is read first, so that its players' names are known in the next. */
async function leaveNight() {
  checkNothingWaits();
  await loadShelf().catch(() => {});
}

async function beginNight() {
  await leaveNight();
  shownNight.set((await withRefusals(nights.begin())).id);
}

/** With the storage full, the night opens all the same, but only in this tab. */
async function switchTo({ id }) {
  await nights.open(id).catch(() => {});
  shownNight.set(id);
}

export async function openNight(night) {
  if (!night.isCurrent) await leaveNight().then(() => switchTo(night));
  forThisTab.set("opened night", night.id);
}

export async function isNightOver() {
  const rows = await nights.all().catch(() => []);
  return asKnown(rows, currentOf(rows)).some((night) => night.isCurrent && isOver(night));
}

function askWhichNight(over) {
  const earlier = ["earlier", t("The night of {day}", { day: dayWords(lastPlayed(over)) }), over.name];
  return choose(t("Which game night?"), null, [["tonight", t("Tonight")], earlier]);
}

/**
 * Leaves a night that is over for this evening's or a new one, but asks first if it was opened on purpose.
 * Resolves to the time of a new play, which in an earlier night is just after its latest, or to null on Cancel.
 */
export async function openTonight() {
  const { nights: all } = await loadShelf();
  const over = all.find((night) => night.isCurrent && isOver(night));
  if (!over) return Date.now();
  const chosen = forThisTab.get("opened night") === over.id ? await withoutBusyIndicator(() => askWhichNight(over)) : "tonight";
  if (chosen !== "tonight") return chosen && lastPlayed(over) + 1000 + (Date.now() % 1000);
  checkNothingWaits();
  await switchTo(all.find((night) => !night.isUnread && !isOver(night)) ?? (await withRefusals(nights.begin())));
  return Date.now();
}

const thenTonight = (work) => step(async () => {
  await work();
  await call("GET", "night");
  await go(link("night"));
});

export const newNightButton = (attributes) => button(t("Start a new night"), once(() => thenTonight(beginNight)), attributes);
const exportButton = (night, key) => button(t("Export"), once(() => step(() => exportNight(night))), { "data-key": `${key} ${night.id}` });

export function nightButtons(night, title) {
  async function remove() {
    const text = [h("b", {}, title), h("br"), t("Its photos and scores are deleted from this phone for good.")];
    if (!(await confirmed(t("Delete this game night?"), text, t("Delete")))) return;
    await step(async () => {
      if (night.isCurrent) checkNothingWaits();
      await withRefusals(nights.remove(night.id));
      forgetSavedIn(night.id);
      if (night.isCurrent) await beginNight();
    });
  }
  return [
    button(t("Open"), once(() => thenTonight(() => openNight(night))), { "data-key": `open ${night.id}` }),
    exportButton(night, "export"),
    button(t("Delete"), remove, { "data-key": `delete ${night.id}` }),
  ];
}

const exportReminder = (night) => warning(
  h("p", {}, h("b", {}, t("Keep a copy of this night.")), " ", isInSafariOnIos()
    ? t("Safari clears a site after seven days without a visit. The app on the home screen is not cleared, but it starts empty: import the copy there.")
    : t("This browser has not promised to keep it.")),
  h("div", { class: "chips" }, exportButton(night, "keep"), button(t("Not now"), () => step(() => settleReminder(night)))),
);

const cutOffWarning = (name) => warning(
  h("p", {}, t("The import of {name} was cut off. Import it again.", { name })),
  h("div", { class: "chips" }, importButton("again"), button(t("Close"), () => step(forgetImport))),
);

const chooser = h("input", { type: "file", accept: ".zip,application/zip", hidden: true, onchange() {
  const [file] = chooser.files;
  chooser.value = "";
  if (file) step(() => leaveNight().then(() => importNight(file)).then(() => go(link("night"))), t("Reading the game night"));
} });

const importButton = (key) => button(t("Import"), () => isBusy() || chooser.click(), { "data-key": `import ${key}` });

export const aboveHistory = ({ due, cutOff }) => [cutOff && cutOffWarning(cutOff), due && exportReminder(due)];

export const belowHistory = ({ isBegun }) => [
  h("div", { class: "buttons" }, isBegun && newNightButton(), importButton("night")),
  h("p", { class: "quiet" }, t("All is scored and stored here. No photo leaves this phone unless you export it."), " ", h("a", { href: new URL("licences.txt", import.meta.url), target: "_blank" }, t("Licences"))),
];

/** Call it once the translations are there. */
export function start() {
  document.body.append(chooser);
  document.getElementById("gallery").accept = "image/*,.heic"; // a PDF needs a computer
  showBars();
  startServiceWorker();
  reloadWithNewRelease(() => !isBusy() && !document.querySelector("dialog"));
}
