"""Finds the turn that ended the game, from the card counts or the user's settings, or asks."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scorecam.core.game import Sheet
from scorecam.core.options import Options
from scorecam.core.results import Problem
from scorecam.core.words import either, joined, say
from scorecam.games.iota import counts
from scorecam.games.iota.cards import CardTable
from scorecam.games.iota.counts import DECK, Outlook, Step
from scorecam.games.iota.sheets import LAST, OVER, Turn
from scorecam.games.iota.turns import HAND
from scorecam.games.square import order

_COUNTED = say("by the cards' counts, this turn ended the game")
_ACCEPT = either(say("`ruling: accept`"), say('"{label}"', label=say("Accept as shown")))
_CHECK_THE_PLAYERS = say(
    "check who plays, who took each turn and the deck, or let it stand with {accept}",
    accept=_ACCEPT,
)
_LAST_PASS = Problem(
    "unclear-turn", say("{setting} doubles the final turn, but that is a pass", setting=LAST.title)
)


def _question(code: str, finding: str, advice: str) -> Problem:
    return Problem(code, joined("; ", [finding, advice]))


_NOT_JUST_OVER = _question(
    "wrong-end",
    say("by the cards' counts, this turn ended the game and counts double"),
    say(
        "take back {over}, or keep the single score with {accept}",
        over=either(say("`over = true`"), OVER.title),
        accept=_ACCEPT,
    ),
)
_PLAY_WENT_ON = _question(
    "wrong-end",
    say("by the cards' counts, this turn ended the game, yet more turns follow"),
    _CHECK_THE_PLAYERS,
)
_TOO_MANY = _question(
    "wrong-end",
    say("by the cards' counts, more cards have been played than their players held"),
    _CHECK_THE_PLAYERS,
)
_AFTER_THE_END = _question(
    "after-the-end",
    say("by the cards' counts, the game was over before this turn"),
    say("take the turn out, or count it with {accept}", accept=_ACCEPT),
)


@dataclass(frozen=True)
class Moment:
    """One input. `turn` led to its table, if that is known. `lost` cards have left the table."""

    sheet: Sheet
    turn: Turn | None = None
    lost: int = 0

    @property
    def count(self) -> int:
        """0 for the word `pass`, and for an input without a table."""
        return len(self.sheet.state.readings) if self.sheet.state else 0

    @property
    def passes(self) -> bool:
        return self.turn is not None and not self.turn.played


def ended(moments: Sequence[Moment], options: Options) -> list[Sheet]:
    """One game's sheets, with its last turn doubled, and with the questions about its end."""
    end, sheets = _End(moments, options), [moment.sheet for moment in moments]
    if (last := end.last) is not None and (moments[last].turn or sheets[last].player):
        sheets[last] = _as_the_last(moments[last])
        if last == end.counted:
            sheets[last] = sheets[last].noted(_COUNTED)
    for number, problem in end.questions():
        sheets[number] = _with_open_end(sheets[number], problem)
    return sheets


def of_one_turn(turn: Turn, sheet: Sheet) -> Sheet:
    """As `ended`, for a single turn of a game of which nothing else is known."""
    earlier = {at: r for at, r in turn.table.readings.items() if at not in (turn.played or ())}
    before = [Moment(Sheet(state=CardTable(earlier)))] if earlier else []
    return ended([*before, Moment(sheet, turn)], turn.options)[-1]


def _left_open(*, players_may_settle: bool) -> Problem:
    finding = say(
        "the cards' counts leave open whether this turn ended the game, and so counts double"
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


def _too_early(count: int, options: Options) -> Problem:
    """For a person who says that the game ends with this turn, where the counts say no."""
    finding = say(
        "by the cards' counts, the game is not over with {count} of {deck} cards on the table",
        count=count,
        deck=counts.deck_size(options),
    )
    advice = [
        say("take back {last}, or let it stand with {accept}", last=LAST.title, accept=_ACCEPT)
    ]
    if count < counts.deck_size(options.but(DECK, "half")) < counts.deck_size(options):
        advice.append(say("a short game needs {rule}", rule=DECK.asked_for("half")))
    return _question("wrong-end", finding, joined("; ", advice))


@dataclass(frozen=True)
class _End:
    """What is known about the end of one game. Turns are given by their index in `moments`."""

    moments: Sequence[Moment]
    options: Options

    @cached_property
    def seats(self) -> order.Seats:
        takers = [moment.sheet.player for moment in self.moments if moment.sheet.player]
        first = next((moment.count for moment in self.moments if moment.count), 0)
        allowed = counts.FEWEST_PLAYERS, counts.MOST_PLAYERS
        return order.seats(takers, self.options.players, allowed, is_whole=first <= 1 + HAND)

    @cached_property
    def outlooks(self) -> dict[int, Outlook]:
        """The outlook after each input that adds cards, counted with and without lost cards."""
        tables = [(n, moment) for n, moment in enumerate(self.moments) if moment.count]
        adding = {n: moment for n, moment in tables if not moment.passes}
        ways = [
            counts.outlooks(self._steps(list(adding.values()), with_lost), size, self.options)
            for with_lost in (False, True)
            for size in self.seats.sizes
        ]
        return {
            n: Outlook(any(one.goes_on for one in all_), any(one.is_over for one in all_))
            for n, *all_ in zip(adding, *ways, strict=True)
        }

    def _steps(self, moments: Sequence[Moment], with_lost: bool) -> list[Step]:
        """Where a turn's cards do not match the table's growth, either table may be miscounted."""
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
        """The last input that added cards which somebody can have held."""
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
                yield number, _too_early(moment.count, self.options)
        elif is_followed or not (is_answered or self.options.on(OVER)):
            lacks_names = len(self.seats.sizes) > 1 or self.seats.of(moment.sheet.player) is None
            yield number, _left_open(players_may_settle=lacks_names and len(self.moments) > 2)


def _is_one_turn(moment: Moment) -> bool:
    is_unclear = any(problem.code == "unclear-turn" for problem in moment.sheet.problems)
    return moment.turn is not None and not moment.sheet.skips and not is_unclear


def _as_the_last(moment: Moment) -> Sheet:
    sheet = replace(moment.sheet, ends_game=True)
    if moment.turn is None:
        return sheet
    last = replace(moment.turn, last=True).sheet()
    return replace(
        sheet,
        total=last.total,
        range=sheet.range and (2 * sheet.range[0], 2 * sheet.range[1]),
        items=last.items,
        doubts=last.doubts,
        slips=last.slips,
        wins=last.wins,
    )


def _with_open_end(sheet: Sheet, question: Problem) -> Sheet:
    """The sheet with this question, and a range that covers the single and the double score."""
    sheet = replace(sheet, obstacles=(*sheet.obstacles, question))
    if sheet.range is None:
        return sheet
    low, high = sheet.range
    return replace(sheet, range=(low // 2, high) if sheet.ends_game else (low, 2 * high))
