// The ways to fill a round: a board each, hands, turns, or a score pad. Each has the words and behaviour that differ.
import { gameNamed } from "./api.js";
import { t } from "./words.js";

const BOARDS = {
  name: "boards",
  /** Whether each player hands in one thing of their own, which has a rank and may have a further photo. */
  isOnePerPlayer: true,
  /** Whether a game that is not over goes on in a new round. */
  dealsAgain: true,
  nextLabel: () => t("Next player"),
  nextText: () => t("Another player's board in the same round."),
  /** The state from which the next entry is tapped in. */
  nextState: (game) => game.blank,
  bestLabel: () => t("Best board"),
  hasNextMove: (hasEmptyCells) => hasEmptyCells,
  /** Whether a round whose game is not over is simply still being played. */
  isUnderWay: (scores) => scores.some(({ file }) => !file),
  /** The settings with which a person says that a table's game has ended. */
  endings: () => [],
  seatingNote: () => null,
  /** Whether a board must have a player. */
  needsPlayer: (board) => !board.starter,
};

const HANDS = { ...BOARDS, name: "hands" };

const PAD = { ...BOARDS, name: "pad", isOnePerPlayer: false };

const TURNS = {
  name: "turns",
  isOnePerPlayer: false,
  dealsAgain: false,
  nextLabel: () => t("Next turn"),
  nextText: () => t("The table after the next turn."),
  nextState: (game, lastState) => lastState ?? game.blank,
  bestLabel: () => t("Best turn"),
  hasNextMove: () => true,
  isUnderWay: () => true,
  endings: (game) => game.settings.filter((setting) => setting.example == null),
  seatingNote: () => t("They play in this order."),
  needsPlayer: (board) => !board.starter && !board.aside,
};

const KINDS = { boards: BOARDS, hands: HANDS, turns: TURNS };

/** By a game's name. One that is not in the catalogue is scored on a pad. Until a game is chosen, boards are handed in. */
export const roundKind = (name) => (name ? KINDS[gameNamed(name)?.round_kind] ?? PAD : BOARDS);

/** What lies on the table before the first turn. */
export const startWords = (name) => gameNamed(name)?.wording.start ?? t("Starting position");
