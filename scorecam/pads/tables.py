"""The ways in which a grid can be shared out among players."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scorecam.pads.adding import Expectation
from scorecam.pads.cells import NOTHING, Place
from scorecam.pads.grid import Grid, Margin, Number
from scorecam.pads.headings import counts_rounds, says_sum

_PLAYERS = {1: 0.06, 2: 0.25, 3: 0.2, 4: 0.25, 5: 0.1, 6: 0.08, 7: 0.02, 8: 0.01}
_MANY_PLAYERS, _ACROSS, _IN_PAIRS, _RAGGED = 0.0004, 0.02, 0.02, 0.3
_HEADED = 8
"""How much likelier the players are along the only side that has words."""
_OTHER_COUNT = 1e-4
"""Where the number of names that were given is not that of the players."""
_BLANK = Number({NOTHING: 1})


@dataclass(frozen=True)
class Table:
    """`lines` has each player's places, step by step, and `heads` their rows or columns.

    `steps` is the margin that runs along the lines. `paired` lines take turns between a column of
    scores and one of running totals. `evidence` is the logarithm of how likely all that is.
    """

    grid: Grid
    across: bool
    lines: Sequence[Sequence[Place]]
    heads: Sequence[int]
    paired: bool = False
    evidence: float = 0

    @property
    def steps(self) -> Margin:
        return self.grid.columns if self.across else self.grid.rows

    @property
    def players(self) -> Margin:
        return self.grid.rows if self.across else self.grid.columns

    def number(self, place: Place) -> Number:
        return self.grid.numbers.get(place, _BLANK)

    def is_filled(self, place: Place) -> bool:
        return self.number(place).readings.get(NOTHING, 0) < 0.5

    def along(self, place: Place) -> int:
        """Its index in `steps`."""
        return place.column if self.across else place.row


def tables(grid: Grid, prior: Expectation, names: int) -> Iterator[Table]:
    """`names` is the number of players, or 0 where that is not known."""
    for across in (False, True):
        whole = _whole(grid, across)
        for table in (whole, *_without_a_count(whole, prior)):
            for variant in (table, *_paired(table), *_ragged(table)):
                count = len(variant.lines)
                chance = _PLAYERS.get(count, _MANY_PLAYERS)
                chance *= _OTHER_COUNT if names not in (0, count) else 1
                if count and variant.lines[0]:
                    yield replace(variant, evidence=variant.evidence + math.log(chance))


def _whole(grid: Grid, across: bool) -> Table:
    table = Table(grid, across, (), ())
    filled = [place[::-1] if across else place for place in grid.numbers]
    steps = sorted({step for step, _ in filled} - table.steps.outside)
    heads = sorted({head for step, head in filled if step in steps} - table.players.outside)
    lines = [[Place(head, s) if across else Place(s, head) for s in steps] for head in heads]
    chance = _ACROSS if across else 1
    chance *= _HEADED if len(table.players.words) > 1 >= len(table.steps.words) else 1
    words = [word.text for word in table.players.words.values()]
    chance *= (
        _OTHER_COUNT if any(map(counts_rounds, words)) or sum(map(says_sum, words)) == 1 else 1
    )
    return _without_strays(Table(grid, across, lines, heads, evidence=math.log(chance)))


def _without_strays(table: Table) -> Table:
    """A date or a page number beside the scores in a photo is no player."""
    counts = [sum(map(table.is_filled, line)) for line in table.lines]
    kept = [
        n
        for n, line in enumerate(table.lines)
        if 4 * counts[n] > max(counts)
        or table.heads[n] in table.players.words
        or (counts[n] and not any(table.number(place).outline for place in line))
    ]
    return replace(
        table, lines=[table.lines[n] for n in kept], heads=[table.heads[n] for n in kept]
    )


def _without_a_count(table: Table, prior: Expectation) -> Iterator[Table]:
    """Where the first line may number the rounds."""
    if len(table.lines) > 1 and (evidence := _counts(table, table.lines[0], prior)):
        ends_early = not table.is_filled(table.lines[0][-1])
        nameless = table.players.words and table.heads[0] not in table.players.words
        chance = 0.5 if ends_early or nameless else 0.002
        evidence += table.evidence + math.log(chance)
        yield replace(table, lines=table.lines[1:], heads=table.heads[1:], evidence=evidence)


def _counts(table: Table, places: Sequence[Place], prior: Expectation) -> float:
    """The logarithm of how much likelier these are 1, 2, 3 and so on than scores, or 0."""
    numbers = [table.number(place) for place in places if table.is_filled(place)]
    chances = [number.readings.get(str(n), 0) for n, number in enumerate(numbers, 1)]
    if len(numbers) < 3 or sum(chance < 0.05 for chance in chances) > len(numbers) // 5:
        return 0
    return sum(math.log((chance + 0.002) / prior.density(n)) for n, chance in enumerate(chances, 1))


def _paired(table: Table) -> Iterator[Table]:
    if table.lines and len(table.lines) % 2 == 0 and len(table.lines[0]) > 1:
        pairs = zip(table.lines[::2], table.lines[1::2], strict=True)
        lines = [[place for two in zip(*pair, strict=True) for place in two] for pair in pairs]
        words = table.players.words
        heads = [
            b if b in words and a not in words else a
            for a, b in zip(table.heads[::2], table.heads[1::2], strict=True)
        ]
        yield Table(
            table.grid, table.across, lines, heads, True, table.evidence + math.log(_IN_PAIRS)
        )


def _ragged(table: Table) -> Iterator[Table]:
    """Where each sum stands right under its own last score, and some have had a turn more."""
    lines = []
    for line in table.lines:
        last = max((n for n, place in enumerate(line) if table.is_filled(place)), default=0)
        lines.append([*line[:last], *line[last + 1 :], line[last]])
    if lines != table.lines:
        yield replace(table, lines=lines, evidence=table.evidence + math.log(_RAGGED))
