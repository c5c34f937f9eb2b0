"""What is said of one table: its faults, its doubts, and the turn that led to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scorecam.games.game import Sheet
from scorecam.games.iota import legality, turns
from scorecam.games.iota.cards import DECK, WILD, Card, described
from scorecam.games.iota.table import Place, Table, names
from scorecam.games.options import Options, Rule
from scorecam.games.reading import Reading, flaw_problems
from scorecam.games.words import listed
from scorecam.results import Alternative, Doubt, Problem

WILDS = Rule("wilds", ("any", "unplayed"))
SCORING = Rule("scoring", ("on", "off"))


@dataclass(frozen=True)
class Turn:
    """`played` is None for a table that no known turn led to."""

    table: Table
    options: Options
    played: Sequence[Place] | None = None
    swapped: Sequence[Place] = ()
    last: bool = False

    @property
    def unplayed(self) -> bool:
        return self.options.value(WILDS) == "unplayed"

    @property
    def scored(self) -> bool:
        return self.options.value(SCORING) == "on"

    def faults(self) -> list[Problem]:
        """Of the whole grid, or of a turn's own lines: older faults were reported before."""
        found = list(legality.problems(self.table, unplayed=self.unplayed))
        if self.played is None:
            return found
        changed = [*self.played, *self.swapped]
        own = {place.name for place in changed}
        near = {place.name for line in self.table.through(changed) for place in line}
        found = [p for p in found if (near if p.code == "impossible-wild" else own) & set(p.cells)]
        if reason := turns.fault(self.table.readings, self.played):
            found.append(Problem("illegal-move", reason, names(self.played)))
        return found

    def total(self) -> int | None:
        if self.played is None or not self.scored or self.faults():
            return None
        return _points(self.table, self.played, self.last)

    def sheet(self) -> Sheet:
        flaws = flaw_problems({place.name: r for place, r in self.table.readings.items()})
        total, played = self.total(), self.played or ()
        items = () if total is None else tuple(turns.breakdown(self.table, played, last=self.last))
        doubtful = sorted(place for place, r in self.table.readings.items() if r.doubtful)
        return Sheet(
            total=total,
            range=None
            if total is None
            else (self._bound(hopeful=False), self._bound(hopeful=True)),
            items=items,
            doubts=tuple(map(self._doubt, doubtful)),
            problems=(*self.faults(), *flaws),
            notes=tuple(self._notes()),
            slips=tuple(turns.slips(items)),
            played=names(played),
            wins=self.last and bool(played) and not self.scored and not self.faults(),
        )

    def _rivals(self, place: Place) -> Sequence[tuple[Card, float]]:
        reading = self.table.readings[place]
        if reading.rivals or not reading.doubtful:
            return reading.rivals
        taken = {reading.piece, *(other.sure for other in self.table.readings.values())}
        fitting = [c for c in legality.fitting(self.table, place) if c not in taken]
        others = fitting or [card for card in DECK if card not in taken]
        return [(card, 1 / (len(others) + len(reading.named))) for card in others]

    def _doubt(self, place: Place) -> Doubt:
        counted = self.played is not None and self.total() is not None
        alternatives = []
        for card, probability in self._rivals(place):
            table = self.table.but(place, Reading(card))
            if self.table.readings[place].rivals:
                total = replace(self, table=table).total()
            else:  # these all fit, and may be many
                total = _points(table, self.played or (), self.last) if counted else None
            alternatives.append(Alternative(str(card), round(probability, 4), total))
        return Doubt(place.name, str(self.table.cards.get(place, "?")), tuple(alternatives))

    def _bound(self, *, hopeful: bool) -> int:
        pick, readings = max if hopeful else min, {}
        for place, reading in self.table.readings.items():
            possible = [reading.piece or WILD, *dict(self._rivals(place))]
            readings[place] = Reading(pick(possible, key=lambda card: card.points))
        return _points(Table(readings), self.played or (), self.last)

    def _notes(self) -> Iterator[str]:
        def told(place: Place) -> str:
            return f"{self.table.cards.get(place, '?')} in {place.name}"

        for place in self.swapped:
            yield f"swapped a wild for {told(place)}"
        if self.played is not None:
            yield f"played {listed(map(told, self.played))}" if self.played else "passed"
        for place, meanings in legality.wild_meanings(self.table, unplayed=self.unplayed).items():
            if meanings:
                yield f"the wild in {place.name} can stand for {described(meanings)}"


def _points(table: Table, played: Sequence[Place], last: bool) -> int:
    return sum(item.points for item in turns.breakdown(table, played, last=last))
