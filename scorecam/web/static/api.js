// Calls the server's routes, and holds its catalogue of games.
import { send } from "./connection.js";
import { forThisPhone, newId } from "./storage.js";
import { language, t, words } from "./words.js";

const MOST_MEGABYTES = 200;

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export const device = forThisPhone.get("device") ?? newId();
forThisPhone.set("device", device);

/** The name under which this phone's edits appear on other phones. */
const owner = () => forThisPhone.get("owner") || (navigator.userAgent.match(/iPhone|iPad|Android/)?.[0] ?? "");

/** Resolves to a route's JSON, or throws a `Refusal`. `body` is sent as JSON, unless it is a `FormData`. */
export async function call(method, path, { query = {}, body } = {}) {
  const asJson = body && !(body instanceof FormData);
  const options = asJson ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : { body };
  const answer = await send(`${path}?${new URLSearchParams({ ...query, language, device, by: owner() })}`, { method, ...options });
  if (answer?.error) throw new Refusal(answer.error);
  return answer;
}

export function checkSize({ size }, most = MOST_MEGABYTES) {
  if (size > most * 1e6) throw new Refusal({ code: "too-large", message: t("the upload is over the limit of {most} MB", { most }) });
}

/** Posts the fields as a form. A list becomes a repeated field, and null is left out. */
export function post(path, fields, query = {}) {
  const body = new FormData();
  for (const [key, values] of Object.entries(fields)) {
    for (const value of [values].flat().filter((value) => value != null)) body.append(key, value);
  }
  return call("POST", path, { query, body });
}

export const catalogue = {};
export const taught = { editions: [] };

export const gameNamed = (name) => catalogue.games.find((game) => game.name === name);
/** True for a game that is not known yet, since a photo may tell which it is. */
export const hasPhotos = (name) => gameNamed(name)?.has_photos ?? true;
export const loadEditions = async () => Object.assign(taught, await call("GET", "editions"));

/** A message for each installed game that could not be loaded. */
export const loadFailures = async () => (catalogue.failures ??= (await call("GET", "games/failures")).failures);

export async function loadCatalogue() {
  const [answer] = await Promise.all([call("GET", "games"), loadEditions()]);
  Object.assign(catalogue, answer);
  for (const [english, translated] of Object.entries(answer.words)) words.set(english, translated);
}
