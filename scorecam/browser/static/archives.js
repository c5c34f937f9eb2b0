// Exports a night as a ZIP file, and imports one. It also knows when a night is due for an export.
import { Refusal, checkSize } from "./api.js";
import { ask, asRequest, withMessage } from "./connection.js";
import { handOver } from "./handing-over.js";
import { offline } from "./offline.js";
import { forThisPhone, forThisTab, shownNight } from "./storage.js";
import { language } from "./words.js";

const MOST_MEGABYTES = 500;

async function bodyOf({ result, failure }) {
  if (failure) throw new Refusal(withMessage(failure));
  if (result.status >= 400) throw new Refusal(JSON.parse(await result.body.text()).error);
  return result.body;
}

/** Only Safari on iOS has `standalone`. Outside the home screen, it clears a site's storage after seven days without a visit. */
export const isInSafariOnIos = () => navigator.standalone === false;

/** Notes that the user needs no reminder for this night, until it has a further play. */
export const settleReminder = ({ id, plays }) => forThisPhone.set("exported", { ...forThisPhone.get("exported"), [id]: plays.length });

export const isDueForExport = ({ id, plays }) => (offline.isPersistent === false || isInSafariOnIos()) && plays.length > (forThisPhone.get("exported")?.[id] ?? 0);

export async function exportNight(night) {
  const zip = await bodyOf(await ask("call", { ...asRequest(`night/archive?language=${language}`), night: night.id }));
  const name = `game-night-${new Date(night.changed).toLocaleDateString("sv")}.zip`;
  if (await handOver(new File([zip], name, { type: "application/zip" }))) settleReminder(night);
}

/** The name of a file whose import a reload has cut off. */
export const cutOffImport = () => forThisTab.get("importing");
export const forgetImport = () => forThisTab.set("importing", null);

export async function importNight(file) {
  checkSize(file, MOST_MEGABYTES);
  forThisTab.set("importing", file.name);
  const upload = asRequest(`night/archive?language=${language}`, { method: "POST", body: file });
  const answer = await ask("importNight", upload, asRequest(`night/archive/check?language=${language}`));
  forgetImport();
  await bodyOf(answer);
  shownNight.set(answer.result.night);
}
