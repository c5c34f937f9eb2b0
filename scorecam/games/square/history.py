"""A game as a series of tables: what happened between each and the next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic

from scorecam.core.game import Sheet
from scorecam.core.options import Options
from scorecam.core.reading import P
from scorecam.core.results import Problem
from scorecam.core.squaregrid import names
from scorecam.core.words import either, listed, say
from scorecam.games.square import order, placing
from scorecam.games.square.alignment import Overlap, overlaps
from scorecam.games.square.rules import SquareRules
from scorecam.games.square.table import SquareTable, unseen_problems
from scorecam.games.square.turns import Turn

_STARTER = say("the starter is nobody's turn")
_UNDER_WAY = say("the turns that led to this table are not counted")
_OTHER_TABLE = Problem("other-table", say("this table does not continue the one before it"))
AFTER_A_GAP = Problem(
    "unknown-turn", say("the table before this one is missing, so this turn's pieces are not known")
)
_NEW_GAME = Problem(
    "new-game",
    say(
        "a new game seems to begin with this table; score each game by itself, or {advice}",
        advice=either(
            say("add them up with `ruling: accept`"), say("accept this table to add them up")
        ),
    ),
)


@dataclass
class History(Generic[P]):
    """The game so far. `add` each input's table in order, and then read `sheets`.

    `table` is the latest table, and its sheet is `sheets[latest]`. `gap` says that an input has
    been refused since. `lost` are the pieces that have left the table.
    `turns` and `lost_counts` are keyed by the index in `sheets`. `breaks` has the indices of the
    tables that do not continue the one before, and `nobodys` of those that are no player's turn.
    """

    game: SquareRules[P]
    options: Options
    sheets: list[Sheet] = field(default_factory=list)
    table: SquareTable[P] | None = None
    latest: int = 0
    gap: bool = False
    lost: Counter[P] = field(default_factory=Counter)
    turns: dict[int, Turn[P]] = field(default_factory=dict)
    lost_counts: dict[int, int] = field(default_factory=dict)
    breaks: list[int] = field(default_factory=list)
    nobodys: set[int] = field(default_factory=set)

    def add(self, table: SquareTable[P] | None) -> None:
        number = len(self.sheets)
        if table is None:
            if self.game.has_starter and self.table is None and not self.gap:
                self.nobodys.add(number)
            sheet, self.gap = Sheet(), True
        elif not table.readings:
            self.turns[number] = Turn(self.game, table, self.options, ())
            sheet = self.turns[number].sheet()
        else:
            self.table, sheet = self._next(table, number)
            self.latest, self.gap = number, False
            self.lost_counts[number] = self.lost.total()
        self.sheets.append(sheet)

    def _opening(self, table: SquareTable[P], number: int) -> Sheet | None:
        """The sheet of a game's first turn or starter, if the table can be that."""
        if not self.game.can_begin_with(names(table.readings)):
            return None
        if self.game.has_starter:
            self.nobodys.add(number)
            return Turn(self.game, table, self.options).sheet().noted(_STARTER)
        self.turns[number] = Turn(self.game, table, self.options, sorted(table.readings))
        return self.turns[number].sheet()

    def _next(self, after: SquareTable[P], number: int) -> tuple[SquareTable[P], Sheet]:
        """`after` with its doubts settled by the table before, and its sheet."""
        alone = Turn(self.game, after, self.options)
        if self.table is None and self.gap:
            return after, alone.sheet().also(AFTER_A_GAP)
        if self.table is None:
            if opening := self._opening(after, number):
                return after, opening
            self.nobodys.add(number)
            return after, alone.sheet().noted(_UNDER_WAY)
        ways = [
            (overlap, self._turn(overlap))
            for overlap in overlaps(self.table, after, self.game.wild)
        ]
        overlap, turn = min(ways, key=lambda way: _implausibility(*way))
        if problem := _break(overlap, self.game.hand):
            self.breaks.append(number)
            self.lost.clear()
            opening = self._opening(after, number) if problem is _NEW_GAME else None
            return after, replace((opening or alone.sheet()).also(problem), skips=True)
        if self.gap:
            self.lost -= Counter(_arrived(overlap))
            return after, alone.sheet().also(AFTER_A_GAP)
        sheet = _sheet_or_missed_photo(turn, self.game.hand).also(
            *_disturbances(overlap), *self._returns(overlap)
        )
        sheet = sheet.also(*self._uncertain_additions(overlap))
        self._question_latest(overlap)
        if len(ways) == 1:
            self._clear_unseen_of_latest(overlap)
        self.turns[number] = turn
        return turn.table, _with_other_totals(sheet, [other for _, other in ways])

    def _turn(self, overlap: Overlap[P]) -> Turn[P]:
        played = [at for at in overlap.added if overlap.after.pieces.get(at) not in self.lost]
        return Turn(self.game, overlap.settled(), self.options, played, overlap.swapped)

    def _returns(self, overlap: Overlap[P]) -> list[Problem]:
        """A piece that one photo missed would otherwise be scored again in the next."""
        now = overlap.after.pieces
        back = [at for at in overlap.added if now.get(at) in self.lost]
        gone = (overlap.earlier[at].piece for at in overlap.disturbed if at not in now)
        self.lost = self.lost + Counter(filter(None, gone)) - Counter(_arrived(overlap))
        return [
            Problem(
                "moved-piece",
                say("{piece} is back on the table, and is not counted as played", piece=now[at]),
                (at.name,),
            )
            for at in back
        ]

    def _uncertain_additions(self, overlap: Overlap[P]) -> Iterator[Problem]:
        """Asks about cells that were hidden or unreadable, since their piece's turn is unknown."""
        for there in sorted(set(map(overlap.moved, overlap.before.unseen)) & set(overlap.added)):
            message = say(
                "{there} could not be seen before, so its piece may be an earlier turn's",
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
        """No piece leaves the table, so a cell that is empty now was empty while it was hidden."""
        after, places = overlap.after, set(map(overlap.moved, overlap.before.unseen))
        if not overlap.disturbed and places.isdisjoint({*after.readings, *after.unseen}):
            sheet, answered = self.sheets[self.latest], set(unseen_problems(overlap.before))
            problems = tuple(problem for problem in sheet.problems if problem not in answered)
            self.sheets[self.latest] = replace(sheet, problems=problems)

    def _question_latest(self, overlap: Overlap[P]) -> None:
        """If a piece just played has become another, either table may be the wrong one."""
        sheet, now = self.sheets[self.latest], overlap.after.pieces
        for place in overlap.before.readings:
            there = overlap.moved(place)
            if there in overlap.disturbed and there in now and place.name in sheet.played:
                message = say(
                    "the next table has {now} in place of the piece in {place}",
                    now=now[there],
                    place=place.name,
                )
                sheet = sheet.also(Problem("changed-piece", message, (place.name,)))
        self.sheets[self.latest] = sheet


def _arrived(overlap: Overlap[P]) -> Iterator[P]:
    """The pieces that lie where they were not seen before."""
    for place, piece in overlap.after.pieces.items():
        if place not in overlap.earlier or overlap.earlier[place].piece != piece:
            yield piece


def _break(overlap: Overlap[P], hand: int) -> Problem | None:
    """Why the later table does not continue the earlier one, if it does not."""
    before, after = len(overlap.before.readings), len(overlap.after.readings)
    is_a_starter = after == 1 and (before > 1 or overlap.disturbed)
    if not is_a_starter and len(overlap.disturbed) <= max(before / 2, 1):
        return None
    return _NEW_GAME if after <= max(1 + hand, before / 2) else _OTHER_TABLE


def _implausibility(overlap: Overlap[P], turn: Turn[P]) -> tuple[bool, bool, int]:
    return bool(turn.faults), overlap.quarters > 0, len(overlap.swapped)


def _with_other_totals(sheet: Sheet, possible: Sequence[Turn[P]]) -> Sheet:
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


def _sheet_or_missed_photo(turn: Turn[P], hand: int) -> Sheet:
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
        piece = overlap.earlier[place].piece
        found = [at for at in now if now[at] == piece and at not in overlap.earlier]
        if place in now:
            message = say(
                "{place} held {piece} before, and now holds {now}",
                place=place.name,
                piece=piece,
                now=now[place],
            )
            yield Problem("changed-piece", message, (place.name,))
        elif found:
            yield Problem(
                "moved-piece",
                say("{piece} has moved to {found}", piece=piece, found=found[0].name),
                names(found[:1]),
            )
        else:
            yield Problem(
                "missing-piece",
                say("{piece} is no longer on the table", piece=piece or say("a piece")),
            )
