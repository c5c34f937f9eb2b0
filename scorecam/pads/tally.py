"""From a pad's numbers to each player's total, with what is wrong or in doubt."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scorecam.games.game import Game, ranks
from scorecam.pads import plans
from scorecam.pads.adding import Step
from scorecam.pads.cells import NOTHING, UNKNOWN, Place, value_of
from scorecam.pads.columns import SURE, Column
from scorecam.pads.grid import Grid, Word
from scorecam.pads.plans import Plan, Sums
from scorecam.pads.results import Pad, PadCell, PadColumn, Role, called
from scorecam.results import FORMAT, Alternative, Doubt, Problem, RefusalError, Status, UsageError
from scorecam.words import counted, either, joined, say, some

_PATHS = 300
_RISK = 0.05
"""How many wrong numbers may be expected among all those that are not marked as doubts."""
_WORTH_NAMING, _MOST_NAMED = 0.004, 3
_RIVAL = 0.1
"""The odds from which another way to read the rows is put to a person."""
_ROLES: dict[Step, Role] = {
    Step.SCORE: "score",
    Step.SUBTOTAL: "subtotal",
    Step.COPY: "subtotal",
    Step.TOTAL: "running",
    Step.LEVEL: "running",
    Step.OTHER: "other",
}


@dataclass(frozen=True)
class Request:
    """All that is said about a pad. A blank among `players` leaves that one unnamed."""

    players: Sequence[str] = ()
    game: Game[Any] | None = None
    sums: Sums | None = None


def tally(grid: Grid, source: str, request: Request) -> Pad:
    """Raises `RefusalError` if no number is left, and `UsageError` if the names do not fit."""
    game = request.game
    prior = plans.expectation(grid, game.can_score if game else lambda _: True)
    if not (found := plans.plans(grid, prior, len(request.players), request.sums)):
        raise RefusalError("no-numbers", say("no number is left on the pad"))
    plan = plans.followed(found[0].table, found[0].steps, prior, _PATHS)
    columns = [
        Column(*own)
        for own in zip(plan.table.lines, [plan.steps] * len(plan.paths), plan.paths, strict=True)
    ]
    headings = [plan.table.players.words.get(head, Word()) for head in plan.table.heads]
    names = _names(request.players, headings)
    doubts = _doubts(columns)
    faults = [
        [
            *column.problems(called(name), prior),
            *(() if request.sums else column.falls(called(name))),
        ]
        for column, name in zip(columns, names, strict=True)
    ]
    cells = sorted(_cells(grid, columns, doubts), key=lambda cell: cell.at)
    general = [*_unclear(found), *_left_out(cells, plan)]
    totals = [column.total() for column in columns]

    def player(n: int) -> PadColumn:
        column, total = columns[n], totals[n]
        is_open = general or faults[n] or any(place in doubts for place in column.places)
        return PadColumn(
            name=names[n],
            status=Status.CHECK if is_open else Status.OK,
            total=total,
            written=None if column.final is None else value_of(column.best.texts[column.final]),
            holds=column.holds,
            rank=ranks(totals, lowest_wins=bool(game and game.lowest_wins))[n],
            scores=column.scores,
            heading=headings[n].outline,
        )

    players = tuple(map(player, range(len(columns))))
    return Pad(
        format=FORMAT,
        source=source,
        game=game.name if game else None,
        status=Status.worst(one.status for one in players),
        across=plan.table.across,
        columns=players,
        cells=tuple(cells),
        doubts=tuple(doubts[place] for place in sorted(doubts)),
        problems=(*general, *(problem for own in faults for problem in own)),
        notes=grid.notes,
    )


def _names(given: Sequence[str], headings: Sequence[Word]) -> list[str]:
    if given and len(given) != len(headings):
        message = counted(
            "the pad shows {count} player, and the names are for {names}",
            "the pad shows {count} players, and the names are for {names}",
            len(headings),
            names=len(given),
        )
        raise UsageError(either(joined(": ", ["--players", message]), message))
    names = zip(given or [""] * len(headings), headings, strict=True)
    return [name.strip() or word.text or str(n) for n, (name, word) in enumerate(names, 1)]


def _doubts(columns: Sequence[Column]) -> dict[Place, Doubt]:
    """Many small risks add up, so the largest are doubts too, until the rest is bearable."""
    risks = [
        (1 if text == UNKNOWN else 1 - column.readings[n][text], column, n)
        for column in columns
        for n, text in enumerate(column.best.texts)
        if column.steps[n] is not Step.OTHER
    ]
    doubts, borne = {}, 0.0
    for risk, column, n in sorted(risks, key=lambda one: one[0]):
        borne += risk
        if risk > 1 - SURE or borne > _RISK:
            doubts[column.places[n]] = _doubt(column, n)
    return doubts


def _doubt(column: Column, n: int) -> Doubt:
    read, chances = column.best.texts[n], column.readings[n]
    others = [t for t, p in chances.items() if t not in (read, UNKNOWN) and p > _WORTH_NAMING]
    alternatives = (
        Alternative(t, round(chances[t], 4), column.total((n, t))) for t in others[:_MOST_NAMED]
    )
    return Doubt(column.places[n].name, read, tuple(alternatives))


def _cells(
    grid: Grid, columns: Sequence[Column], doubts: Mapping[Place, Doubt]
) -> Iterator[PadCell]:
    where = {
        place: (k, n) for k, column in enumerate(columns) for n, place in enumerate(column.places)
    }
    for place, number in grid.numbers.items():
        player, n = where.get(place, (None, 0))
        role: Role = "other"
        text, doubt = next(iter(number.readings)), doubts.get(place)
        if player is not None:
            column = columns[player]
            text, role = column.best.texts[n], _role(column, n)
        if role == "other" and text and number.readings[text] < SURE:
            doubt = Doubt(place.name, number.text, ())
        if text or doubt:
            spelled = _spelled(doubt) if doubt else text
            yield PadCell(
                place.name,
                place[:],
                spelled,
                value_of(text),
                role,
                player,
                number.corrected,
                number.outline,
            )


def _role(column: Column, n: int) -> Role:
    if n == column.final:
        return "total"
    is_first_part = column.steps[n] is Step.TOTAL and Step.SUBTOTAL in column.steps[n:]
    return "subtotal" if is_first_part else _ROLES[column.steps[n]]


def _spelled(doubt: Doubt) -> str:
    """`12|17`, or `12?` where the other reading is a blank or not known."""
    texts = [doubt.read, *(other.piece for other in doubt.alternatives)]
    written = [text for text in texts if text not in (NOTHING, UNKNOWN)]
    return "|".join(written) + "?" * (len(written) < max(len(texts), 2))


def _unclear(found: Sequence[Plan]) -> Iterator[Problem]:
    """Where another plan is nearly as good, and counts other numbers."""

    def counting(plan: Plan) -> set[tuple[Step, Place]]:
        steps = (pair for line in plan.table.lines for pair in zip(plan.steps, line, strict=True))
        return {
            (s, at) for s, at in steps if s in (Step.SCORE, Step.LEVEL) and plan.table.is_filled(at)
        }

    best = found[0]
    rivals = [plan for plan in found if plan.evidence > best.evidence + math.log(_RIVAL)]
    if differing := next((d for plan in rivals if (d := counting(plan) ^ counting(best))), None):
        cells = tuple(place.name for place in sorted({place for _, place in differing}))
        question = say("it is unclear what is a score and what a sum in {cells}", cells=some(cells))
        advised = either(
            say("{question}; say so with --sums last, none or running", question=question), question
        )
        yield Problem("unclear-sums", advised, cells)


def _left_out(cells: Sequence[PadCell], plan: Plan) -> Iterator[Problem]:
    """The rounds' own numbers go without saying."""
    table = plan.table
    beside = [cell for cell in cells if cell.role == "other"]
    side = 0 if table.across else 1
    count = [cell for cell in beside if cell.at[side] < table.heads[0]]
    strays = [cell.cell for cell in beside if len(count) < 3 or cell not in count]
    if strays:
        message = say("left out, as no score and no sum: {cells}", cells=some(strays))
        yield Problem("stray-number", message, tuple(strays))
