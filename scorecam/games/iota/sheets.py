"""Makes the sheet for one table: its faults, its doubts, and the score of the turn before it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scorecam.core.game import Sheet
from scorecam.core.options import Options, Rule, Setting
from scorecam.core.reading import Reading, flaw_problems
from scorecam.core.results import Alternative, Doubt, Problem
from scorecam.core.squaregrid import Place, names
from scorecam.core.words import listed, say
from scorecam.games.iota import legality, turns
from scorecam.games.iota.cards import DECK, WILD, Card, CardTable, described
from scorecam.games.iota.slips import slips
from scorecam.games.square import placing
from scorecam.games.square.table import unseen_problems

WILDS = Rule(
    "wilds",
    say("a wild stands for"),
    {"any": say("any card"), "unplayed": say("a card that is not on the table")},
)
SCORING = Rule("scoring", say("points"), {"on": say("are counted"), "off": say("are not counted")})
PLAYED = Setting(
    "played",
    say("played this turn"),
    "Rc3,Yc1",
    of_cells=True,
    help=say("Score one IOTA turn, as in Rc3,Yc1."),
    metavar="CARDS",
)
LAST = Setting(
    "last", say("the final turn ended the game"), help=say("IOTA's final turn ended the game.")
)
OVER = Setting(
    "over",
    say("the game is over, though no turn ended it"),
    help=say("IOTA's game was broken off, and no turn ended it."),
)


@dataclass(frozen=True)
class Turn:
    """`played` is None for a table that no known turn led to."""

    table: CardTable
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

    @cached_property
    def faults(self) -> list[Problem]:
        """The grid's faults, or just those in a turn's lines. Older ones were reported before."""
        found = list(legality.problems(self.table, unplayed=self.unplayed))
        if self.played is None:
            return found
        changed = [*self.played, *self.swapped]
        own = {place.name for place in changed}
        near = {place.name for line in self.table.through(changed) for place in line}
        found = [p for p in found if (near if p.code == "impossible-wild" else own) & set(p.cells)]
        if reason := placing.fault(self.table.readings, self.played, turns.HAND):
            found.append(Problem("illegal-move", reason, names(self.played)))
        return found

    @cached_property
    def total(self) -> int | None:
        if self.played is None or not self.scored or self.faults:
            return None
        return _points(self.table, self.played, self.last)

    def sheet(self) -> Sheet:
        readings, played = self.table.readings, self.played or ()
        flaws = flaw_problems({place.name: reading for place, reading in readings.items()})
        doubtful = sorted(place for place in readings if readings[place].doubtful)
        sheet = Sheet(
            doubts=tuple(map(self._doubt, doubtful)),
            problems=(*self.faults, *flaws, *unseen_problems(self.table)),
            notes=tuple(self._notes()),
            played=names(played),
            wins=self.last and bool(played) and not self.scored and not self.faults,
            state=self.table,
        )
        if self.total is None:
            return sheet
        items = tuple(turns.breakdown(self.table, played, last=self.last))
        bounds = (self._bound(doubtful, hopeful=False), self._bound(doubtful, hopeful=True))
        mistakes = tuple(
            slips(self.table, items, turns.doublings(self.table, played, last=self.last))
        )
        return replace(sheet, total=self.total, range=bounds, items=items, slips=mistakes)

    def _rivals(self, place: Place) -> Sequence[tuple[Card, float]]:
        reading = self.table.readings[place]
        if reading.rivals or not reading.doubtful:
            return reading.rivals
        taken = {reading.piece, *(other.sure for other in self.table.readings.values())}
        fitting = [c for c in legality.fitting(self.table, place) if c not in taken]
        others = fitting or [card for card in DECK if card not in taken]
        return [(card, 1 / (len(others) + len(reading.named))) for card in others]

    def _doubt(self, place: Place) -> Doubt:
        counted = self.total is not None
        alternatives = []
        for card, probability in self._rivals(place):
            table = self.table.but(place, Reading(card))
            if self.table.readings[place].rivals:
                total = replace(self, table=table).total
            else:  # these all fit, and may be many
                total = _points(table, self.played or (), self.last) if counted else None
            alternatives.append(Alternative(str(card), round(probability, 4), total))
        return Doubt(place.name, str(self.table.pieces.get(place, "?")), tuple(alternatives))

    def _bound(self, doubtful: Sequence[Place], *, hopeful: bool) -> int:
        pick, table = max if hopeful else min, self.table
        for place in doubtful:
            possible = [self.table.pieces.get(place, WILD), *dict(self._rivals(place))]
            table = table.but(place, Reading(pick(possible, key=lambda card: card.points)))
        return _points(table, self.played or (), self.last)

    def told(self, place: Place) -> str:
        return say("{card} in {cell}", card=self.table.pieces.get(place, "?"), cell=place.name)

    def _notes(self) -> Iterator[str]:
        yield from self.swap_notes()
        if self.played:
            yield say("played {cards}", cards=listed(map(self.told, self.played)))
        elif self.played is not None:
            yield say("passed")
        yield from self.wild_notes()

    def swap_notes(self) -> Iterator[str]:
        return (say("swapped a wild for {told}", told=self.told(place)) for place in self.swapped)

    def wild_notes(self) -> Iterator[str]:
        for place, meanings in legality.wild_meanings(self.table, unplayed=self.unplayed).items():
            if meanings and (self.played is None or place in self.played):
                yield say(
                    "the wild in {place} can stand for {described}",
                    place=place.name,
                    described=described(meanings),
                )


def _points(table: CardTable, played: Sequence[Place], last: bool) -> int:
    return sum(item.points for item in turns.breakdown(table, played, last=last))
