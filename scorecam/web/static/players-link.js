// The link to the standings: for the players' phones if they can reach the server, or else for a projector.
import { call, catalogue } from "./api.js";
import { button, h } from "./dom.js";
import { attempt } from "./feedback.js";
import { openDialog } from "./dialogs.js";
import { t } from "./words.js";

async function showLink() {
  const { link } = await call("GET", "night/link");
  await openDialog(t("Standings for everyone"), [
    h("p", {}, t("This page keeps itself up to date, and nothing can be changed on it.")),
    h("img", { class: "code", src: "/api/night/link.png", alt: "" }),
    h("p", {}, h("a", { href: link, target: "_blank" }, link)),
  ]);
}

/** The static site has no page of standings, and so gets no button. */
export function playersLinkButton() {
  const { standings } = catalogue;
  return standings && h("div", { class: "buttons" }, standings.for_phones
    ? button(t("Standings for everyone"), () => attempt(showLink))
    : button(t("Standings for a projector"), () => window.open(standings.path)));
}
