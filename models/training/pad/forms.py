"""Printed forms, with numbers of their own, filled in by hand. Lengths are in digit heights."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from models.training.pad import icons, tallies
from models.training.pad.sheets import Label, Rule, Scribe, Sheet, breadth
from models.training.pad.tallies import Tally
from models.training.pad.writers import Writer
from models.training.render.chance import Colour, Dice, brightness
from scorecam.vision.geometry import Floats


def form(
    dice: Dice,
    writer: Writer,
    tally: Tally,
    mess: float,
    *,
    across: bool,
    roomy: bool = False,
    hints: Sequence[str] = (),
) -> Sheet:
    """With `across`, each player has a row, as on a golf card.

    Unless it is `roomy`, the numbers may run into each other until nobody can read them.
    `hints` are printed before the rows, which otherwise get random ones.
    """
    texts = [list(line) for line in zip(*tally.rows, strict=True)] if across else tally.rows
    columns = list(zip(*texts, strict=True))
    slack = dice.log_uniform(0.15, 1.3) if across else dice.log_uniform(0.9 if roomy else 0.3, 3)
    widths = [max(breadth(writer, list(column)) + slack, 1.05) for column in columns]
    widths = widths if across and dice.chance(0.6) else [max(widths)] * len(widths)
    edges = np.cumsum(
        [-(margin := dice.uniform(2, 6)), margin, *widths, *widths[: dice.randrange(3)]]
    )
    step = dice.log_uniform(1.5 if roomy else 1.05, 2.7)
    above, below = (dice.randint(1, 5), dice.randint(0, 4)) if across else (1, dice.randrange(2))
    heights = np.arange(-above, len(texts) + below + 1) * step
    borders = dice.arrays.uniform(0.5, 6, (2, 2)) * [[-1], [1]]
    sheet = Sheet(writer, np.array([(edges[0], heights[0]), (edges[-1], heights[-1])]) + borders)
    sheet.ruling = dice.choice([dice.dark(), dice.colour((0, 0.7), (0.2, 0.8))])
    heavy = _grid(
        dice, sheet, edges, heights, [n + (1 if across else above) for n in tally.sums], across
    )
    _surround(dice, sheet, edges, heights)
    scribe, size = Scribe(dice, writer, mess), step * dice.uniform(0.28, 0.6)
    middles, spill = (
        (edges[1:] + edges[:-1]) / 2,
        dice.choice([0.05, 0.1] if roomy or writer.is_neat else [0.05, 0.1, 0.25]) * step,
    )
    pictured = dice.choice([0.1, 0.5, 0.9])
    for row, y in enumerate(heights[:-1] + step / 2, -above):
        if not 0 <= row < len(texts):
            if across or row > 0:
                _printed_row(dice, sheet, edges, y, step, size)
            else:
                for x, width in zip(middles[1:], widths, strict=False):
                    scribe.word(tallies.word(dice), x, y, width)
            continue
        if across:
            scribe.word(tallies.word(dice), middles[0], y, margin - 0.3)
        elif hints and not (row < 6 and hints[row].isalpha() and pictured > 0.5):
            sheet.labels.append(Label(hints[row], middles[0], y, size, 0.9 * margin))
        else:
            _hint(dice, sheet, middles[0], y, size, margin, dice.chance(pictured))
        for column in range(len(texts[row])):
            at = (column, row) if across else (row, column)
            room, ruled = widths[column] - dice.uniform(0, 0.25), heavy and at[0] in tally.sums
            scribe.cell(tally, at, middles[column + 1], y + dice.spread(spill), room, ruled=ruled)
    scribe.strike_rows(tally)
    sheet.cells = scribe.cells
    return sheet


def _grid(
    dice: Dice, sheet: Sheet, edges: Floats, heights: Floats, sums: list[int], across: bool
) -> bool:
    """Returns whether the lines before the sums are heavier."""
    width, heavy = dice.log_uniform(0.02, 0.1), dice.chance(0.6)
    upright = dice.chance(0.93)
    for n, x in enumerate(edges[: len(edges) * upright]):
        weight = 2 * width + 0.06 if heavy and across and n in sums else width
        sheet.rules.append(Rule((x, heights[0]), (x, heights[-1]), weight))
    for n, y in enumerate(heights):
        weight = 2 * width + 0.06 if heavy and not across and n in sums else width
        sheet.rules.append(Rule((edges[0], y), (edges[-1], y), weight))
    if dice.chance(0.15):
        sheet.rules += [
            Rule((edges[0], y + 0.15), (edges[-1], y + 0.15), width) for y in heights[::2]
        ]
        sheet.rules.append(
            Rule((edges[1] - 0.15, heights[0]), (edges[1] - 0.15, heights[-1]), width)
        )
    if dice.chance(0.3):
        tint = dice.colour((0, 0.3), (0.7, 0.95))
        for left, right in zip(edges[1::2], edges[2::2], strict=False):
            _patch(sheet, left, heights[0], right, heights[-1], tint)
    return heavy and (upright or not across)


def _patch(sheet: Sheet, left: float, top: float, right: float, low: float, colour: Colour) -> None:
    corners = [(left, top), (right, top), (right, low), (left, low), (left, top)]
    sides = [np.linspace(*ends, 12) for ends in pairwise(corners)]
    sheet.patches.append((np.vstack(sides), colour))


def _printed_row(
    dice: Dice, sheet: Sheet, edges: Floats, y: float, step: float, size: float
) -> None:
    colour = dice.colour() if dice.chance(0.5) else None
    if colour:
        _patch(sheet, edges[0], y - step / 2, edges[-1], y + step / 2, colour)
    if dice.chance(0.12):
        return
    pale, most = bool(colour and brightness(colour) < 130), dice.choice([6, 9, 18, 600, 600])
    for n, (x, room) in enumerate(zip((edges[1:] + edges[:-1]) / 2, np.diff(edges), strict=True)):
        text = str(dice.randint(1, most)) if n else tallies.word(dice)
        sheet.labels.append(Label(text, x, y, size, 0.9 * room, pale))


def _hint(
    dice: Dice, sheet: Sheet, x: float, y: float, size: float, room: float, pictured: bool
) -> None:
    """What a row is for: a word, a number of points, or an icon."""
    if pictured:
        icons.draw(dice, sheet, x, y, size * dice.uniform(1, 1.7), 0.9 * room)
    else:
        number, word = str(dice.randint(1, 60)), tallies.word(dice)
        text = dice.choice([word, number, f"{number} {word}", f"{word} +{number}", "=", "-->"])
        sheet.labels.append(Label(text, x, y, size, 0.9 * room))


def _surround(dice: Dice, sheet: Sheet, edges: Floats, heights: Floats) -> None:
    """Titles and small print, above the table and below it."""
    figures = [str(dice.randrange(999)), f"{dice.uniform(60, 80):.1f}/{dice.randrange(150)}"]
    for limit, end, way in ((heights[0], sheet.box[0, 1], -1), (heights[-1], sheet.box[1, 1], 1)):
        size = dice.log_uniform(0.3, 3.2)
        for y in np.arange(limit + way * 1.1 * size, end - way * size / 2, way * 1.7 * size):
            words = [dice.choice([tallies.word(dice)] * 3 + figures) for _ in "abcd"]
            x = dice.uniform(0.7 * edges[0] + 0.3 * edges[-1], 0.3 * edges[0] + 0.7 * edges[-1])
            sheet.labels.append(Label(" ".join(words), x, y, size, 0.6 * np.ptp(edges)))
