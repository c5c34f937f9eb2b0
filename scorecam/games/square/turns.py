"""Makes the sheet for one table: its faults, its doubts, and the score of the turn before it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic

from scorecam.core.game import Sheet
from scorecam.core.options import Options
from scorecam.core.reading import P, Reading, flaw_problems
from scorecam.core.results import Alternative, Doubt, Problem
from scorecam.core.squaregrid import Place, names
from scorecam.core.words import listed, say
from scorecam.games.square import legality, placing
from scorecam.games.square.rules import Run, SquareRules
from scorecam.games.square.table import SquareTable, unseen_problems


@dataclass(frozen=True)
class Turn(Generic[P]):
    """`played` is None for a table that no known turn led to. `swapped` are where wilds lay."""

    game: SquareRules[P]
    table: SquareTable[P]
    options: Options
    played: Sequence[Place] | None = None
    swapped: Sequence[Place] = ()
    last: bool = False

    @cached_property
    def faults(self) -> list[Problem]:
        """The grid's faults, or just those in a turn's lines. Older ones were reported before."""
        found = list(legality.problems(self.game, self.table, self.options))
        if self.played is None:
            return found
        changed = [*self.played, *self.swapped]
        own = {place.name for place in changed}
        near = {place.name for line in self.table.through(changed) for place in line}
        found = [
            problem
            for problem in found
            if (near if problem.code == legality.IMPOSSIBLE_WILD else own) & set(problem.cells)
        ]
        if reason := placing.fault(self.table.readings, self.played, self.game.hand):
            found.append(Problem("illegal-move", reason, names(self.played)))
        return found

    @cached_property
    def total(self) -> int | None:
        if self.played is None or not self.game.has_points(self.options) or self.faults:
            return None
        return self._points({})

    def sheet(self) -> Sheet:
        readings, played = self.table.readings, self.played or ()
        flaws = flaw_problems({place.name: reading for place, reading in readings.items()})
        doubtful = sorted(place for place in readings if readings[place].doubtful)
        is_last = self.last and bool(played)
        sheet = Sheet(
            doubts=tuple(map(self._doubt, doubtful)),
            problems=(*self.faults, *flaws, *unseen_problems(self.table)),
            notes=tuple(self._notes()),
            played=names(played),
            wins=is_last and not self.game.has_points(self.options) and not self.faults,
            state=self.table,
        )
        if self.total is None:
            return sheet
        runs = self._runs({})
        items = self.game.items(*runs) if played else []
        if is_last and (last := self.game.last_item(sum(item.points for item in items))):
            items = [*items, last]
        return replace(
            sheet,
            total=self.total,
            range=(self._bound(doubtful, hopeful=False), self._bound(doubtful, hopeful=True)),
            items=tuple(items),
            slips=tuple(self.game.slips(*runs, items)),
        )

    @cached_property
    def _counted(self) -> Mapping[Place, P]:
        """The pieces as they are scored. An unreadable one counts as a wild, or any that fits."""
        unread = self.table.readings.keys() - self.table.pieces.keys()
        return self.table.pieces | {at: self.game.wild or self._rivals(at)[0][0] for at in unread}

    def _runs(self, instead: Mapping[Place, P]) -> tuple[list[Run[P]], Run[P]]:
        """The turn's lines and what it played, with other pieces `instead` of some."""
        pieces, played = {**self._counted, **instead}, self.played or ()
        own, *lines = (
            Run(places, [pieces[at] for at in places])
            for places in (played, *self.table.through(played))
        )
        return lines, own

    def _points(self, instead: Mapping[Place, P]) -> int:
        if not self.played:
            return 0
        points = self.game.points(*self._runs(instead))
        return self.game.points_if_last(points) if self.last else points

    def _rivals(self, place: Place) -> Sequence[tuple[P, float]]:
        reading, box = self.table.readings[place], self.game.box
        if reading.rivals or not reading.doubtful:
            return reading.rivals
        taken = Counter(other.sure for other in self.table.readings.values())
        kinds = [piece for piece in box if piece not in (reading.piece, self.game.wild)]
        left = [piece for piece in kinds if taken[piece] < box[piece]] or kinds
        others = [p for p in legality.fitting(self.game, self.table, place) if p in left] or left
        return [(piece, 1 / (len(others) + len(reading.named))) for piece in others]

    def _doubt(self, place: Place) -> Doubt:
        alternatives = []
        for piece, probability in self._rivals(place):
            if self.table.readings[place].rivals:
                total = replace(self, table=self.table.but(place, Reading(piece))).total
            else:  # these all fit, and may be many
                total = None if self.total is None else self._points({place: piece})
            alternatives.append(Alternative(str(piece), round(probability, 4), total))
        return Doubt(place.name, str(self.table.pieces.get(place, "?")), tuple(alternatives))

    def _bound(self, doubtful: Sequence[Place], *, hopeful: bool) -> int:
        """The total with the best or the worst piece in each doubtful place, chosen one by one."""
        pick, chosen = max if hopeful else min, dict[Place, P]()
        for place in doubtful:
            possible = [self._counted[place], *dict(self._rivals(place))]
            chosen = pick((chosen | {place: piece} for piece in possible), key=self._points)
        return self._points(chosen)

    def told(self, place: Place) -> str:
        return say("{card} in {cell}", card=self.table.pieces.get(place, "?"), cell=place.name)

    def _notes(self) -> Iterator[str]:
        yield from self.swap_notes()
        if self.played:
            yield say("played {cards}", cards=listed(map(self.told, self.played)))
        elif self.played is not None:
            yield say("passed")
        yield from self.remarks()

    def swap_notes(self) -> Iterator[str]:
        return (say("swapped a wild for {told}", told=self.told(place)) for place in self.swapped)

    def remarks(self) -> Iterator[str]:
        found = self.game.remarks(self.table, self.options)
        return (found[place] for place in found if self.played is None or place in self.played)
