"""What people write on a pad: names, scores and sums, with now and then a slip."""

import string
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from models.training.pad.shapes import SYMBOLS
from models.training.pad.writers import HALF
from models.training.render.chance import Dice

_SYLLABLES = "an be ca do el fi gu ha is jo ka li mo ne ol pa qui ro su ti ul vi wa yo ze s t r n"
_RANGES = ((0, 9), (0, 12), (0, 30), (2, 48), (10, 99), (60, 240), (-15, 40))


@dataclass(frozen=True)
class Tally:
    """`rows` has a text for each player, and `sums` the indices of the rows that are sums.

    A text after a `~` is struck out, and so is each of the `struck_rows` with one long stroke.
    `bids` has a small number to stand beside each score.
    """

    rows: list[list[str]]
    sums: frozenset[int]
    totals: Sequence[float]
    names: tuple[str, ...] = ()
    struck_rows: frozenset[int] = frozenset()
    bids: Sequence[Sequence[str]] = ()


def word(dice: Dice) -> str:
    if dice.chance(0.25):
        return "".join(dice.choices(string.ascii_uppercase, k=dice.choice([1, 2, 2, 3])))
    text = "".join(dice.choices(_SYLLABLES.split(), k=dice.randint(2, 3)))
    return dice.choice([text.title(), text.title(), text.upper(), text])


def game(dice: Dice, way: str | None = None) -> Tally:
    """With a final `sum`, with `subtotals` too, with `running` totals, or with `none` of these."""
    players, (low, high) = dice.choice([2, 2, 3, 3, 4, 4, 5, 6]), dice.choice(_RANGES)
    way = way or dice.choice(["sum"] * 4 + ["subtotals", "running"])
    rounds = (
        dice.randint(3, 6) if way == "running" else dice.randint(6 if way == "subtotals" else 3, 10)
    )
    scores = dice.arrays.integers(low, high + 1, (rounds, players))
    scores[dice.arrays.random(scores.shape) < dice.choice([0, 0.05, 0.15])] = 0
    nothing = dice.choice(["0", "0", "0", "-", "-", "/", "*", ""])
    rows, sums = list[list[str]](), set[int]()

    def add_up(part: slice) -> None:
        sums.add(len(rows))
        rows.append(list(map(str, scores[part].sum(0))))

    for n, row in enumerate(scores, 1):
        rows.append([str(score) if score else nothing for score in row])
        if way == "running" and 1 < n < rounds:
            add_up(slice(n))
        elif way == "subtotals" and n in (rounds // 2, rounds):
            add_up(slice(0 if n < rounds else rounds // 2, n))
    if way != "none":
        add_up(slice(None))
    return Tally(rows, frozenset(sums), scores.sum(0).tolist())


def with_a_wrong_sum(dice: Dice, tally: Tally) -> Tally:
    """One final sum is off by a carry, by a little, by a score, or has its digits swapped."""
    player = dice.randrange(len(tally.totals))
    total, first = int(tally.totals[player]), tally.rows[0][player]
    swapped = int(str(abs(total))[:-2] + str(abs(total))[-2:][::-1])
    left_out = total - int(first) if first.isdigit() else total
    slips = [total + gap for gap in (-10, -10, 10, -100, -1, 1, 2)] + [swapped, left_out]
    rows = [list(row) for row in tally.rows]
    rows[-1][player] = str(dice.choice([n for n in slips if n != total and n * total >= 0]))
    return replace(tally, rows=rows)


def figures(dice: Dice, rows: int, columns: int, digits: int | None = None) -> Tally:
    """Numbers that mean nothing, so that every digit is as common in every place."""
    lengths = dice.choice([(1,), (1,), (1, 1, 1, 2), (1, 2), (2,), (1, 2, 2, 3), (2, 3, 3, 4)])
    odd, pointed = dice.choice([0, 0.05, 0.2]), dice.choice([0, 0, 0, 0.05, 0.4])

    def text() -> str:
        number = "".join(dice.choices("01123456789", k=digits or dice.choice(lengths)))
        if digits is None and dice.chance(odd):
            return dice.choice(["-", "/", "*", "", "", f"-{number}", f"-{number}", f"+{number}"])
        if digits is None and dice.chance(odd / 4):
            return dice.choice([*SYMBOLS, *"ABCDEFGHKLMNPRSTUVWZ"])
        if digits is None and dice.chance(pointed):
            rest = dice.choice(
                ["5", "5", "", str(dice.randrange(100)), f"{dice.randrange(1000):03}"]
            )
            point = dice.choice(",,,..'" if len(rest) == 3 else ",." if rest else ".")
            return number[:2] + (HALF if dice.chance(0.15) else point + rest)
        return number

    sums = frozenset(np.flatnonzero(dice.arrays.random(rows) < 0.15).tolist()) | {rows - 1}
    texts = [[text() for _ in range(columns)] for _ in range(rows)]
    struck = frozenset([dice.randrange(rows)] if digits is None and dice.chance(0.15) else [])
    return Tally(texts, sums - {0}, [], struck_rows=struck)
