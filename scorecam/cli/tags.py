"""`scorecam tags`."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from scorecam.cli import flags, output, targets
from scorecam.core import files
from scorecam.core.results import UsageError
from scorecam.core.tags import Tag
from scorecam.core.words import (
    counted,
    listed,
    name_key,
    not_allowed,
    say,
    some,
    split_at_commas,
)

_MOST_TAGS = 2000
_SUFFIXES = (".pdf", ".html")
_OF_A_LIST = (".txt", ".csv", ".xlsx")

_Names = Annotated[
    str, flags.argument("NAMES", say("A list of names, a roster, an event's folder, or Anna,Ben."))
]
_Out = Annotated[Path, flags.option("--out", "FILE", say("The sheets to print, as PDF or HTML."))]
_Paper = Annotated[str, flags.option("--paper", "a4|letter", say("The paper's size. Default: a4."))]


def tags(names: _Names, out: _Out, paper: _Paper = "a4") -> None:
    from scorecam.report import tags as sheets
    from scorecam.report import templates

    if (paper := paper.lower()) not in sheets.PAPERS:
        raise UsageError(not_allowed("--paper", listed(sheets.PAPERS, "or"), paper))
    targets.check_suffix(out, "--out", _SUFFIXES)
    is_pdf = out.suffix.lower() == ".pdf"
    targets.check(out, "--out", [Path(names)])
    targets.check_replaceable(out, "--out", sheets.is_ours if is_pdf else templates.is_ours)
    found = _each_once(_wanted(names))
    if not 0 < len(found) <= _MOST_TAGS:
        raise UsageError(
            say("give 1 to {most} names, not {count}", most=_MOST_TAGS, count=len(found))
        )
    files.write(out, (sheets.as_pdf if is_pdf else sheets.as_html)(found, paper))
    output.complain(
        counted("{count} tag in {file}", "{count} tags in {file}", len(found), file=out)
    )
    if is_pdf and (spoilt := sheets.unprintable(found)):
        output.complain(
            say(
                "the PDF lacks letters of {names}; its codes are right, and HTML has them all",
                names=some(spoilt),
            )
        )


def _first_of_each(tags: Iterable[Tag]) -> dict[str, Tag]:
    first: dict[str, Tag] = {}
    for tag in tags:
        first.setdefault(name_key(tag.name), tag)
    return first


def _each_once(wanted: list[Tag]) -> list[Tag]:
    """Reports a name that is given twice, because two people with one tag would be one player."""
    first, times = _first_of_each(wanted), Counter(name_key(tag.name) for tag in wanted)
    for key in (key for key in first if times[key] > 1):
        output.complain(
            say(
                "{name} is given {count} times, and gets one tag; two people need two names",
                name=first[key].name,
                count=times[key],
            )
        )
    return list(first.values())


def _wanted(given: str) -> list[Tag]:
    from scorecam.events import names, reopening, workers
    from scorecam.events.folder import roster

    path = Path(given)
    if os.path.isdir(given):  # noqa: PTH112, which takes a long list of names for no folder
        with tempfile.TemporaryDirectory() as scratch:
            pool = workers.Pool(workers.ALL_CORES, output.progress)
            players = reopening.players(path, Path(scratch), pool)  # with repeats, over its rounds
        found = list(_first_of_each(map(Tag, players)).values())
    elif os.path.exists(given) or path.suffix.lower() in _OF_A_LIST:  # noqa: PTH110
        found = roster.players(path)
    else:
        found = [Tag(name) for name in split_at_commas(given)]
    return [Tag(names.checked(name), table and names.checked(table)) for name, table in found]
