"""Whole games as they stand on printed forms, scored without the use of scorecam's form files."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from models.training.pad.tallies import Tally
from models.training.render.chance import Dice

GAMES = ("kniffel", "yahtzee", "yatzy", "golf")

_FACES = ("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes")
_BONUS_FROM = 63


class Play(NamedTuple):
    """`hints` are the words that are printed for the tally's rows."""

    tally: Tally
    hints: list[str]


class _Row(NamedTuple):
    """A `derived` row is a sum or a bonus, which people may leave empty."""

    hint: str
    value: int
    derived: bool = False


def play(dice: Dice, game: str, *, summed: bool) -> Play:
    edition = dice.random()
    players = dice.randint(1, 4) if game == "golf" else dice.choice([1, 2, 2, 3, 3, 4, 5])
    columns = [_COLUMNS[game](dice, edition) for _ in range(players)]
    nothing = "0" if game == "golf" else dice.choice(["0", "-", "-", "/", "*"])

    def text(row: _Row) -> str:
        return "" if row.derived and not (summed and row.value) else str(row.value or nothing)

    rows = [list(map(text, row)) for row in zip(*columns, strict=True)]
    sums = frozenset(n for n, row in enumerate(columns[0]) if row.derived)
    totals = [column[-1].value for column in columns]
    return Play(Tally(rows, sums, totals), [row.hint for row in columns[0]])


def _best(dice: Dice, worth: Callable[[list[int]], int], tries: int) -> int:
    """The most that some throws of five dice are worth."""
    return max(worth([dice.randint(1, 6) for _ in range(5)]) for _ in range(tries))


def _alike(throw: list[int], count: int) -> list[int]:
    """The faces that show so often, the highest first."""
    return sorted((face for face, n in Counter(throw).items() if n >= count), reverse=True)


def _upper(dice: Dice, bonus: int) -> list[_Row]:
    counts = dice.choices(range(6), (2, 9, 22, 42, 22, 3), k=6)
    rows = [_Row(_FACES[n], (n + 1) * count) for n, count in enumerate(counts)]
    points = sum(row.value for row in rows)
    earned = bonus * (points >= _BONUS_FROM)
    return [*rows, _Row("Sum", points, True), _Row(f"Bonus {bonus}", earned, True)]


def _kniffel(dice: Dice, edition: float, *, american: bool = False) -> list[_Row]:
    upper = _upper(dice, 35)
    above = _Row("Upper total", upper[-2].value + upper[-1].value, True)
    lower = [
        _Row("3 of a kind", _best(dice, lambda throw: sum(throw) * bool(_alike(throw, 3)), 12)),
        _Row("4 of a kind", _best(dice, lambda throw: sum(throw) * bool(_alike(throw, 4)), 50)),
        _Row("Full house 25", 25 * dice.chance(0.8)),
        _Row("Small 30", 30 * dice.chance(0.9)),
        _Row("Large 40", 40 * dice.chance(0.7)),
        _Row("5 alike 50", 50 * dice.chance(0.3)),
        _Row("Chance", _best(dice, sum, 6)),
    ]
    if american:
        further = 100 * (lower[5].value > 0 and dice.chance(0.25))
        lower[5:] = lower[5:][:: -1 if edition < 0.25 else 1]
        lower.append(_Row("Bonus 100", further, not further))
    below = _Row("Lower total", sum(row.value for row in lower), True)
    parts = [above, below] if american and edition > 0.5 else [below, above]
    return [*upper, above, *lower, *parts, _Row("Total", above.value + below.value, True)]


def _yatzy(dice: Dice, edition: float) -> list[_Row]:
    def sets(size: int, count: int = 1) -> Callable[[list[int]], int]:
        return lambda throw: (
            size * sum(_alike(throw, size)[:count]) * (len(_alike(throw, size)) >= count)
        )

    def house(throw: list[int]) -> int:
        return sum(throw) * (sorted(Counter(throw).values()) == [2, 3])

    upper = _upper(dice, 50)
    lower = [
        _Row("1 pair", _best(dice, sets(2), 6)),
        _Row("2 pairs", _best(dice, sets(2, 2), 10)),
        _Row("3 alike", _best(dice, sets(3), 10)),
        _Row("4 alike", _best(dice, sets(4), 45)),
        _Row("Small 15", 15 * dice.chance(0.55)),
        _Row("Large 20", 20 * dice.chance(0.55)),
        _Row("House", _best(dice, house, 40)),
        _Row("Chance", _best(dice, sum, 6)),
        _Row("Yatzy 50", 50 * dice.chance(0.3)),
    ]
    return [*upper, *lower, _Row("Total", sum(row.value for row in upper[-2:] + lower), True)]


def _golf(dice: Dice, edition: float) -> list[_Row]:
    """Nine holes or eighteen."""
    skill = dice.uniform(3.5, 6)
    holes = [_Row(str(n), max(1, round(dice.gauss(skill, 1.4)))) for n in range(1, 19)]
    out, back = (sum(hole.value for hole in half) for half in (holes[:9], holes[9:]))
    if edition < 0.5:
        return [*holes[:9], _Row("Total", out, True)]
    sums = [_Row("In", back, True), _Row("Total", out + back, True)]
    return [*holes[:9], _Row("Out", out, True), *holes[9:], *sums]


_COLUMNS: dict[str, Callable[[Dice, float], list[_Row]]] = {
    "kniffel": _kniffel,
    "yahtzee": lambda dice, edition: _kniffel(dice, edition, american=True),
    "yatzy": _yatzy,
    "golf": _golf,
}
