"""Messages on standard error, and files that never replace an input."""

import contextlib
import hashlib
import io
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from scorecam import games
from scorecam.files import write
from scorecam.report.breakdown import printable
from scorecam.results import RefusalError, Result, Status, UsageError

_PICTURE_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}
_PICTURE_QUALITY = 88
_PIECE_PIXELS = 220
_EXIF_WITHIN_BYTES = 1024
_SHOWS_NO_BOARD = ("no-board", "too-small")


def complain(message: str) -> None:
    print(f"scorecam: {printable(message)}", file=sys.stderr)


def progress(steps: Iterator[Any], total: int, caption: str) -> Iterator[Any]:
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        caption,
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        "left",
    )
    hidden = not console.is_terminal or not total
    with bars.Progress(*columns, console=console, transient=True, disable=hidden) as bar:
        yield from bar.track(steps, total)


def report_refusals(result: Result) -> None:
    for entry in result.entries:
        for problem in entry.problems if entry.status is Status.REFUSED else ():
            complain(f"{', '.join(entry.sources)}: {problem.message}")


def check_target(target: Path, option: str, inputs: Iterable[Path]) -> None:
    for source in inputs:
        if _same_file(target, source):
            raise UsageError(f"{option} {target} would overwrite an input; choose another name")
    if not target.parent.is_dir() or (target.exists() and not target.is_file()):
        raise UsageError(f"{option} {target}: name a file in a folder that exists")


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return os.path.realpath(first) == os.path.realpath(second)


def check_picture_target(target: Path, inputs: Iterable[Path]) -> None:
    check_target(target, "--overlay", inputs)
    if target.suffix.lower() not in _PICTURE_FORMATS:
        raise UsageError(f"--overlay {target}: the name must end in {', '.join(_PICTURE_FORMATS)}")
    # `--overlay *.jpg` takes the first photo for the output. Our own pictures have no EXIF data.
    if target.is_file():
        with target.open("rb") as file:
            if b"Exif\0\0" in file.read(_EXIF_WITHIN_BYTES):
                raise UsageError(f"--overlay {target} would overwrite a photo; choose another name")


def write_overlay(result: Result, target: Path) -> None:
    from scorecam.report import overlay
    from scorecam.vision.photo import Photo

    picture = overlay.draw(result, lambda source: Photo(Path(source).read_bytes()))
    if picture:
        encoded = io.BytesIO()
        picture.save(encoded, _PICTURE_FORMATS[target.suffix.lower()], quality=_PICTURE_QUALITY)
        write(target, encoded.getvalue())


def check_page_target(target: Path, inputs: Iterable[Path]) -> None:
    check_target(target, "--report", inputs)
    if target.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--report {target}: the name must end in .html")


def write_report(result: Result, target: Path) -> None:
    from scorecam.report import pages, pictures
    from scorecam.report.drawing import outlines_in
    from scorecam.vision.photo import Photo

    boardless = [e for e in result.entries if any(p.code in _SHOWS_NO_BOARD for p in e.problems)]
    photos = {}
    for source in dict.fromkeys(source for entry in result.entries for source in entry.sources):
        shapes = outlines_in(result.entries, source)
        if not shapes and not any(source in entry.sources for entry in boardless):
            continue
        with contextlib.suppress(OSError, RefusalError):  # which its entry has reported
            data = Path(source).read_bytes()
            picture = pictures.cropped(Photo(data), shapes, _PIECE_PIXELS)
            photos[source] = pages.Evidence(picture, hashlib.sha256(data).hexdigest())
    title = games.named(result.game).title if result.game else None
    write(target, pages.dispute(result, photos, title).encode(errors="replace"))
