// Who sits where in a round: drawn by lot, or arranged by hand.
import { Refusal, call, gameNamed } from "./api.js";
import { button, h, once, redraw } from "./dom.js";
import { handedIn, isAmong, playersOf, roundNamed, roundTitle, roundWords, sameName, tableTitle } from "./places.js";
import { roundKind } from "./round-kinds.js";
import { step } from "./router.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { sentence, t } from "./words.js";

/** `most` is null where any number can play. */
export const tableLimits = (game) => gameNamed(game)?.table_size ?? { fewest: 2, most: null };

const mapped = (seating, change) => Object.fromEntries(Object.entries(seating).map(([table, players]) => [table, change(players, table)]));

/** Moves these players to `table`, or unseats them if none is given. */
function moved(seating, players, table) {
  const left = mapped(seating, (own) => own.filter((name) => !isAmong(name, players)));
  return table ? { ...left, [table]: [...(left[table] ?? []), ...players] } : left;
}

const swapped = (seating, [a, b]) => mapped(seating, (own) => own.map((name) => (sameName(name, a) ? b : sameName(name, b) ? a : name)));

function freeName(seating) {
  let number = 1;
  while (`${number}` in seating) number += 1;
  return `${number}`;
}

/** Refuses if another phone has changed the seating since `round` was loaded, since sending the whole of it would undo that. */
async function store(round, seating) {
  if (JSON.stringify(roundNamed(await call("GET", "night"), round.name)?.seating) !== JSON.stringify(round.seating)) {
    await closeDialog();
    throw new Refusal({ code: "changed-since", message: t("somebody has changed this meanwhile; look again") });
  }
  const tables = seating && Object.fromEntries(Object.entries(seating).filter(([, players]) => players.length > 0));
  await call("PUT", "night/seating", { query: { round: round.name }, body: { tables } });
  await closeDialog();
}

/** Call it within a `step`. */
export const seatAt = (round, player, table) => store(round, moved(round.seating, [player], table));

/** The tables that have a free seat. */
export const tablesWithRoom = (round) => Object.keys(round.seating).filter((table) => round.seating[table].length < (tableLimits(round.game).most ?? Infinity));

/** Draws lots for the seats. Not offered once there are scores, since the players have then sat down already. */
const drawButton = (night, round, label) =>
  handedIn(night, round).every(({ ruling }) => ruling === "absent") && button(label, once(() => step(() => store(round, null))));

function sizeWarning(round, { length }) {
  const { fewest, most } = tableLimits(round.game);
  if (length > (most ?? Infinity)) return t("a table has {most_players} players at most", { most_players: most });
  return length > 0 && length < fewest && t("a table needs {fewest} players at least", { fewest });
}

/** Offers the last seating again, for the next deal of a game. `show` gets it without the players who have left. */
function asBeforeButton(night, round, show) {
  const earlier = night.rounds.slice(0, night.rounds.indexOf(round)).filter((other) => Object.keys(other.seating).length > 0).at(-1);
  const seating = () => mapped(earlier.seating, (own) => own.filter((name) => isAmong(name, playersOf(night, round))));
  return earlier && button(t("Seat as in {round}", { round: roundWords(earlier.name) }), () => show(seating()));
}

/** Nothing is stored before Save, so a table may be too small meanwhile. It starts `from` a seating, with some players `picked`. */
export function editSeating(night, round, { from = round.seating, picked = [] } = {}) {
  const section = h("div", { class: "seating" });
  function draw(seating, chosen = []) {
    const isChosen = (name) => isAmong(name, chosen);
    const pick = (name) => () => draw(seating, isChosen(name) ? chosen.filter((other) => !sameName(other, name)) : [...chosen, name]);
    const move = (label, table) => button(label, () => draw(moved(seating, chosen, table)), { disabled: chosen.length === 0, "data-key": `to ${table}` });
    const group = (title, players, table, fault) => h("div", { class: "card", role: "group", "aria-label": title }, [
      h("div", { class: "spread" }, h("h3", {}, title, fault && h("small", { class: "refusal" }, sentence(fault))), move(t("Move here"), table)),
      h("div", { class: "chips" }, players.map((name) => button(name, pick(name), { "aria-pressed": `${isChosen(name)}`, "data-key": `pick ${name}` }))),
    ]);
    const seatless = playersOf(night, round).filter((name) => !isAmong(name, Object.values(seating).flat()));
    redraw(section, [
      h("p", { class: "quiet" }, t("Tap players, and then where they go. Two can swap their seats."), " ", roundKind(round.game).seatingNote()),
      Object.entries(seating).map(([table, players]) => group(tableTitle(table), players, table, sizeWarning(round, players))),
      group(t("Without a table"), seatless, ""),
      h("div", { class: "buttons" }, round.is_seated && drawButton(night, round, t("Draw again")), asBeforeButton(night, round, draw)),
      h("div", { class: "chips foot" }, [
        move(t("New table"), freeName(seating)),
        button(t("Swap"), () => draw(swapped(seating, chosen)), { disabled: chosen.length !== 2 }),
        button(t("Save"), () => step(() => store(round, seating)), { class: "primary" }),
      ]),
    ]);
  }
  draw(from, picked);
  return openDialog(`${roundTitle(round.name)}: ${t("Seating")}`, section);
}

/** Tables are offered only if there are enough players for two. */
export function seatingButtons(night, round) {
  if (Object.keys(round.seating).length > 0) return button(t("Change the seating"), () => editSeating(night, round));
  const areEnough = playersOf(night, round).length >= 2 * tableLimits(round.game).fewest;
  return areEnough && [
    drawButton(night, round, t("Draw tables")),
    button(t("Seat by hand"), () => editSeating(night, round)),
    asBeforeButton(night, round, (from) => editSeating(night, round, { from })),
  ];
}
