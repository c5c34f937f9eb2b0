"""Checks where an output goes, before any work. It replaces only what scorecam wrote there."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from scorecam import text
from scorecam.results import UsageError

PICTURE_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}

_HEAD_BYTES = 65_536
"""A page's title and a spreadsheet's headings lie within these."""
_OUR_PAGE = re.compile(rb"<!doctype html>.* - scorecam</title>", re.DOTALL)


def check(target: Path, option: str, inputs: Iterable[Path]) -> None:
    for source in inputs:
        if _same_file(target, source):
            raise UsageError(f"{option} {target} would overwrite an input; choose another name")
    if not target.parent.is_dir() or (target.exists() and not target.is_file()):
        raise UsageError(f"{option} {target}: name a file in a folder that exists")


def check_replaceable(target: Path, option: str, is_ours: Callable[[Path], bool]) -> None:
    try:
        foreign = target.is_file() and target.stat().st_size and not is_ours(target)
    except OSError as error:
        raise UsageError(f"{option} {target} cannot be read: {error.strerror}") from None
    if foreign:
        harm = "would overwrite a file that scorecam did not write there"
        raise UsageError(f"{option} {target} {harm}; choose another name, or move that file")


def check_picture(target: Path, inputs: Iterable[Path]) -> None:
    """`--overlay *.jpg` takes the first photo for the output."""
    from scorecam.report.overlay import is_overlay

    check(target, "--overlay", inputs)
    if target.suffix.lower() not in PICTURE_FORMATS:
        raise UsageError(f"--overlay {target}: the name must end in {', '.join(PICTURE_FORMATS)}")
    check_replaceable(target, "--overlay", is_overlay)


def check_page(target: Path, inputs: Iterable[Path]) -> None:
    check(target, "--report", inputs)
    if target.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--report {target}: the name must end in .html")
    check_replaceable(target, "--report", is_report)


def is_report(file: Path) -> bool:
    with file.open("rb") as opened:
        return bool(_OUR_PAGE.match(opened.read(_HEAD_BYTES)))


def has_columns(columns: Sequence[str], file: Path) -> bool:
    """Also after a spreadsheet program has saved it with other separators."""
    with file.open("rb") as opened:
        headings = text.decode(opened.readline(_HEAD_BYTES))
    return headings is not None and re.findall(r"\w+", headings.string) == list(columns)


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return os.path.realpath(first) == os.path.realpath(second)
