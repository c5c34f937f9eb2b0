"""The marks on a freehand pad that are no scores, and the mishaps that hide scores."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from models.training.pad.sheets import Scribe, Sheet
from models.training.pad.tallies import Tally
from models.training.pad.writers import HALF, box_of
from models.training.render import things
from models.training.render.chance import Dice
from models.training.render.stage import Stage
from scorecam.vision.geometry import Floats, pose

_LIKE_DIGITS = "BSOIZGDLTA"
"""Initials, most of which pass for digits."""


def _scores(tally: Tally) -> list[tuple[int, int]]:
    """The rows and players of the scores that are numbers."""
    return [
        (row, player)
        for row, texts in enumerate(tally.rows)
        for player, text in enumerate(texts)
        if row not in tally.sums and text.lstrip("-").isdecimal()
    ]


def _another(dice: Dice, tally: Tally) -> str:
    """A number like the scores, and not 0."""
    row, player = dice.choice(_scores(tally))
    return str(abs(int(tally.rows[row][player])) + dice.randint(1, 3))


def _with_row(tally: Tally, at: int, row: list[str]) -> Tally:
    sums = frozenset(n + (n >= at) for n in tally.sums)
    return replace(tally, rows=[*tally.rows[:at], row, *tally.rows[at:]], sums=sums)


def struck_number(dice: Dice, tally: Tally) -> Tally:
    """The right number stands beside the struck one, or the column goes on below it."""
    (row, player), wrong = dice.choice(_scores(tally)), _another(dice, tally)
    if dice.chance(0.5):
        rows = [list(texts) for texts in tally.rows]
        rows[row][player] = f"~{wrong} {rows[row][player]}"
        return replace(tally, rows=rows)
    end = min((n for n in tally.sums if n > row), default=len(tally.rows))
    tally = _with_row(tally, end, [""] * len(tally.totals))
    rows = [list(texts) for texts in tally.rows]
    for n in range(row, end):
        rows[n + 1][player] = tally.rows[n][player]
    rows[row][player] = f"~{wrong}"
    return replace(tally, rows=rows)


def struck_row(dice: Dice, tally: Tally) -> Tally:
    row, _ = dice.choice(_scores(tally))
    wrong = [_another(dice, tally) for _ in tally.totals]
    return replace(_with_row(tally, row, wrong), struck_rows=frozenset({row}))


def _revalued(
    tally: Tally, values: dict[tuple[int, int], float], spell: Callable[[float], str]
) -> Tally:
    """With these scores, and with the final sums that they give."""
    rows, totals = [list(texts) for texts in tally.rows], [0.0] * len(tally.totals)
    for (row, player), value in values.items():
        rows[row][player] = spell(value)
        totals[player] += value
    for row in tally.sums:
        rows[row] = list(map(spell, totals))
    return replace(tally, rows=rows, totals=totals)


def halves(dice: Dice, tally: Tally) -> Tally:
    values = {(r, p): float(abs(int(tally.rows[r][p]))) for r, p in _scores(tally)}
    for at in dice.sample(sorted(values), dice.choice([1, 1, 2, 3])):
        values[at] += 0.5
    half = dice.choice([",5", ",5", ".5", ".5", HALF])
    return _revalued(tally, values, lambda value: str(int(value)) + half * (value % 1 > 0))


def thousands(dice: Dice, tally: Tally) -> Tally:
    values = {at: 50.0 * dice.randint(4, 60) for at in _scores(tally)}
    separator = dice.choice(",,..'")
    return _revalued(tally, values, lambda value: f"{int(value):,}".replace(",", separator))


def places(dice: Dice, tally: Tally) -> Tally:
    """Under all the rest."""
    sign, spelling = dice.choice([1, 1, 1, -1]), dice.choice(["{}", "{}", "{}."])
    ranks = [1 + sum(sign * other > sign * own for other in tally.totals) for own in tally.totals]
    return _with_row(tally, len(tally.rows), list(map(spelling.format, ranks)))


def bids(dice: Dice, tally: Tally) -> Tally:
    rounds = len(tally.rows) - len(tally.sums)
    return replace(
        tally, bids=[[str(dice.randrange(4)) for _ in tally.totals] for _ in range(rounds)]
    )


def numbered_headings(dice: Dice, tally: Tally) -> Tally:
    return replace(tally, names=tuple(str(n + 1) for n in range(len(tally.totals))))


def initials(dice: Dice, tally: Tally) -> Tally:
    return replace(tally, names=tuple(dice.sample(_LIKE_DIGITS, len(tally.totals))))


def date(dice: Dice, sheet: Sheet) -> None:
    day, month, year = dice.randint(1, 28), dice.randint(1, 12), dice.randint(19, 35)
    spellings = [f"{day}.{month}.", f"{day}.{month}.{year}", f"{day:02}.{month:02}.20{year}"]
    _write_above(dice, sheet, dice.choice([*spellings, f"{month}/{day}", f"{month}/{day}/{year}"]))


def year(dice: Dice, sheet: Sheet) -> None:
    _write_above(dice, sheet, str(dice.randint(2019, 2035)))


def _write_above(dice: Dice, sheet: Sheet, text: str) -> None:
    """Over one of the columns, and above all other writing."""
    x = dice.choice(list(sheet.cells.values())).mean(0)[0] + dice.spread(0.5)
    y = box_of(sheet.writer.writing.glyphs)[0, 1] - dice.uniform(1, 2.5)
    low, high = Scribe(dice, sheet.writer, 0).write(sheet.writer.word(text), x, y, 9)
    sheet.box = np.array([np.minimum(sheet.box[0], low - 1), np.maximum(sheet.box[1], high + 1)])


def thumb(dice: Dice, sheet: Sheet) -> None:
    """From the paper's nearer side or its foot, onto a number at the table's edge."""
    boxes = np.array(list(sheet.cells.values()))
    degrees = dice.choice([0, 0, 180, 180, 90])
    outward = pose(degrees=degrees)[:2, 0]
    reach = boxes.mean(1) @ outward
    x, y = dice.choice(list(boxes[reach > reach.max() - 1])).mean(0) + outward * dice.uniform(
        0, 1.2
    )
    place, cm = pose(x, y, degrees + dice.spread(35)), _centimetre(dice)
    sheet.things.append(lambda stage: things.finger(dice, stage, place, 1.2 * cm, 12))


def pen(dice: Dice, sheet: Sheet) -> None:
    """Across a number."""
    cm, (x, y) = _centimetre(dice), dice.choice(list(sheet.cells.values())).mean(0)
    place = pose(x, y, dice.uniform(0, 360)) @ pose(-dice.uniform(1.5, 7) * cm)
    sheet.things.append(lambda stage: things.pen(dice, stage, place, cm))


def anything(dice: Dice, sheet: Sheet, at: Floats) -> None:
    """Lays one of the things that are found on a pad."""
    place, cm = pose(at[0], at[1], dice.uniform(0, 360)), _centimetre(dice)
    ways: list[Callable[[Stage], None]] = [
        *[lambda stage: things.finger(dice, stage, place, 1.2 * cm, 20)] * 4,
        *[lambda stage: things.pen(dice, stage, place @ pose(-dice.uniform(0, 8) * cm), cm)] * 4,
        lambda stage: things.hand(dice, stage, place @ pose(8 * cm), cm),
        lambda stage: things.slab(dice, stage, place, dice.uniform(0.6, 3) * cm),
        lambda stage: things.glass(dice, stage, place, dice.uniform(2, 4) * cm),
        lambda stage: things.crumb(dice, stage, place, dice.uniform(0.5, 1.2) * cm),
    ]
    sheet.things.append(dice.choice(ways))


def _centimetre(dice: Dice) -> float:
    """In the heights of digits, which people write 4 to 10 mm high."""
    return dice.log_uniform(1, 2.5)
