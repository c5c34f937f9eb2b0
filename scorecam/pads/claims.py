"""Checks a pad against a round's boards or hands, and finds which column is whose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorecam.core.results import Problem
from scorecam.core.words import joined, name_key, say
from scorecam.pads.results import Pad, PadColumn, called


class ComputedScore(NamedTuple):
    """The score of a board, hand or turn. `player` is None for a table that nobody played."""

    player: str | None
    total: int | None


class ClaimCheck(NamedTuple):
    """The result of checking one `ComputedScore` against the pad. `claimed` is the pad's number."""

    claimed: int | None = None
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()


class ClaimedScores(NamedTuple):
    """A pad whose numbers are the scores that the players claim.

    With `in_order`, its columns are in the players' order. With `whole`, every column must belong
    to one of the players being checked.
    """

    pad: Pad
    in_order: bool = False
    whole: bool = False


def check_boards(
    claimed_scores: ClaimedScores, boards: Sequence[ComputedScore]
) -> list[ClaimCheck]:
    """Checks each board against its column's sum, or against the one row that fits all best."""
    pad = claimed_scores.pad
    rows = max(len(column.scores) for column in pad.columns)
    earlier = range(rows - 2, -1, -1) if len(boards) > 1 else ()
    ways = [None, *([rows - 1, *earlier] if rows > 1 else [])]

    def matched(row: int | None) -> tuple[dict[int, int], list[int | None]]:
        claims = [_claim(column, row) for column in pad.columns]
        return _pairs(claimed_scores, boards, claims), claims

    def misfit(row: int | None) -> float:
        pairs, claims = matched(row)
        return sum(_gap(boards[board].total, claims[column]) for board, column in pairs.items())

    row = min(ways, key=misfit)
    pairs, claims = matched(row)
    checks = [
        _checked(pad, pairs[n], board, claims[pairs[n]], row) if n in pairs else _no_column(board)
        for n, board in enumerate(boards)
    ]
    if claimed_scores.whole and (spare := sorted(set(range(len(claims))) - set(pairs.values()))):
        message = say(
            "the pad has a score for {name}, who has no board here",
            name=called(pad.columns[spare[0]].name),
        )
        checks[0] = with_problems(checks[0], Problem("other-pad", message))
    return checks


def with_problems(check: ClaimCheck, *problems: Problem) -> ClaimCheck:
    return check._replace(problems=(*check.problems, *problems))


def _claim(column: PadColumn, row: int | None) -> int | None:
    if row is None:
        return whole(column.total if column.written is None else column.written)
    return whole(column.scores[row]) if row < len(column.scores) else 0


def whole(points: float | None) -> int | None:
    """The points if they are whole, else None. No board scores a half, so that is asked about."""
    return points if isinstance(points, int) else None


def _gap(total: int | None, claim: int | None) -> float:
    """The cost of a mismatch: 0 if equal, else between 1 and 2, so that exact matches decide."""
    if total is None or claim is None:
        return 1.5
    return (total != claim) + abs(total - claim) / (abs(total - claim) + 50)


def _pairs(
    claimed_scores: ClaimedScores, boards: Sequence[ComputedScore], claims: Sequence[int | None]
) -> dict[int, int]:
    """Maps each board to its column: by typed name, else by a known order, else by score."""
    names = [name_key(column.name) for column in claimed_scores.pad.columns]
    players = [name_key(board.player or "") for board in boards]
    if claimed_scores.in_order and len(names) == len(players) and not set(names) & set(players):
        return {n: n for n in range(len(names))}

    def cost(board: int, column: int) -> tuple[bool, float, int]:
        is_named = names[column] == players[board] and not names[column].isdigit()
        return not is_named, _gap(boards[board].total, claims[column]), abs(board - column)

    has_names = any(name in players and not name.isdigit() for name in names)
    pairs: dict[int, int] = {}
    options = [(board, column) for board in range(len(boards)) for column in range(len(names))]
    for board, column in sorted(options, key=lambda pair: cost(*pair)):
        is_anothers = (
            has_names and not names[column].isdigit() and cost(board, column)[:2] > (True, 0)
        )
        if board not in pairs and column not in pairs.values() and not is_anothers:
            pairs[board] = column
    return pairs


def _checked(
    pad: Pad, column: int, board: ComputedScore, claimed: int | None, row: int | None
) -> ClaimCheck:
    own = pad.columns[column]
    if claimed is None:
        return ClaimCheck(problems=tuple(questions(pad, column, doubts=True)))
    where = (
        called(own.name)
        if row is None
        else say("{name}, round {number}", name=called(own.name), number=row + 1)
    )
    note = say("the pad has {claimed} ({where})", claimed=claimed, where=where)
    return ClaimCheck(
        claimed, tuple(questions(pad, column, doubts=claimed != board.total)), (note,)
    )


def _no_column(board: ComputedScore) -> ClaimCheck:
    return ClaimCheck(
        problems=(
            Problem("not-on-the-pad", say("the pad has no score for {name}", name=board.player)),
        )
    )


def questions(pad: Pad, column: int, *, doubts: bool) -> Iterator[Problem]:
    """A column's wrong sums. With `doubts`, because no board confirms it, all its questions."""
    cells = {cell.cell: cell for cell in pad.cells if cell.column == column}
    for problem in pad.problems:
        is_its_own = cells.keys() & problem.cells or not problem.cells
        if is_its_own and (doubts or problem.code == "wrong-sum"):
            yield Problem(problem.code, joined(": ", [say("the pad"), problem.message]))
    for cell in cells.values():
        is_open = doubts and bool({"?", "|"} & set(cell.text))
        if is_open or isinstance(cell.value, float):
            message = say("the pad's {cell} is in doubt: {text}", cell=cell.cell, text=cell.text)
            yield Problem("doubtful-pad", message)
