"""Reads and scores a pad from its photos or typed files, for every command and for the page."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast, get_args

from scorecam.core.options import Options
from scorecam.core.results import FORMAT, Problem, RefusalError, Status, UsageError
from scorecam.core.text import Text
from scorecam.core.words import either, joined, listed, quoted, say, shown_path
from scorecam.forms.form import Form, Wins
from scorecam.pads import fixes, plays, typed
from scorecam.pads.cells import GridPlace, value_of
from scorecam.pads.claims import ClaimCheck, ClaimedScores, ComputedScore
from scorecam.pads.grid import PadGrid
from scorecam.pads.plays import PadSheet
from scorecam.pads.request import NO_GAME, Columns, PadRequest
from scorecam.pads.results import Pad
from scorecam.pads.sum_search import Sums
from scorecam.pipeline import forms
from scorecam.pipeline.inputs import Input, Source, as_input

if TYPE_CHECKING:
    from scorecam.vision.photo import Photo

WITHOUT_A_FORM = PadRequest(is_plain=True)
"""The request for a pad that is checked against boards. No form is tried on it."""


def request(
    players: Sequence[str] = (),
    game: str | os.PathLike[str] | None = None,
    sums: str | None = None,
    wins: str | None = None,
    columns: str | None = None,
    find: Callable[[str], Form] = forms.chosen,
) -> PadRequest:
    """Parses a user's options. `find` looks up a game's form. Raises `UsageError`."""
    is_plain = isinstance(game, str) and game.strip().casefold() == NO_GAME
    form = None if game is None or is_plain else find(os.fspath(game))
    return PadRequest(
        tuple(players),
        form,
        is_plain,
        cast(Sums | None, _one_of("sums", get_args(Sums), sums)),
        cast(Wins | None, _one_of("wins", get_args(Wins), wins)),
        cast(Columns | None, _one_of("columns", get_args(Columns), columns)),
    )


def _one_of(option: str, choices: Sequence[str], given: str | None) -> str | None:
    if given is not None and (given := given.strip().casefold()) not in choices:
        message = say("choose {choices}", choices=listed(choices, "or"))
        raise UsageError(either(joined(": ", [f"--{option}", message]), message))
    return given


def read(inputs: Sequence[Input], asked: PadRequest, corrections: Sequence[str] = ()) -> Pad:
    """Scores the sheets of one play. A bad input gives a refused pad. Raises `UsageError`."""
    check_count(len(inputs))
    own, sheets, label = by_sheet(corrections, len(inputs)), list[PadSheet](), inputs[0].label
    try:
        for given in inputs:
            label = given.label
            grid, plain = _first_read(given)
            if plain and asked == PadRequest() and len(inputs) == 1 and not corrections:
                return replace(plain, source=label)
            sheets.append(PadSheet(label, grid))
        return corrected(sheets, asked, own)
    except RefusalError as error:
        game = asked.form.name if asked.form else None
        return Pad(FORMAT, label, game, Status.REFUSED, problems=(error.problem,))


def check_count(sheets: int) -> None:
    if not 0 < sheets <= plays.MOST_SHEETS:
        raise UsageError(say("a play has 1 to {most} sheets", most=plays.MOST_SHEETS))


def corrected(
    sheets: Sequence[PadSheet], asked: PadRequest, corrections: Sequence[Sequence[str]]
) -> Pad:
    """Scores the sheets after each one's corrections. Raises `RefusalError` and `UsageError`."""
    for n, sheet in enumerate(sheets):
        if sheet.grid.is_a_photo and any(sheet.grid == other.grid for other in sheets[:n]):
            raise UsageError(
                say("sheet {number} is the same photo as an earlier one", number=n + 1)
            )
    pairs = zip(sheets, corrections, strict=True)
    return plays.scored([s._replace(grid=fixes.applied(s.grid, own)) for s, own in pairs], asked)


def by_sheet(corrections: Sequence[str], count: int) -> list[list[str]]:
    """Sorts corrections by sheet: `2:B3=17` becomes `B3=17` in the second of `count` lists."""
    found: list[list[str]] = [[] for _ in range(count)]
    for fix in corrections:
        parts = re.fullmatch(r"\s*([0-9]{1,2}):(.*)", fix, re.DOTALL)
        number, own = (int(parts[1]), parts[2]) if parts else (int(count == 1), fix)
        if not 0 < number <= count:
            message = say(
                "begin with the sheet's number, from 1 to {count}, as in 1:B2=17", count=count
            )
            raise UsageError(either(joined(": ", [f"--fix {quoted(fix)}", message]), message))
        found[number - 1].append(own)
    return found


def _first_read(given: Input) -> tuple[PadGrid, Pad | None]:
    """The input's grid. A photo also gives its result without options, which scanning needed."""
    content = given.opened or given.content()
    if isinstance(content, Text):
        grid = typed.parse(content.string)
        return replace(grid, notes=(*content.notes, *grid.notes)), None
    # OpenCV takes longer to import than a typed pad takes to add up.
    from scorecam.pipeline import single_page

    return scanned(single_page.only_photo(content, say("a pad")))


def scanned(photo: "Photo") -> tuple[PadGrid, Pad]:
    """Reads a photo, with a second, closer pass unless the written sums confirm the first.

    It ignores the user's options, so that a cell keeps its name when they change. Raises
    `RefusalError`.
    """
    from scorecam.vision.pad import scanning

    for grid in scanning.scan(photo):
        pad = plays.scored([PadSheet("", grid)], PadRequest())
        sums = [
            (c.value, grid.numbers[GridPlace(*c.at)].text) for c in pad.cells if c.role == "total"
        ]
        sums_are_as_read = all(value == value_of(text) for value, text in sums)
        sums_hold = all(column.written == column.total for column in pad.columns)
        if pad.status is Status.OK and sums_are_as_read and sums_hold:
            break
    return grid, pad


def names(typed: str) -> list[str]:
    """Splits `Anna,,Cem` into three players, one of them unnamed. A final comma adds none."""
    return [name.strip() for name in typed.strip().removesuffix(",").split(",") if typed.strip()]


def claimed_scores(source: Source, options: Options) -> ClaimedScores:
    """Reads a pad that is to be checked against boards."""
    return ClaimedScores(read([as_input(source)], WITHOUT_A_FORM), in_order=bool(options.players))


def claim_checks(
    claimed: ClaimedScores,
    scored: Sequence[ComputedScore],
    compare: Callable[[ClaimedScores, Sequence[ComputedScore]], list[ClaimCheck]],
) -> list[ClaimCheck]:
    """Checks each score against the pad. If the pad was refused, each gets that as a problem."""
    pad = claimed.pad
    if pad.status is Status.REFUSED:
        file, cause = shown_path(pad.source), pad.problems[0].message
        message = say("the pad {file} cannot be checked: {cause}", file=file, cause=cause)
        return [ClaimCheck(problems=(Problem("unread-pad", message),))] * len(scored)
    return compare(claimed, scored)
