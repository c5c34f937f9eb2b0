// Takes a round or a score pad out of the game night.
import { call } from "./api.js";
import { button } from "./dom.js";
import { handedIn } from "./places.js";
import { go, link, step } from "./router.js";
import { confirmed } from "./dialogs.js";
import { counted, t } from "./words.js";

export const deleteRoundButton = (night, round) => button(t("Delete this round"), async () => {
  const count = handedIn(night, round).length;
  const text = counted("{count} score that was handed in for it is set aside.", "{count} scores that were handed in for it are set aside.", count);
  if (count > 0 && !(await confirmed(t("Delete this round"), text, t("Delete")))) return;
  await step(() => call("DELETE", "night/rounds", { query: { name: round.name } }).then(() => go(link("night"), { replace: true })));
});

export const removePad = ({ round, table, files }) => call("DELETE", "night/pads", { query: { round, table, file: files[0] } });

export const agreesToRemove = (pad) =>
  !pad.gives_scores || confirmed(t("Remove the whole pad"), t("The scores of all its players go with it. Only Undo brings them back."), t("Remove"));
