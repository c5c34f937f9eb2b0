"""A game as a series of tables: what happened between each and the next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, TypeVar

from scorecam.core.game import Sheet
from scorecam.core.options import Options
from scorecam.core.reading import P
from scorecam.core.results import Problem
from scorecam.core.squaregrid import Place, names
from scorecam.core.words import either, listed, say
from scorecam.games.square import order, placing
from scorecam.games.square.alignment import Overlap, overlaps
from scorecam.games.square.table import SquareTable, unseen_problems

_STARTER = say("the starter is nobody's turn")
_UNDER_WAY = say("the turns that led to this table are not counted")
_OTHER_TABLE = Problem("other-table", say("this table does not continue the one before it"))
_AFTER_A_GAP = Problem(
    "unknown-turn", say("the table before this one is missing, so this turn's cards are not known")
)
_NEW_GAME = Problem(
    order.NEW_GAME,
    say(
        "a new game seems to begin with this table; score each game by itself, or {advice}",
        advice=either(
            say("add them up with `ruling: accept`"), say("accept this table to add them up")
        ),
    ),
)


class ScoredTurn(Protocol):
    """A game's verdict on one turn. `played` is None if no known turn led to the table."""

    @property
    def table(self) -> SquareTable[Any]: ...
    @property
    def played(self) -> Sequence[Place] | None: ...
    @property
    def faults(self) -> Sequence[Problem]: ...
    @property
    def total(self) -> int | None: ...
    def sheet(self) -> Sheet: ...


T = TypeVar("T", bound=ScoredTurn)


@dataclass
class History(Generic[P, T]):
    """The game so far. `add` each input's table in order, and then read `sheets`.

    `turn_of` scores a table under the options, given the cells played and the wilds swapped.
    `hand` is the most pieces that a turn may place, and `wild` the piece that may be swapped.
    `table` is the latest table, and its sheet is `sheets[latest]`. `gap` says that an input has
    been refused since. `lost` are the pieces that have left the table.
    `turns` and `lost_counts` are keyed by the index in `sheets`. `breaks` lists the indices of
    the tables that do not continue the one before.
    """

    turn_of: Callable[[SquareTable[P], Options, Sequence[Place] | None, Sequence[Place]], T]
    hand: int
    wild: P | None
    options: Options
    sheets: list[Sheet] = field(default_factory=list)
    table: SquareTable[P] | None = None
    latest: int = 0
    gap: bool = False
    lost: set[P] = field(default_factory=set)
    turns: dict[int, T] = field(default_factory=dict)
    lost_counts: dict[int, int] = field(default_factory=dict)
    breaks: list[int] = field(default_factory=list)

    def add(self, table: SquareTable[P] | None) -> None:
        number = len(self.sheets)
        if table is None:
            sheet, self.gap = Sheet(), True
        elif not table.readings:
            self.turns[number] = self.turn_of(table, self.options, (), ())
            sheet = self.turns[number].sheet()
        else:
            self.table, sheet = self._next(table, number)
            self.latest, self.gap = number, False
            self.lost_counts[number] = len(self.lost - set(self.table.pieces.values()))
        self.sheets.append(sheet)

    def _next(self, after: SquareTable[P], number: int) -> tuple[SquareTable[P], Sheet]:
        """`after` with its doubts settled by the table before, and its sheet."""
        alone = self.turn_of(after, self.options, None, ())
        if self.table is None and self.gap:
            return after, alone.sheet().also(_AFTER_A_GAP)
        if self.table is None:
            return after, alone.sheet().noted(_UNDER_WAY if len(after.readings) > 1 else _STARTER)
        ways = [
            (overlap, self._turn(overlap)) for overlap in overlaps(self.table, after, self.wild)
        ]
        overlap, turn = min(ways, key=lambda way: _implausibility(*way))
        if problem := _break(overlap, self.hand):
            self.breaks.append(number)
            self.lost = set()
            return after, replace(alone.sheet().also(problem), skips=True)
        if self.gap:
            return after, alone.sheet().also(_AFTER_A_GAP)
        sheet = _sheet_or_missed_photo(turn, self.hand).also(
            *_disturbances(overlap), *self._returns(overlap)
        )
        sheet = sheet.also(*self._uncertain_additions(overlap))
        self._question_latest(overlap)
        if len(ways) == 1:
            self._clear_unseen_of_latest(overlap)
        self.turns[number] = turn
        return turn.table, _with_other_totals(sheet, [other for _, other in ways])

    def _turn(self, overlap: Overlap[P]) -> T:
        played = [at for at in overlap.added if overlap.after.pieces.get(at) not in self.lost]
        return self.turn_of(overlap.settled(), self.options, played, overlap.swapped)

    def _returns(self, overlap: Overlap[P]) -> list[Problem]:
        """A card that one photo missed would otherwise be scored again in the next."""
        now = overlap.after.pieces
        back = [at for at in overlap.added if now.get(at) in self.lost]
        gone = (overlap.earlier[at].piece for at in overlap.disturbed if at not in now)
        self.lost = {*self.lost, *filter(None, gone)} - set(now.values())
        return [
            Problem(
                "moved-piece",
                say("{card} is back on the table, and is not counted as played", card=now[at]),
                (at.name,),
            )
            for at in back
        ]

    def _uncertain_additions(self, overlap: Overlap[P]) -> Iterator[Problem]:
        """Asks about cells that were hidden or unreadable, since their card's turn is unknown."""
        for there in sorted(set(map(overlap.moved, overlap.before.unseen)) & set(overlap.added)):
            message = say(
                "{there} could not be seen before, so its card may be an earlier turn's",
                there=there.name,
            )
            yield Problem("unclear-turn", message, (there.name,))
        latest = self.sheets[self.latest]
        for place, was in overlap.before.readings.items():
            suspect = was.piece is None and place.name in latest.played and latest.total is None
            if suspect and (there := overlap.moved(place)) in overlap.after.readings:
                message = say(
                    "{there} was unreadable before, so it may belong to this turn", there=there.name
                )
                yield Problem("unclear-turn", message, (there.name,))

    def _clear_unseen_of_latest(self, overlap: Overlap[P]) -> None:
        """No card leaves the table, so a cell that is empty now was empty while it was hidden."""
        after, places = overlap.after, set(map(overlap.moved, overlap.before.unseen))
        if not overlap.disturbed and places.isdisjoint({*after.readings, *after.unseen}):
            sheet, answered = self.sheets[self.latest], set(unseen_problems(overlap.before))
            problems = tuple(problem for problem in sheet.problems if problem not in answered)
            self.sheets[self.latest] = replace(sheet, problems=problems)

    def _question_latest(self, overlap: Overlap[P]) -> None:
        """If a card just played has become another, either table may be the wrong one."""
        sheet, now = self.sheets[self.latest], overlap.after.pieces
        for place in overlap.before.readings:
            there = overlap.moved(place)
            if there in overlap.disturbed and there in now and place.name in sheet.played:
                message = say(
                    "the next table has {now} in place of the card in {place}",
                    now=now[there],
                    place=place.name,
                )
                sheet = sheet.also(Problem("changed-piece", message, (place.name,)))
        self.sheets[self.latest] = sheet


def _break(overlap: Overlap[P], hand: int) -> Problem | None:
    """Why the later table does not continue the earlier one, if it does not."""
    before, after = len(overlap.before.readings), len(overlap.after.readings)
    is_a_starter = after == 1 and (before > 1 or overlap.disturbed)
    if not is_a_starter and len(overlap.disturbed) <= max(before / 2, 1):
        return None
    return _NEW_GAME if after <= max(1 + hand, before / 2) else _OTHER_TABLE


def _implausibility(overlap: Overlap[P], turn: ScoredTurn) -> tuple[bool, bool, int]:
    return bool(turn.faults), overlap.quarters > 0, len(overlap.swapped)


def _with_other_totals(sheet: Sheet, possible: Sequence[ScoredTurn]) -> Sheet:
    """A small table with a wild or a doubt may fit the next in several ways."""
    totals = sorted({turn.total for turn in possible if turn.total is not None})
    if len(totals) < 2:
        return sheet
    advice = either(
        say("score this table alone with --played"), say("check the total, and rule on it")
    )
    message = say(
        "the table before fits this one in several ways, which score {totals}; {advice}",
        totals=listed(totals, "or"),
        advice=advice,
    )
    bounds = [*totals, *(sheet.range or ())]
    return replace(sheet.also(Problem("unclear-turn", message)), range=(min(bounds), max(bounds)))


def _sheet_or_missed_photo(turn: ScoredTurn, hand: int) -> Sheet:
    """The turn's sheet. An illegal move that may be several turns becomes `missed-photo`."""
    sheet, played = turn.sheet(), turn.played or ()
    move = next((problem for problem in sheet.problems if problem.code == "illegal-move"), None)
    if not move or not placing.may_be_several(turn.table.readings, played, hand):
        return sheet
    message = say("{message}: a photo is missing, or the move is illegal", message=move.message)
    missed = Problem(order.MISSED_PHOTO, message, move.cells)
    problems = tuple(missed if problem is move else problem for problem in sheet.problems)
    return replace(sheet, problems=problems, skips=True)


def _disturbances(overlap: Overlap[P]) -> Iterator[Problem]:
    now = overlap.after.pieces
    for place in overlap.disturbed:
        card = overlap.earlier[place].piece
        found = [at for at in now if now[at] == card and at not in overlap.earlier]
        if place in now:
            message = say(
                "{place} held {card} before, and now holds {now}",
                place=place.name,
                card=card,
                now=now[place],
            )
            yield Problem("changed-piece", message, (place.name,))
        elif found:
            yield Problem(
                "moved-piece",
                say("{card} has moved to {found}", card=card, found=found[0].name),
                names(found[:1]),
            )
        else:
            yield Problem(
                "missing-piece", say("{card} is no longer on the table", card=card or say("a card"))
            )
