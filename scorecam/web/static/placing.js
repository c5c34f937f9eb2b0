// Sets the player, round, table and turn of a board in the game night.
import { button, field, form, h, once, select, submit, typed } from "./dom.js";
import { roundNamed, roundTitle, tableTitle } from "./places.js";
import { roundKind } from "./round-kinds.js";
import { step } from "./router.js";
import { seatAt } from "./seating.js";
import { askingIfTaken, playerField } from "./seats.js";
import { t } from "./words.js";

const tablesOf = (night, board) => Object.keys(roundNamed(night, board.round)?.seating ?? {});
const menu = (name, options, current, attributes) => select(options, current, { name, "data-draft": name, "data-key": name, ...attributes });

/** `move` sends the new seat. The table is sent only if it was changed; otherwise the board goes to its player's table. */
export function seatForm(night, board, move) {
  const staysInItsRound = board.on_a_pad && !board.aside && board.round;
  const others = [...night.rounds.map(({ name }) => [name, roundTitle(name)]), [night.next_round, t("New round")]];
  const rounds = staysInItsRound ? [[board.round, roundTitle(board.round)]] : [...(board.round ? [] : [["", "–"]]), ...others];
  const tables = tablesOf(night, board).map((name) => [name, tableTitle(name)]);
  function save({ player, round, table = board.table, turn }) {
    const [isSameRound, isSameTable] = [round === board.round, table === board.table];
    const seat = { player: player.trim() || undefined, round, table: isSameRound && !isSameTable ? table : undefined, turn: turn && isSameRound && isSameTable ? Number(turn) : undefined };
    // Cancelling counts as success, so that the fields go back to what is stored.
    return step(async () => {
      await askingIfTaken((taken) => move({ ...seat, taken }), { canSwap: !board.aside });
    });
  }
  return form(save, {}, [
    playerField(night, board.player ?? "", { required: roundKind(board.game).needsPlayer(board) }),
    h("div", { class: "row" }, [
      field(t("Round"), menu("round", rounds, board.round, { required: true })),
      tables.length > 0 && field(t("Table"), menu("table", [...(board.table ? [] : [["", "–"]]), ...tables], board.table)),
      board.turn != null && field(t("Turn"), typed("turn", board.turn, { type: "number", min: 0, max: 999, required: true })),
      submit(t("Save"), "primary"),
    ]),
  ]);
}

/** Asks for the table of a board that has none, or is not at its player's table. Choosing the board's own table moves the player there. */
export function tableChoices(night, board, move) {
  const seat = (table) => (table === board.table ? seatAt(roundNamed(night, board.round), board.player, table) : askingIfTaken((taken) => move({ table, taken })));
  const offer = (table) => button(tableTitle(table), once(() => step(() => seat(table))));
  return [h("h2", {}, t("At which table was this played?")), h("div", { class: "chips" }, tablesOf(night, board).map(offer))];
}
