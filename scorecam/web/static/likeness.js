// Tells whether the viewfinder sees a board that has been scored already.
import { roundKind } from "./round-kinds.js";

/** As many cells of a board may have been misread or corrected. Two players' boards are hardly ever so alike. */
const MOST_MISREAD = 4;

/** What `isScored` needs of an entry of this game. */
export const asScored = (game, entry) => ({ game, pieces: Object.fromEntries(entry.pieces.map(({ cell, read }) => [cell, read])) });

function isSame(now, { game, pieces }) {
  const [cells, earlier] = [Object.keys(now), Object.keys(pieces)];
  const differing = new Set([...cells, ...earlier].filter((cell) => now[cell] !== pieces[cell])).size;
  if (roundKind(game).name === "boards") return differing <= Math.min(MOST_MISREAD, cells.length / 4);
  if (roundKind(game).name === "hands") return differing === 0;
  // A shared table may be seen from another side, which renames its cells. A turn adds a piece.
  const known = new Set(Object.values(pieces));
  const unmatched = Object.values(now).filter((piece) => !known.has(piece));
  return cells.length === earlier.length && unmatched.length <= Math.min(1, cells.length / 4);
}

/** `pieces` has the text of each cell's piece. */
export const isScored = (pieces, scored) => Object.keys(pieces).length > 0 && scored.some((earlier) => isSame(pieces, earlier));
