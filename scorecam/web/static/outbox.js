// A photo is kept on the phone until the server has taken it, since a camera saves no copy.
import { Refusal, checkSize } from "./api.js";
import { askForPhoto } from "./camera.js";
import { button, h, isBusy, redraw, warning } from "./dom.js";
import { showError, withoutBusyIndicator } from "./feedback.js";
import { dropUnused, forThisPhone, keepPhoto, photoWith, shownNight } from "./storage.js";
import { step } from "./router.js";
import { choose, confirmed } from "./dialogs.js";
import { t } from "./words.js";

/** The codes of errors in the file itself, for which sending it again would not help. */
const FILE_ERRORS = ["damaged-file", "empty-file", "encrypted-file", "not-a-photo", "no-numbers", "too-large", "too-many-pages", "lost-photo", "same-photo"];

/**
 * For each kind of outbox item, the function that sends it. It gets the photo's id, the item's details, and whether
 * the user has been warned of a conflict. If it resolves to false, the photo stays in the outbox.
 */
export const receivers = {};

const isForTheNight = ({ kind }) => !/^(sitting|pad)/.test(kind);
const waiting = () => forThisPhone.get("outbox") ?? [];

const isForAnotherNight = (item) => isForTheNight(item) && item.night != null && item.night !== shownNight.get();

/** The unsent photos that are meant for the game night. Its standings are not final until they are sent. */
export const unsentForNight = () => waiting().filter((item) => isForTheNight(item) && !isForAnotherNight(item));

export async function storedPhoto(id) {
  const photo = await photoWith(id);
  if (!photo) throw new Refusal({ code: "lost-photo", message: t("this browser has not kept the photo; take it again") });
  return photo;
}

async function drop({ id }) {
  forThisPhone.set("outbox", waiting().filter((item) => item.id !== id));
  await dropUnused([id]);
}

const anotherPhoto = ({ kind, details, about }) =>
  ({ words: t("Another photo"), action: () => askForPhoto(t("Another photo"), about, sending(kind, details, about)) });

/** It is looked up again, since it may have been warned of a conflict, or have been sent by another tab. */
const sendAgain = ({ id }, changes) => step(() => {
  const item = waiting().find((one) => one.id === id);
  return item ? deliver({ ...item, ...changes }) : showOutbox();
}, t("Reading the photo"));

async function deliver(item) {
  if (isForAnotherNight(item)) shownNight.set(item.night);
  try {
    if ((await receivers[item.kind](item.id, item.details, item.isWarned)) !== false) await drop(item);
  } catch (error) {
    if (FILE_ERRORS.includes(error.code)) await drop(item);
    error.remedy = FILE_ERRORS.includes(error.code) ? anotherPhoto(item) : { words: t("Send again"), action: () => sendAgain(item) };
    if (error.code === "changed-since") forThisPhone.set("outbox", waiting().map((one) => (one.id === item.id ? { ...one, isWarned: true } : one)));
    throw error;
  } finally {
    showOutbox();
    if (waiting().some(({ id }) => id === item.id)) scrollTo(0, 0);
  }
}

/** Asks whether to read a photo as a pad, when it was handed in as a board but shows a pad. */
export const confirmAsPad = () => withoutBusyIndicator(() => choose(t("This looks like a score pad"), t("It shows handwritten numbers, and no board."), [[true, t("Read it as a pad")]]));

/** Gives a function that puts a photo in the outbox and sends it. `about` names the photo there, such as by its player. */
export const sending = (kind, details, about) => async (file) => {
  while (isBusy()) await new Promise((resolve) => setTimeout(resolve, 100));
  return step(async () => {
    try {
      checkSize(file);
    } catch (error) {
      throw Object.assign(error, { remedy: anotherPhoto({ kind, details, about }) });
    }
    const { id, lasts } = await keepPhoto(file);
    const item = { id, kind, details, about, night: shownNight.get() };
    forThisPhone.set("outbox", [...waiting(), item]);
    await deliver(item);
    if (!(lasts && forThisPhone.isPersistent()) && !isForTheNight(item)) showError(t("this browser cannot keep the photo, so a reload would lose it"));
  }, t("Reading the photo"));
};

export function showOutbox() {
  const discard = (item) => async () => {
    if (!(await confirmed(t("Discard this photo?"), t("It has not been saved anywhere else."), t("Discard")))) return;
    await step(() => drop(item).then(showOutbox));
  };
  const row = (item) => warning(
    h("p", {}, h("b", {}, t("A photo has not been taken in yet")), item.about && `: ${item.about}`),
    h("div", { class: "chips" }, [
      button(t("Send again"), () => sendAgain(item)),
      !["sitting", "pad"].includes(item.kind) && button(t("Score it by itself"), () => sendAgain(item, { kind: "sitting", details: {} })),
      button(t("Discard"), discard(item)),
    ]),
  );
  redraw(document.getElementById("outbox"), waiting().map(row));
}
