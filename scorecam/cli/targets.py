"""Checks where an output goes, before any work. It replaces only what scorecam wrote there."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path

from scorecam.core import text
from scorecam.core.results import UsageError
from scorecam.core.words import listed, say

PICTURE_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}

_HEAD_BYTES = 65_536
"""A spreadsheet's headings lie within these."""


def check(target: Path, option: str, inputs: Iterable[Path]) -> None:
    for source in inputs:
        if _same_file(target, source):
            raise UsageError(
                say(
                    "{option} {target} would overwrite an input; choose another name",
                    option=option,
                    target=target,
                )
            )
    if not target.parent.is_dir() or (target.exists() and not target.is_file()):
        raise UsageError(
            say(
                "{option} {target}: name a file in a folder that exists",
                option=option,
                target=target,
            )
        )


def check_suffix(target: Path, option: str, suffixes: Collection[str]) -> None:
    if target.suffix.lower() not in suffixes:
        raise UsageError(
            say(
                "{option} {target}: the name must end in {endings}",
                option=option,
                target=target,
                endings=listed(suffixes, "or"),
            )
        )


def check_replaceable(target: Path, option: str, is_ours: Callable[[Path], bool]) -> None:
    try:
        foreign = target.is_file() and target.stat().st_size and not is_ours(target)
    except OSError as error:
        raise UsageError(
            say("{file} cannot be read: {cause}", file=f"{option} {target}", cause=error.strerror)
        ) from None
    if foreign:
        harm = say("would overwrite a file that scorecam did not write there")
        raise UsageError(
            say(
                "{option} {target} {harm}; choose another name, or move that file",
                option=option,
                target=target,
                harm=harm,
            )
        )


def check_picture(target: Path, inputs: Iterable[Path]) -> None:
    """Refuses a target that could be a photo, as when `--overlay *.jpg` names the first one."""
    from scorecam.report.overlay import is_overlay

    check(target, "--overlay", inputs)
    check_suffix(target, "--overlay", PICTURE_FORMATS)
    check_replaceable(target, "--overlay", is_overlay)


def check_page(target: Path, inputs: Iterable[Path]) -> None:
    from scorecam.report import templates

    check(target, "--report", inputs)
    check_suffix(target, "--report", (".html", ".htm"))
    check_replaceable(target, "--report", templates.is_ours)


def has_columns(columns: Sequence[str], file: Path, more: Sequence[str] = ()) -> bool:
    """Whether the file has these headings, even after a spreadsheet changed its separators."""
    with file.open("rb") as opened:
        headings = text.decode(opened.readline(_HEAD_BYTES))
    found = re.findall(r"\w+", headings.string) if headings else []
    return found in ([*columns], [*columns, *more])


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return os.path.realpath(first) == os.path.realpath(second)
