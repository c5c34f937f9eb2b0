"""What people write on a pad: names, scores and sums, with now and then a slip."""

import string
from dataclasses import dataclass, replace

import numpy as np

from models.training.render.chance import Dice

_SYLLABLES = "an be ca do el fi gu ha is jo ka li mo ne ol pa qui ro su ti ul vi wa yo ze s t r n"
_RANGES = ((0, 9), (0, 12), (0, 30), (2, 48), (10, 99), (60, 240), (-15, 40))


@dataclass(frozen=True)
class Tally:
    """`rows` has a text for each player, and `sums` the indices of the rows that are sums."""

    rows: list[list[str]]
    sums: frozenset[int]
    totals: list[int]
    names: tuple[str, ...] = ()


def word(dice: Dice) -> str:
    if dice.chance(0.25):
        return "".join(dice.choices(string.ascii_uppercase, k=dice.choice([1, 2, 2, 3])))
    text = "".join(dice.choices(_SYLLABLES.split(), k=dice.randint(2, 3)))
    return dice.choice([text.title(), text.title(), text.upper(), text])


def game(dice: Dice) -> Tally:
    """With a final sum, with subtotals too, or with a running total under each score."""
    players, (low, high) = dice.choice([2, 2, 3, 3, 4, 4, 5, 6]), dice.choice(_RANGES)
    way = dice.choice(["sum"] * 4 + ["subtotals", "running"])
    rounds = dice.randint(3, 6) if way == "running" else dice.randint(3 + 3 * (way != "sum"), 10)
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
    add_up(slice(None))
    return Tally(rows, frozenset(sums), scores.sum(0).tolist())


def with_a_wrong_sum(dice: Dice, tally: Tally) -> Tally:
    """One final sum is off by a carry, by a little, by a score, or has its digits swapped."""
    player = dice.randrange(len(tally.totals))
    total, first = tally.totals[player], tally.rows[0][player]
    swapped = int(str(abs(total))[:-2] + str(abs(total))[-2:][::-1])
    left_out = total - int(first) if first.isdigit() else total
    slips = [total + gap for gap in (-10, -10, 10, -100, -1, 1, 2)] + [swapped, left_out]
    rows = [list(row) for row in tally.rows]
    rows[-1][player] = str(dice.choice([n for n in slips if n != total and n * total >= 0]))
    return replace(tally, rows=rows)


def figures(dice: Dice, rows: int, columns: int, digits: int | None = None) -> Tally:
    """Numbers that mean nothing, so that every digit is as common in every place."""
    lengths = dice.choice([(1,), (1,), (1, 1, 1, 2), (1, 2), (2,), (1, 2, 2, 3), (2, 3, 3, 4)])
    odd = dice.choice([0, 0.05, 0.2])

    def text() -> str:
        number = "".join(dice.choices("01123456789", k=digits or dice.choice(lengths)))
        if digits is None and dice.chance(odd):
            return dice.choice(["-", "/", "*", "", "", f"-{number}", f"-{number}", f"+{number}"])
        return number

    sums = frozenset(np.flatnonzero(dice.arrays.random(rows) < 0.15).tolist()) | {rows - 1}
    return Tally([[text() for _ in range(columns)] for _ in range(rows)], sums - {0}, [])
