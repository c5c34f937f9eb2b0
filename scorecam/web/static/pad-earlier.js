// Opens a pad that an earlier release kept as `{ photo, fixes, names, sums, game }`.
import { showError } from "./feedback.js";
import { restoreTypedName, naming } from "./pad-names.js";
import { newPlay, plays, store, viewOf, withAcceptedFixes } from "./pad-play.js";
import { t } from "./words.js";

/**
 * Call it through `queued`. The old names go by the player's index, and only the server knows each player's
 * line. So only the pad that is shown is converted, and the others when Undo reaches them.
 */
export async function migrateOldPad() {
  const earlier = plays().at(-1);
  if (!earlier || earlier.sheets) return;
  const { photo, fixes = [], names = [], sums = null, game = null } = earlier;
  const fixed = await withAcceptedFixes({ ...newPlay(photo), sums, game }, fixes.map((fix) => ({ photo, fix })));
  const { players } = await viewOf(fixed.play);
  const named = await withAcceptedFixes(fixed.play, players.flatMap((player, n) => (names[n] ? [naming(fixed.play, player, names[n])] : [])));
  named.refused.forEach(restoreTypedName);
  await store([...plays().slice(0, -1), named.play]);
  const lost = [...fixed.refused.map(({ fix }) => fix), ...names.slice(players.length).filter(Boolean)];
  if (lost.length > 0) showError(t("the photo is read differently now, so these no longer fit: {changes}", { changes: lost.join(", ") }));
}
