"""Applies a person's corrections to a grid, such as `B2=17`, `insert=3` or `name:B=Anna`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar, cast, get_args

from scorecam.core.results import RefusalError, UsageError
from scorecam.core.words import either, is_a_name, joined, quoted, reason, say, tidy
from scorecam.pads.cells import ROW, GridLine, GridPlace
from scorecam.pads.grid import BLANK, Margin, Number, PadGrid, Use, check_size

T = TypeVar("T")

NOT_CUT_OFF, EMPTY_IS_ZERO, ANSWERED = "cut-off=no", "empty=0", "answered"


def applied(grid: PadGrid, fixes: Iterable[str]) -> PadGrid:
    """The grid after these corrections, made in order. Raises `UsageError` for a bad one."""
    for fix in fixes:
        try:
            grid = _fixed(grid, fix)
        except (ValueError, RefusalError) as error:
            message = either(joined(": ", [f"--fix {quoted(fix)}", error]), reason(error))
            raise UsageError(message) from None
    return grid


def _fixed(grid: PadGrid, fix: str) -> PadGrid:
    key, equals, text = fix.partition("=")
    if not equals:
        raise ValueError(say("write CELL=NUMBER, as in B2=17"))
    word = key.strip().casefold()
    if (whole := f"{word}={text.strip().casefold()}") == NOT_CUT_OFF:
        return replace(grid, unseen=())
    if whole == EMPTY_IS_ZERO:
        return replace(grid, empty_is_zero=True)
    if word == ANSWERED:
        return _answered(grid, text.strip())
    if word == "insert":
        return _inserted(grid, _line(grid, text, spare=1))
    if word == "remove":
        return _removed(grid, _line(grid, text))
    if word in get_args(Use):
        line, use = _line(grid, text), cast(Use, word)
        return _with_margin(grid, line, lambda m: replace(m, uses={**m.uses, line.number: use}))
    if word.startswith("name:"):
        line, name = _line(grid, word.removeprefix("name:")), tidy(text)
        if name and not is_a_name(name):
            raise ValueError(say("{text} cannot be a name", text=quoted(name)))
        return _with_margin(grid, line, lambda m: replace(m, names={**m.names, line.number: name}))
    return _with_cell(grid, key, text)


def _answered(grid: PadGrid, number: str) -> PadGrid:
    left = {n: problem for n, problem in grid.questions.items() if str(n) != number}
    if len(left) == len(grid.questions):
        raise ValueError(say("the pad has no open question {number}", number=quoted(number)))
    return replace(grid, questions=left)


def _with_cell(grid: PadGrid, cell: str, text: str) -> PadGrid:
    """Sets one cell. An empty `text` empties it."""
    place, last = GridPlace.named(cell), grid.last
    if place is None or place.row > last.row + 1 or place.column > last.column + 1:
        message = say(
            "there is no cell {cell}; the pad goes from A1 to {last}",
            cell=quoted(cell.strip()),
            last=last.name,
        )
        raise ValueError(message)
    readings = (Number.typed(text) if text.strip() else BLANK).readings
    number = replace(
        grid.numbers.get(place, BLANK), readings=readings, corrected=True, hidden=False
    )
    return replace(grid, numbers={**grid.numbers, place: number})


def _line(grid: PadGrid, name: str, spare: int = 0) -> GridLine:
    """Parses a row's or column's name. It may lie up to `spare` lines beyond the last."""
    line = GridLine.named(name)
    if line is None or line.number > grid.last[line.axis] + spare:
        message = say(
            "there is no row or column {name}; the pad goes from A1 to {last}",
            name=quoted(name.strip()),
            last=grid.last.name,
        )
        raise ValueError(message)
    return line


def _with_margin(grid: PadGrid, line: GridLine, change: Callable[[Margin], Margin]) -> PadGrid:
    if line.axis == ROW:
        return replace(grid, rows=change(grid.rows))
    return replace(grid, columns=change(grid.columns))


def _inserted(grid: PadGrid, line: GridLine) -> PadGrid:
    """Inserts an empty row or column before `line`."""
    moved = _renumbered(grid, line, lambda n: n + (n >= line.number))
    first = GridPlace(line.number, 0) if line.axis == ROW else GridPlace(0, line.number)
    grid = replace(moved, numbers={**moved.numbers, first: BLANK})
    check_size(grid.last.row + 1, grid.last.column + 1)
    return grid


def _removed(grid: PadGrid, line: GridLine) -> PadGrid:
    grid = _renumbered(grid, line, lambda n: None if n == line.number else n - (n > line.number))
    if not grid.numbers:
        raise ValueError(say("no number is left on the pad"))
    return grid


def _renumbered(grid: PadGrid, line: GridLine, new: Callable[[int], int | None]) -> PadGrid:
    """Moves each line along `line.axis` to index `new(old)`, with its labels and questions."""

    def moved(old: Mapping[int, T]) -> dict[int, T]:
        return {to: value for n, value in old.items() if (to := new(n)) is not None}

    def margin(old: Margin) -> Margin:
        apart = frozenset(moved(dict.fromkeys(old.apart)))
        return Margin(moved(old.words), apart, old.title, moved(old.uses), moved(old.names))

    def place(at: GridPlace | None) -> GridPlace | None:
        if at is None or (to := new(at[line.axis])) is None:
            return None
        return GridPlace(to, at.column) if line.axis == ROW else GridPlace(at.row, to)

    numbers = {to: number for at, number in grid.numbers.items() if (to := place(at))}
    questions = {
        n: replace(problem, cells=cells)
        for n, problem in grid.questions.items()
        if (cells := tuple(to.name for c in problem.cells if (to := place(GridPlace.named(c)))))
        or not problem.cells
    }
    return _with_margin(replace(grid, numbers=numbers, questions=questions), line, margin)
