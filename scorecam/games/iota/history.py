"""A game as a series of tables: what happened between each and the next."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from scorecam.core.game import Player, Sheet
from scorecam.core.options import Options
from scorecam.core.results import Problem
from scorecam.core.squaregrid import names
from scorecam.core.words import either, listed, say
from scorecam.games.iota import ending, order, turns
from scorecam.games.iota.alignment import Overlap, overlaps
from scorecam.games.iota.cards import Card
from scorecam.games.iota.sheets import Turn, unseen_problems
from scorecam.games.iota.table import Table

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


def sheets(inputs: Sequence[Player[Table]], options: Options) -> list[Sheet]:
    """What a person says about the end is about the last of the games, if there are several."""
    series = _Series(options)
    for player in inputs:
        series.add(player.state)
    named = order.attributed(inputs, series.sheets, options.players)
    moments = [
        ending.Moment(sheet, series.turns.get(n), series.lost_counts.get(n, 0))
        for n, sheet in enumerate(named)
    ]
    found = []
    for start, stop in itertools.pairwise([0, *series.breaks, len(moments)]):
        said = options if stop == len(moments) else replace(options, given={})
        found += ending.ended(moments[start:stop], said)
    return found


@dataclass
class _Series:
    """The game so far. `table` is the latest, and its sheet is `sheets[latest]`.

    `gap` says that a refused input has come since. `lost` are the cards that have left the table.
    `turns` and `lost_counts` go by the sheets' numbers, and so do the `breaks`, at which a table
    does not continue the one before.
    """

    options: Options
    sheets: list[Sheet] = field(default_factory=list)
    table: Table | None = None
    latest: int = 0
    gap: bool = False
    lost: set[Card] = field(default_factory=set)
    turns: dict[int, Turn] = field(default_factory=dict)
    lost_counts: dict[int, int] = field(default_factory=dict)
    breaks: list[int] = field(default_factory=list)

    def add(self, table: Table | None) -> None:
        number = len(self.sheets)
        if table is None:
            sheet, self.gap = Sheet(), True
        elif not table.readings:
            self.turns[number] = Turn(table, self.options, played=())
            sheet = self.turns[number].sheet()
        else:
            self.table, sheet = self._next(table, number)
            self.latest, self.gap = number, False
            self.lost_counts[number] = len(self.lost - set(self.table.cards.values()))
        self.sheets.append(sheet)

    def _next(self, after: Table, number: int) -> tuple[Table, Sheet]:
        """`after` with the doubts closed that the table before answers, and its sheet."""
        alone = Turn(after, self.options)
        if self.table is None and self.gap:
            return after, alone.sheet().also(_AFTER_A_GAP)
        if self.table is None:
            return after, alone.sheet().noted(_UNDER_WAY if len(after.readings) > 1 else _STARTER)
        ways = [(overlap, self._turn(overlap)) for overlap in overlaps(self.table, after)]
        overlap, turn = min(ways, key=lambda way: _strangeness(*way))
        if problem := _break(overlap):
            self.breaks.append(number)
            self.lost = set()
            return after, replace(alone.sheet().also(problem), skips=True)
        if self.gap:
            return after, alone.sheet().also(_AFTER_A_GAP)
        sheet = _blamed_on_a_photo(turn).also(*_disturbances(overlap), *self._returns(overlap))
        sheet = sheet.also(*self._inherited(overlap))
        self._question_latest(overlap)
        if len(ways) == 1:
            self._acquit_latest(overlap)
        self.turns[number] = turn
        return turn.table, _hedged(sheet, [other for _, other in ways])

    def _turn(self, overlap: Overlap) -> Turn:
        played = [at for at in overlap.added if overlap.after.cards.get(at) not in self.lost]
        return Turn(overlap.settled(), self.options, played, overlap.swapped)

    def _returns(self, overlap: Overlap) -> list[Problem]:
        """A card that one photo missed would otherwise be scored again in the next."""
        now = overlap.after.cards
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

    def _inherited(self, overlap: Overlap) -> Iterator[Problem]:
        """An unseen place may have held its card already, and an unreadable card been none."""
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

    def _acquit_latest(self, overlap: Overlap) -> None:
        """No card leaves the table, so a place that is bare now was bare while it was unseen."""
        after, places = overlap.after, set(map(overlap.moved, overlap.before.unseen))
        if not overlap.disturbed and places.isdisjoint({*after.readings, *after.unseen}):
            sheet, answered = self.sheets[self.latest], set(unseen_problems(overlap.before))
            problems = tuple(problem for problem in sheet.problems if problem not in answered)
            self.sheets[self.latest] = replace(sheet, problems=problems)

    def _question_latest(self, overlap: Overlap) -> None:
        """If a card just played has become another, either table may be the wrong one."""
        sheet, now = self.sheets[self.latest], overlap.after.cards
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


def _break(overlap: Overlap) -> Problem | None:
    """Why the later table does not continue the earlier one, if it does not."""
    before, after = len(overlap.before.readings), len(overlap.after.readings)
    is_a_starter = after == 1 and (before > 1 or overlap.disturbed)
    if not is_a_starter and len(overlap.disturbed) <= max(before / 2, 1):
        return None
    return _NEW_GAME if after <= max(1 + turns.HAND, before / 2) else _OTHER_TABLE


def _strangeness(overlap: Overlap, turn: Turn) -> tuple[bool, bool, int]:
    return bool(turn.faults), overlap.quarters > 0, len(overlap.swapped)


def _hedged(sheet: Sheet, possible: Sequence[Turn]) -> Sheet:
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


def _blamed_on_a_photo(turn: Turn) -> Sheet:
    """Its sheet, where an illegal move that may be several turns is called a missed photo."""
    sheet, played = turn.sheet(), turn.played or ()
    move = next((problem for problem in sheet.problems if problem.code == "illegal-move"), None)
    if not move or not turns.may_be_several(turn.table.readings, played):
        return sheet
    message = say("{message}: a photo is missing, or the move is illegal", message=move.message)
    missed = Problem(order.MISSED_PHOTO, message, move.cells)
    problems = tuple(missed if problem is move else problem for problem in sheet.problems)
    return replace(sheet, problems=problems, skips=True)


def _disturbances(overlap: Overlap) -> Iterator[Problem]:
    now = overlap.after.cards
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
