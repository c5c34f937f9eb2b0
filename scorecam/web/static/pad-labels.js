// Finds room beside each handwritten number for the label that says how it was read.

/** A side and a size become the sheet's usual ones if at least this share of the labels fit that way. */
const LEAST_FITTING_SHARE = 0.8;
/** Each size that is tried is this share of the last. Zooming makes small labels legible. */
const SHRINKING = 0.85;
const SIZES = 10;
/** The least and the most size of a label on the usual side, as shares of the usual size. If none fits, other sides are tried. */
const [LEAST_SHARE, MOST_SHARE] = [0.6, 1.4];

/** The positions that a label may have. Each gives its top left corner, from the number's box and the label's size. */
const SIDES = [
  (box, { height }) => [box.x + box.width, box.y + (box.height - height) / 2],
  (box, { width }) => [box.x + (box.width - width) / 2, box.y + box.height],
  (box, { width, height }) => [box.x + (box.width - width) / 2, box.y - height],
  (box, { width, height }) => [box.x - width, box.y + (box.height - height) / 2],
  (box) => [box.x + box.width, box.y],
  (box, { height }) => [box.x + box.width, box.y + box.height - height],
  (box, { width }) => [box.x - width, box.y],
  (box, { width, height }) => [box.x - width, box.y + box.height - height],
];

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const grown = ({ x, y, width, height }, by) => ({ x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by });

function plate({ box, text }, size, side) {
  const own = { width: size * (0.62 * text.length + 0.35), height: 1.1 * size };
  const [x, y] = side(grown(box, 0.04 * size), own);
  return { x, y, ...own, size };
}

/**
 * `numbers` have a `box` and a `text`, and `others` are the boxes of other handwriting. Gives each
 * number's plate with its font's `size`, which is at most `largest`, or null where there is no room.
 */
export function placeLabels(numbers, others, picture, largest) {
  const taken = [...numbers.map(({ box }) => box), ...others];
  const isInside = ({ x, y, width, height }) => x >= 0 && y >= 0 && x + width <= picture.width && y + height <= picture.height;
  const isFree = (wanted) => isInside(wanted) && !taken.some((box) => overlap(wanted, box));
  const sizes = Array.from({ length: SIZES }, (_, n) => largest * SHRINKING ** n);
  const ways = sizes.flatMap((size) => SIDES.map((side) => [size, side]));

  // With all labels on the same side, it is clear which number each belongs to.
  const suitsMost = (way) => numbers.filter((number) => isFree(plate(number, ...way))).length >= LEAST_FITTING_SHARE * numbers.length;
  const [usualSize, usualSide] = ways.find(suitsMost) ?? ways[0];
  const onThatSide = sizes.filter((size) => size >= LEAST_SHARE * usualSize && size <= MOST_SHARE * usualSize).map((size) => [size, usualSide]);
  const tried = [...onThatSide, ...ways.filter(([size]) => size <= usualSize)];

  return numbers.map((number) => {
    const found = tried.map((way) => plate(number, ...way)).find(isFree);
    if (found) taken.push(found);
    return found ?? null;
  });
}
