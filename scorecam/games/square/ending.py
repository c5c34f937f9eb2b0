"""Finds the turn that ended the game, by counting pieces or from the settings, or asks."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic

from scorecam.core.game import Sheet
from scorecam.core.options import Options
from scorecam.core.reading import P
from scorecam.core.results import Problem
from scorecam.core.words import either, joined, say
from scorecam.games.square import counts, order
from scorecam.games.square.counts import Outlook, Step
from scorecam.games.square.rules import SquareRules
from scorecam.games.square.settings import LAST, OVER
from scorecam.games.square.turns import Turn

_COUNTED = say("this turn played its player's last piece, and ended the game")
_CHECK_THE_PLAYERS = say(
    "check who plays, who took each turn and the rules, or let it stand with {accept}",
    accept=order.ACCEPT,
)
_LAST_PASS = Problem(
    "unclear-turn", say("{setting} is about the final turn, but that is a pass", setting=LAST.title)
)


def _question(code: str, finding: str, advice: str) -> Problem:
    return Problem(code, joined("; ", [finding, advice]))


_NOT_JUST_OVER = _question(
    "wrong-end",
    say("counting the pieces shows that this turn ended the game, which changes its score"),
    say(
        "take back {over}, or keep this score with {accept}",
        over=either(say("`over = true`"), OVER.title),
        accept=order.ACCEPT,
    ),
)
_PLAY_WENT_ON = _question(
    "wrong-end",
    say("counting the pieces shows that this turn ended the game, yet more turns follow"),
    _CHECK_THE_PLAYERS,
)
_TOO_MANY = _question(
    "wrong-end",
    say("more pieces have been played than their players held"),
    _CHECK_THE_PLAYERS,
)
_AFTER_THE_END = _question(
    "after-the-end",
    say("counting the pieces shows that the game was over before this turn"),
    say("take the turn out, or count it with {accept}", accept=order.ACCEPT),
)


@dataclass(frozen=True)
class Moment(Generic[P]):
    """One input. `turn` led to its table, if that is known. `lost` pieces have left the table."""

    sheet: Sheet
    turn: Turn[P] | None = None
    lost: int = 0

    @property
    def count(self) -> int:
        """0 for the word `pass`, and for an input without a table."""
        return len(self.sheet.state.readings) if self.sheet.state else 0

    @property
    def passes(self) -> bool:
        return self.turn is not None and not self.turn.played


def ended(game: SquareRules[P], moments: Sequence[Moment[P]], options: Options) -> list[Sheet]:
    """One game's sheets, with its last turn scored as such, and the questions about its end."""
    end, sheets = _End(game, moments, options), [moment.sheet for moment in moments]
    if (last := end.last) is not None and (moments[last].turn or sheets[last].player):
        sheets[last] = _as_the_last(moments[last])
        if last == end.counted:
            sheets[last] = sheets[last].noted(_COUNTED)
    for number, problem in end.questions():
        sheets[number] = _with_open_end(game, sheets[number], moments[number], problem)
    return sheets


def _left_open(*, players_may_settle: bool) -> Problem:
    finding = say(
        "counting the pieces leaves open whether this turn ended the game, which changes its score"
    )
    on_page = say(
        "if it did, turn on {last}; if not, add the next turn, or turn on {over}",
        last=LAST.title,
        over=OVER.title,
    )
    advice = either(
        say("name the order with --players, or give --last if it did, or `ruling: accept` if not")
        if players_may_settle
        else say("give --last if it did, or `ruling: accept` if not"),
        on_page,
    )
    return _question("unclear-end", finding, advice)


def _too_early(game: SquareRules[Any], count: int, options: Options) -> Problem:
    """For a person who says that the game ends with this turn, where the counts say no."""
    finding = say(
        "the game cannot be over with {count} of {size} pieces on the table",
        count=count,
        size=game.box_size(options),
    )
    advice = [
        say("take back {last}, or let it stand with {accept}", last=LAST.title, accept=order.ACCEPT)
    ]
    advice += [
        say("a short game needs {rule}", rule=rule.asked_for(value))
        for rule in game.rules
        for value in rule.values
        if count < game.box_size(options.but(rule, value)) < game.box_size(options)
    ]
    return _question("wrong-end", finding, joined("; ", advice))


@dataclass(frozen=True)
class _End:
    """What is known about the end of one game. Turns are given by their index in `moments`."""

    game: SquareRules[Any]
    moments: Sequence[Moment[Any]]
    options: Options

    @cached_property
    def seats(self) -> order.Seats:
        takers = [moment.sheet.player for moment in self.moments if moment.sheet.player]
        first = next((moment.count for moment in self.moments if moment.count), 0)
        allowed = self.game.fewest_players, self.game.most_players
        is_whole = first <= self.game.has_starter + self.game.hand
        return order.seats(takers, self.options.players, allowed, is_whole=is_whole)

    @cached_property
    def outlooks(self) -> dict[int, Outlook]:
        """The outlook after each input that adds pieces, counted with and without lost pieces."""
        tables = [(n, moment) for n, moment in enumerate(self.moments) if moment.count]
        adding = {n: moment for n, moment in tables if not moment.passes}
        ways = [
            counts.outlooks(
                self.game, self._steps(list(adding.values()), with_lost), size, self.options
            )
            for with_lost in (False, True)
            for size in self.seats.sizes
        ]
        return {
            n: Outlook(any(one.goes_on for one in all_), any(one.is_over for one in all_))
            for n, *all_ in zip(adding, *ways, strict=True)
        }

    def _steps(self, moments: Sequence[Moment[Any]], with_lost: bool) -> list[Step]:
        """Where a turn's pieces do not match the table's growth, either table may be miscounted."""
        seen = [moment.count + moment.lost * with_lost for moment in moments]
        rising = list(itertools.accumulate(reversed(seen), min))[::-1]
        odd = {
            n
            for n in range(1, len(moments))
            if moments[n].turn and seen[n] - seen[n - 1] != len(moments[n].sheet.played)
        }
        return [
            Step(count, True, self.seats.of(moment.sheet.player))
            if _is_one_turn(moment) and odd.isdisjoint((n, n + 1))
            else Step(count)
            for n, (moment, count) in enumerate(zip(moments, rising, strict=True))
        ]

    @cached_property
    def latest(self) -> int | None:
        """The last input that added pieces which somebody can have held."""
        return max((n for n, outlook in self.outlooks.items() if any(outlook)), default=None)

    @cached_property
    def counted(self) -> int | None:
        """The turn that ended the game in every way that the counts allow."""
        return None if self.latest is None or self.outlooks[self.latest].goes_on else self.latest

    @cached_property
    def claimed(self) -> int | None:
        """The turn that a person says ended the game."""
        is_claimed = self.options.on(LAST) and not self.moments[-1].passes
        return len(self.moments) - 1 if is_claimed else None

    @property
    def last(self) -> int | None:
        if self.claimed is not None or self.options.on(OVER):
            return self.claimed
        return self.counted

    def questions(self) -> Iterator[tuple[int, Problem]]:
        first = 0 if self.latest is None else self.latest + 1
        later = [n for n in range(first, len(self.moments)) if self.moments[n].sheet.state]
        impossible = [n for n in later if n in self.outlooks]
        if self.counted is not None:
            yield from ((n, _AFTER_THE_END) for n in later)
            if impossible or self.claimed not in (None, self.counted):
                yield self.counted, _PLAY_WENT_ON
            elif self.last is None:
                yield self.counted, _NOT_JUST_OVER
            return
        yield from ((n, _TOO_MANY) for n in impossible)
        if self.latest is not None:
            yield from self._about_the_latest(self.latest, is_followed=bool(impossible))
        if self.options.on(LAST) and self.claimed is None:
            yield len(self.moments) - 1, _LAST_PASS

    def _about_the_latest(self, number: int, *, is_followed: bool) -> Iterator[tuple[int, Problem]]:
        """The questions about the latest turn, in a game that the counts allow to go on."""
        moment, is_answered = self.moments[number], self.claimed is not None
        if not self.outlooks[number].is_over:
            if self.claimed == number:
                yield number, _too_early(self.game, moment.count, self.options)
        elif is_followed or not (is_answered or self.options.on(OVER)):
            lacks_names = len(self.seats.sizes) > 1 or self.seats.of(moment.sheet.player) is None
            yield number, _left_open(players_may_settle=lacks_names and len(self.moments) > 2)


def _is_one_turn(moment: Moment[Any]) -> bool:
    is_unclear = any(problem.code == "unclear-turn" for problem in moment.sheet.problems)
    return moment.turn is not None and not moment.sheet.skips and not is_unclear


def _as_the_last(moment: Moment[Any]) -> Sheet:
    sheet = replace(moment.sheet, ends_game=True)
    if moment.turn is None:
        return sheet
    last, if_last = replace(moment.turn, last=True).sheet(), moment.turn.game.points_if_last
    return replace(
        sheet,
        total=last.total,
        range=sheet.range and (if_last(sheet.range[0]), if_last(sheet.range[1])),
        items=last.items,
        doubts=last.doubts,
        slips=last.slips,
        wins=last.wins,
    )


def _with_open_end(
    game: SquareRules[P], sheet: Sheet, moment: Moment[P], question: Problem
) -> Sheet:
    """The sheet with this question, and a range that covers the turn as the last or not."""
    sheet = replace(sheet, obstacles=(*sheet.obstacles, question))
    if moment.sheet.range is None or moment.passes:
        return sheet
    totals = [*moment.sheet.range, *map(game.points_if_last, moment.sheet.range)]
    return replace(sheet, range=(min(totals), max(totals)))
