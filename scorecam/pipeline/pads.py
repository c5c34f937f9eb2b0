"""From a pad's photo or typed file to its result. Every command and the page come this way."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast, get_args

from scorecam.games.options import Options
from scorecam.pads import claims, turns, typed
from scorecam.pads.claims import Remark, Scored, Witness
from scorecam.pads.grid import Grid
from scorecam.pads.plans import Sums
from scorecam.pads.results import Pad
from scorecam.pads.tally import Request, tally
from scorecam.pipeline.inputs import Input, Source, as_input
from scorecam.results import FORMAT, Problem, RefusalError, Status, UsageError
from scorecam.text import Text
from scorecam.words import either, joined, listed, quoted, reason, say

if TYPE_CHECKING:
    from scorecam.vision.photo import Photo

A_PAD = Problem(
    "no-board",
    joined(
        "; ",
        [
            say("this looks like a score pad, and no board"),
            either(say("read it with `scorecam pad`"), say("it can be read as one")),
        ],
    ),
)


def read(given: Input, request: Request, fixes: Sequence[str] = ()) -> Pad:
    """A bad input gives a refused pad. Raises `UsageError`."""
    try:
        grid, plain = _first_read(given)
        if plain and not (request.players or request.game or request.sums or fixes):
            return replace(plain, source=given.label)
        return tally(corrected(grid, fixes), given.label, request)
    except RefusalError as error:
        game = request.game.name if request.game else None
        return Pad(FORMAT, given.label, game, Status.REFUSED, problems=(error.problem,))


def _first_read(given: Input) -> tuple[Grid, Pad | None]:
    content = given.opened or given.content()
    if isinstance(content, Text):
        return replace(typed.parse(content.string), notes=content.notes), None
    # OpenCV takes longer to import than a typed pad takes to add up.
    from scorecam.pipeline import paging

    return scanned(paging.only_photo(content, say("a pad")))


def scanned(photo: "Photo") -> tuple[Grid, Pad]:
    """Looks more closely unless every sum bears the numbers out. Raises `RefusalError`.

    No option has a say in that, so a cell keeps its name while a person corrects the pad.
    """
    from scorecam.vision.pad import scanning

    for grid in scanning.scan(photo):
        pad = tally(grid, "", Request())
        if pad.status is Status.OK and all(column.holds for column in pad.columns):
            break
    return grid, pad


def corrected(grid: Grid, fixes: Sequence[str]) -> Grid:
    for fix in fixes:
        cell, equals, text = fix.partition("=")
        try:
            if not equals:
                raise ValueError(say("write CELL=NUMBER, as in B2=17"))
            grid = grid.corrected(cell, text)
        except ValueError as error:
            message = either(joined(": ", [f"--fix {quoted(fix)}", error]), reason(error))
            raise UsageError(message) from None
    return grid


def sums_named(name: str | None) -> Sums | None:
    if name not in (None, *get_args(Sums)):
        message = say("choose {choices}", choices=listed(get_args(Sums), "or"))
        raise UsageError(either(joined(": ", ["--sums", message]), message))
    return cast(Sums | None, name)


def names(typed: str) -> list[str]:
    """A blank between commas leaves that player unnamed, but a comma at the end adds none."""
    return [name.strip() for name in typed.strip().removesuffix(",").split(",") if typed.strip()]


def witness(source: Source, options: Options) -> Witness:
    return Witness(read(as_input(source), Request()), in_order=bool(options.players))


def remarks(witness: Witness, scored: Sequence[Scored], *, in_turns: bool) -> list[Remark]:
    """One for each board, hand or table."""
    pad = witness.pad
    if pad.status is Status.REFUSED:
        cause = pad.problems[0].message
        message = say("the pad {file} cannot be checked: {cause}", file=pad.source, cause=cause)
        return [Remark(problems=(Problem("unread-pad", message),))] * len(scored)
    return (turns.of_turns if in_turns else claims.of_boards)(witness, scored)
