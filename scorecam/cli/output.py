"""Messages on standard error, and the files that `score` writes."""

import contextlib
import hashlib
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorecam import registry
from scorecam.cli.targets import PICTURE_FORMATS
from scorecam.core.files import write
from scorecam.core.language import spoken
from scorecam.core.results import BLANK_PAGE, Hint, RefusalError, Result, Status
from scorecam.core.words import joined, say
from scorecam.pads.results import Pad
from scorecam.report.breakdown import printable
from scorecam.report.origins import Origin, origins

if TYPE_CHECKING:
    from PIL.Image import Image

    from scorecam.vision.photo import Photo

_PIECE_PIXELS = 220
_SHOWS_NO_BOARD = ("no-board", "too-small", BLANK_PAGE)


def complain(message: str) -> None:
    print(f"scorecam: {printable(spoken(message))}", file=sys.stderr)


def progress(steps: Iterator[Any], total: int, caption: str) -> Iterator[Any]:
    if not total:
        return
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        spoken(caption),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        spoken(say("left")),
    )
    hidden = not console.is_terminal
    with bars.Progress(*columns, console=console, transient=True, disable=hidden) as bar:
        yield from bar.track(steps, total)


def print_standings(
    game: str, final: bool, rows: Sequence[tuple[int | None, str, float | None, str]]
) -> None:
    """Each row has a rank, a player, a total and remarks."""
    from rich.cells import cell_len, set_cell_size

    status = say("final") if final else say("provisional")
    print(spoken(say("{game} standings ({status})", game=game, status=status)))
    width = max((cell_len(printable(player)) for _, player, *_ in rows), default=0)
    for rank, player, total, remarks in rows:
        name, points = set_cell_size(printable(player), width), "-" if total is None else total
        print(f"  {rank or '-':>3}  {name} {points:>5}  {printable(spoken(remarks))}".rstrip())
    print()


def report_refusals(result: Result) -> None:
    for entry in result.entries:
        for problem in entry.problems if entry.status is Status.REFUSED else ():
            complain(joined(": ", [", ".join(dict.fromkeys(entry.sources)), problem.message]))


def _opened(origin: Origin) -> "Photo":
    from scorecam.vision.photo import Photo

    return Photo(Path(origin.source).read_bytes(), origin.page)


def _write_picture(picture: "Image | None", target: Path) -> None:
    from scorecam.report import overlay

    if picture:
        write(target, overlay.encoded(picture, PICTURE_FORMATS[target.suffix.lower()]))


def write_overlay(result: Result, target: Path) -> None:
    from scorecam.report import overlay

    _write_picture(overlay.draw(result, _opened), target)


def write_hint_overlay(hint: Hint, target: Path) -> None:
    from scorecam.report import overlay

    _write_picture(overlay.draw_hint(hint, _opened), target)


def write_report(result: Result, target: Path, pad: Pad | None = None) -> None:
    from scorecam.report import pages, pictures
    from scorecam.report.drawing import outlines_in
    from scorecam.vision.photo import Photo

    boardless = [e for e in result.entries if any(p.code in _SHOWS_NO_BOARD for p in e.problems)]
    photos = {}
    for origin in dict.fromkeys(origin for entry in result.entries for origin in origins(entry)):
        shapes = outlines_in(result.entries, origin)
        if not shapes and not any(origin in origins(entry) for entry in boardless):
            continue
        with contextlib.suppress(OSError, RefusalError):  # which its entry has reported
            data = Path(origin.source).read_bytes()
            picture = pictures.cropped(Photo(data, origin.page), shapes, _PIECE_PIXELS)
            photos[origin] = pages.Evidence(picture, hashlib.sha256(data).hexdigest())
    title = registry.named(result.game).title if result.game else None
    more = pages.pad_part(pad, _photo_of(pad)) if pad else ""
    write(target, pages.dispute(result, photos, title, more).encode(errors="replace"))


def write_pad_overlay(pad: Pad, target: Path) -> None:
    from scorecam.report import overlay
    from scorecam.vision.photo import Photo

    if pad.columns:
        photos = [Photo(data) if data else None for data in map(_photo_of, pad.sheets or [pad])]
        _write_picture(overlay.draw_pad(pad, photos), target)


def write_pad_report(pad: Pad, target: Path) -> None:
    from scorecam.report import pages

    photos = list(map(_photo_of, pad.sheets or [pad]))
    write(target, pages.of_a_pad(pad, photos).encode(errors="replace"))


def _photo_of(pad: Pad) -> bytes | None:
    return Path(pad.source).read_bytes() if any(cell.outline for cell in pad.cells) else None
