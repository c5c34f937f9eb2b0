// The site's two status bars. The top one shows loading and failures, and the bottom one whether the site works offline.
import { withMessage, startAgain, status } from "./connection.js";
import { button, h, redraw, warning } from "./dom.js";
import { requestPersistentStorage, offline } from "./offline.js";
import { language, sentence, t } from "./words.js";

const [above, below] = [h("div", { id: "loading" }), h("footer")];
const MANY_PHOTOS = 3;
const HOPELESS = ["too-old", "miscomputes"];
const NIGHT_PAGES = /^#(night|round|board|history)/;

export const megabytes = (bytes) => (bytes / 1e6).toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const amounts = ({ done, all }) => ({ done: megabytes(done), all: megabytes(all) });

function offlineStatus() {
  if (offline.isReady) return t("Ready for flight mode.");
  if (offline.isReady === false) return t("This browser cannot keep scorecam for flight mode. That needs HTTPS, free space, and a window that is not private.");
  return status.rest ? t("Getting ready for flight mode: {done} of {all} MB", amounts(status.rest)) : t("Not ready for flight mode yet.");
}

function loading({ failure, isReady, starting, decoded }) {
  if (failure) return warning(h("p", {}, sentence(withMessage(failure).message)), !HOPELESS.includes(failure.code) && h("div", { class: "chips" }, button(t("Try again"), startAgain)));
  if (isReady) return decoded >= MANY_PHOTOS && h("small", { role: "status" }, t("Reading photo {count}", { count: decoded }));
  const isFetching = starting && starting.done < starting.all;
  const words = isFetching ? t("Loading scorecam: {done} of {all} MB", amounts(starting)) : t("Starting scorecam");
  return h("label", {}, h("span", {}, words), h("progress", isFetching ? { value: starting.done, max: starting.all } : {}));
}

const update = () => offline.update && h("div", { class: "card spread" }, h("p", {}, t("A new version is ready. All that you have stored stays.")), button(t("Update"), () => offline.update.postMessage("take over")));

/** Skips a needless redraw, which would swallow a tap that is under way. */
function drawIfChanged(bar, children) {
  const next = h("div", {}, children);
  if (next.innerHTML !== bar.innerHTML) redraw(bar, [...next.childNodes]);
}

function draw() {
  drawIfChanged(above, [loading(status), update()]);
  drawIfChanged(below, h("small", {}, offlineStatus()));
}

/** Some browsers show a prompt for persistent storage, so it is requested only on a game night's pages. */
function onNewPage() {
  if (offline.isPersistent === undefined && NIGHT_PAGES.test(location.hash)) requestPersistentStorage();
  draw();
}

export function showBars() {
  const main = document.querySelector("main");
  main.before(above);
  main.after(below);
  status.addEventListener("change", draw);
  new MutationObserver(onNewPage).observe(main, { childList: true });
  onNewPage();
}
