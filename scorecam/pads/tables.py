"""The ways in which a grid's numbers can be divided among players."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from scorecam.pads.cells import COLUMN, ROW, GridLine, GridPlace, is_a_number, value_of
from scorecam.pads.grid import BLANK, Margin, Number, PadGrid, Word
from scorecam.pads.labels import Meaning

ACROSS = 0.02
"""The prior weight of each player having a row, relative to each having a column."""

_PLAYERS = {1: 0.06, 2: 0.25, 3: 0.2, 4: 0.25, 5: 0.1, 6: 0.08, 7: 0.02, 8: 0.01}
"""The prior probability of each number of players."""
_MANY_PLAYERS, _IN_PAIRS, _RAGGED = 0.0004, 0.02, 0.3
"""The prior weights of more than 8 players, of a `paired` table, and of a `ragged` one."""
_HEADED, _TITLED, _SUMMED = 8, 200, 1000
"""The factors for players who lie along the only side with words, under a title such as Player, and
at right angles to a label such as Total."""
_CONTRARY = 1e-4
"""The factor for a table that contradicts the labels, or the number of names given."""
_ROUNDS_AS_PLAYERS = 1e-6
_SPARSEST = 0.25
"""An unnamed line with less than this share of the fullest line's numbers is not a player's."""
NO_PLAYERS = (Meaning.SUM, Meaning.NO_SCORE, Meaning.ROUNDS)

Excluded: TypeAlias = Literal["rounds", "headings", "above", "places", "bids", "labelled", "form"]


class Exclusion(NamedTuple):
    """Rows or columns that are left out, and why. The kind `form` means that the form says so."""

    kind: Excluded
    lines: tuple[GridLine, ...]


@dataclass(frozen=True)
class PlayerTable:
    """A grid divided among players. With `across`, each player has a row.

    `lines[player][step]` is a place, and `heads[player]` the index of that player's row or column.
    In a `paired` table, each line alternates between a column of scores and one of running totals.
    `evidence` is the log weight of this division.
    """

    grid: PadGrid
    across: bool
    lines: Sequence[Sequence[GridPlace]]
    heads: Sequence[int]
    paired: bool = False
    evidence: float = 0
    exclusions: tuple[Exclusion, ...] = ()

    @property
    def steps(self) -> Margin:
        return self.grid.columns if self.across else self.grid.rows

    @property
    def players(self) -> Margin:
        return self.grid.rows if self.across else self.grid.columns

    @property
    def length(self) -> int:
        """How many steps it has."""
        return len(self.lines[0]) if self.lines else 0

    def number(self, place: GridPlace) -> Number:
        return self.grid.numbers.get(place, BLANK)

    def is_filled(self, place: GridPlace) -> bool:
        return self.number(place).is_filled

    def values(self, places: Iterable[GridPlace]) -> list[float]:
        """The likeliest numbers, without strokes and blanks."""
        texts = (self.number(place).text for place in places if self.is_filled(place))
        return [value_of(text) or 0 for text in texts if is_a_number(text)]

    def along(self, place: GridPlace) -> int:
        """The index of this place's row, or of its column if the table is `across`."""
        return place.column if self.across else place.row

    def place(self, head: int, along: int) -> GridPlace:
        """Where a player's line crosses a step's. Both are given as indices in the grid."""
        return GridPlace(head, along) if self.across else GridPlace(along, head)

    def step(self, n: int) -> list[GridPlace]:
        """Each player's place in one step."""
        return [line[n] for line in self.lines]

    def step_line(self, n: int) -> GridLine:
        return GridLine(COLUMN if self.across else ROW, self.along(self.lines[0][n]))

    def player_line(self, player: int) -> GridLine:
        return GridLine(ROW if self.across else COLUMN, self.heads[player])

    def cross_sums(self) -> Iterator[tuple[GridPlace, list[GridPlace]]]:
        """Each place in a line labelled as the sum of all players, with the places it adds."""
        heads = [n for n in self.players.words if self.players.meaning(n) is Meaning.SUM]
        for head in heads if len(heads) == 1 else ():  # several are each player's running totals
            for n in range(0 if self.paired else self.length):
                yield self.place(head, self.step_line(n).number), self.step(n)

    def without_steps(self, steps: Sequence[int], kind: Excluded, evidence: float) -> "PlayerTable":
        lines = [[at for n, at in enumerate(line) if n not in steps] for line in self.lines]
        exclusions = (*self.exclusions, Exclusion(kind, tuple(map(self.step_line, steps))))
        return replace(self, lines=lines, evidence=self.evidence + evidence, exclusions=exclusions)

    def without_players(
        self, players: Sequence[int], kind: Excluded, evidence: float = 0
    ) -> "PlayerTable":
        kept = [n for n in range(len(self.lines)) if n not in players]
        return replace(
            self,
            lines=[self.lines[n] for n in kept],
            heads=[self.heads[n] for n in kept],
            evidence=self.evidence + evidence,
            exclusions=(*self.exclusions, Exclusion(kind, tuple(map(self.player_line, players)))),
        )

    def weighed(self, names: int) -> "PlayerTable":
        """Adds the prior of its number of players. `names` is the known number, or 0."""
        chance = _PLAYERS.get(len(self.lines), _MANY_PLAYERS)
        chance *= _CONTRARY if names not in (0, len(self.lines)) else 1
        return replace(self, evidence=self.evidence + math.log(chance))


def whole(grid: PadGrid, across: bool) -> PlayerTable:
    """The table of all lines that no label excludes. Sums before the scores are moved last."""
    table = PlayerTable(grid, across, (), ())
    filled = [
        (step, head)
        for place, number in grid.numbers.items()
        for step, head in [place[::-1] if across else place]
        if number.readings != BLANK.readings
        and table.steps.meaning(step) is not Meaning.NO_SCORE
        and table.players.meaning(head) not in NO_PLAYERS
    ]
    steps, heads = (sorted({pair[axis] for pair in filled}) for axis in (0, 1))
    first = next((n for n, s in enumerate(steps) if table.steps.meaning(s) is not Meaning.SUM), 0)
    steps = [*steps[first:], *steps[:first]]
    lines = [[table.place(head, step) for step in steps] for head in heads]
    table = PlayerTable(grid, across, lines, heads, evidence=math.log(_orientation_weight(table)))
    return without_strays(table, _SPARSEST)


def _orientation_weight(table: PlayerTable) -> float:
    """The weight that the labels give to the players lying this way round."""
    players, steps = (
        {w.meaning for w in side.words.values()} for side in (table.players, table.steps)
    )
    chance = ACROSS if table.across else 1
    chance *= _HEADED if len(table.players.words) > 1 >= len(table.steps.words) else 1
    chance *= _HEADED if any(table.players.names.values()) else 1
    chance *= _ROUNDS_AS_PLAYERS if Meaning.ROUND in players else 1
    chance *= _SUMMED if Meaning.SUM in steps or "sum" in table.steps.uses.values() else 1
    if table.players.title is Meaning.PLAYERS:
        return chance * _TITLED
    return chance * (_CONTRARY if table.players.title and Meaning.ROUND not in steps else 1)


def without_strays(table: PlayerTable, share: float) -> PlayerTable:
    """Drops a photo's unnamed lines, such as a date, with at most `share` of the most numbers."""
    counts = [sum(map(table.is_filled, line)) for line in table.lines]
    kept = [
        n
        for n, (line, head) in enumerate(zip(table.lines, table.heads, strict=True))
        if counts[n] > share * max(counts)
        or head in table.players.words
        or head in table.players.uses
        or (counts[n] and not any(table.number(place).outline for place in line))
    ]
    lines = [table.lines[n] for n in kept]
    used = [n for n in range(table.length) if any(line[n] in table.grid.numbers for line in lines)]
    lines = [[line[n] for n in used] for line in lines]
    return replace(table, lines=lines, heads=[table.heads[n] for n in kept])


def paired(table: PlayerTable) -> Iterator[PlayerTable]:
    """The variant in which each player has two columns: scores, and running totals."""
    names = [table.players.words.get(head, Word()).text for head in table.heads]
    are_told = table.steps.uses or "count" in table.players.uses.values()
    are_named = any(a and b and a not in b for a, b in zip(names[::2], names[1::2], strict=False))
    if len(table.lines) % 2 == 0 and table.length > 1 and not (are_told or are_named):
        pairs = zip(table.lines[::2], table.lines[1::2], strict=True)
        lines = [[place for two in zip(*pair, strict=True) for place in two] for pair in pairs]
        evidence = table.evidence + math.log(_IN_PAIRS)
        yield replace(
            table, lines=lines, heads=heads_of_pairs(table), paired=True, evidence=evidence
        )


def heads_of_pairs(table: PlayerTable) -> list[int]:
    """For each pair of neighbouring lines, the index of the one that has the name."""
    words = table.players.words
    pairs = zip(table.heads[::2], table.heads[1::2], strict=True)
    return [second if second in words and first not in words else first for first, second in pairs]


def ragged(table: PlayerTable) -> Iterator[PlayerTable]:
    """The variant in which each sum is directly under its player's last score, at any step."""
    lines = []
    for line in table.lines:
        last = max((n for n, place in enumerate(line) if table.is_filled(place)), default=0)
        lines.append([*line[:last], *line[last + 1 :], line[last]])
    is_labelled = any(table.steps.meaning(table.along(at)) for at in table.lines[0])
    if lines != table.lines and not (is_labelled or table.steps.uses):
        yield replace(table, lines=lines, evidence=table.evidence + math.log(_RAGGED))
