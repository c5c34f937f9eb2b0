"""`scorecam tags`."""

import os
import tempfile
from pathlib import Path
from typing import Annotated

from scorecam import files
from scorecam.cli import flags, output, targets
from scorecam.results import UsageError
from scorecam.tags import Tag
from scorecam.words import (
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
    found = list(
        {(name_key(t.name), name_key(t.table)): t for t in reversed(_wanted(names))}.values()
    )[::-1]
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


def _wanted(given: str) -> list[Tag]:
    from scorecam.events import names, revisit, workers
    from scorecam.events.folder import roster

    path = Path(given)
    if os.path.isdir(given):  # noqa: PTH112, which takes a long list of names for no folder
        with tempfile.TemporaryDirectory() as scratch:
            found = [
                Tag(player)
                for player in revisit.players(
                    path, Path(scratch), workers.Pool(workers.ALL_CORES, output.progress)
                )
            ]
    elif os.path.exists(given) or path.suffix.lower() in _OF_A_LIST:  # noqa: PTH110
        found = roster.players(path)
    else:
        found = [Tag(name) for name in split_at_commas(given)]
    return [Tag(names.checked(name), table and names.checked(table)) for name, table in found]
