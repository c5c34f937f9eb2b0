// Shows the page that the address names, and keeps it in step with the other phones.
import { attempt, closeSheet, complain, h, isAskingForPhoto, isBusy, redraw } from "./dom.js";
import { explained, t } from "./words.js";

const POLL_MILLISECONDS = 2500;

const main = document.querySelector("main");
let pages, drawnFrom, latest = 0;

export const link = (page, query = {}) => `#${page}?${new URLSearchParams(query)}`;
export const boardLink = ({ file, part }) => link("board", { file, part });
export const go = (address) => location.assign(address);

function current() {
  const [name, query] = location.hash.slice(1).split("?");
  return { name: Object.hasOwn(pages, name) ? name : "score", query: Object.fromEntries(new URLSearchParams(query)) };
}

/** Drawing under a player's fingers would drop what they type, or the photo that they are taking. */
const isInUse = () =>
  isBusy() || document.hidden || isAskingForPhoto() || document.querySelector("dialog, input:not([type=checkbox]):focus, select:focus, textarea:focus");

export async function refresh({ ifChanged = false } = {}) {
  const [{ name, query }, turn] = [current(), ++latest];
  const data = await pages[name].load?.(query);
  const fingerprint = JSON.stringify(data);
  if (turn !== latest || (ifChanged && (fingerprint === drawnFrom || isInUse()))) return;
  drawnFrom = fingerprint;
  redraw(main, pages[name].draw(data, query));
}

/** Takes a step, and shows the page as it is afterwards, even if the step was refused. */
export const step = (work) => attempt(async () => {
  try {
    await work();
  } finally {
    await refresh().catch(() => go(link("night")));
  }
});

async function navigate() {
  const isQuick = current().name === "score";
  const tab = (page, label, active) => h("a", { href: link(page), "aria-current": active && "page" }, label);
  redraw(document.querySelector("nav"), [tab("score", t("Score"), isQuick), tab("night", t("Game night"), !isQuick)]);
  closeSheet();
  try {
    await refresh();
  } catch (error) {
    complain(explained(error));
    if (current().name !== "night") location.replace(link("night"));
  }
  main.querySelector("h1")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** Each page has `draw`, and `load` if it shows what the server holds. */
export function start(known) {
  pages = known;
  addEventListener("hashchange", navigate);
  // A poll that fails says nothing: the next step that a player takes will.
  setInterval(() => isInUse() || refresh({ ifChanged: true }).catch(() => {}), POLL_MILLISECONDS);
  return navigate();
}
