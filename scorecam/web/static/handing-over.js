// Gives the user a file. It goes through the share sheet where there is one, since a download can fail in silence in a home-screen app.
import { choose } from "./dialogs.js";
import { h } from "./dom.js";
import { withoutBusyIndicator } from "./feedback.js";
import { t } from "./words.js";

const KEPT_MILLISECONDS = 600_000;

function download(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
  return true;
}

/** Resolves to true, to false if the user closes the sheet, or to null if the browser refuses to open it. */
const share = (file) => navigator.share({ files: [file] }).then(() => true, ({ name }) => (name === "AbortError" ? false : null));

/** The sheet opens only shortly after a tap, and making the file may have taken longer. So this asks for another tap. */
async function shareAfterATap(file) {
  let outcome = false;
  const way = (words, action) => [true, words, null, () => (outcome = action(file))];
  await choose(t("The file is ready"), file.name, [way(t("Save or share it"), share), way(t("Download it"), download)]);
  return (await outcome) ?? download(file);
}

/** Call it within an `attempt`. Resolves to whether the user has taken the file. */
export async function handOver(file) {
  if (!navigator.canShare?.({ files: [file] })) return download(file);
  return withoutBusyIndicator(async () => (await share(file)) ?? shareAfterATap(file));
}
