// The bar that leads to Score, Tonight and History.
import { h, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { forThisTab } from "./storage.js";
import { t } from "./words.js";

const SCORING_PAGES = ["score", "pad"];

/** Has Score lead to the camera again. */
export const forgetScoring = () => forThisTab.set("scoring", null);

/** Score leads back to the board or the pad, whichever was shown last. */
export function showNavigation(page) {
  if (SCORING_PAGES.includes(page)) forThisTab.set("scoring", page);
  const tab = (target, picture, label, pages) => h("a", { href: `#${target}?`, "aria-current": pages.includes(page) && "page" }, icon(picture), label);
  redraw(document.querySelector("nav"), [
    tab(page === "pad" ? "score" : (forThisTab.get("scoring") ?? "score"), "camera", t("Score"), SCORING_PAGES),
    tab("night", "tonight", t("Tonight"), ["night", "round", "board"]),
    tab("history", "history", t("History"), ["history"]),
  ]);
}
