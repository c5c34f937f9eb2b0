"""Finds the photos to evaluate in a folder, each with its ground truth."""

from pathlib import Path
from typing import NamedTuple

from scorecam.core.formats import PHOTO_SUFFIXES, SIGNATURE_BYTES, photo_format
from scorecam.core.results import ScorecamError, UsageError
from scorecam.core.words import say


class Cases(NamedTuple):
    """Pairs of a photo and its ground truth: `x.txt` for a board, and `x.csv` for a pad.

    A photo with neither file is listed under `boards`, with None.
    """

    boards: list[tuple[Path, Path | None]]
    pads: list[tuple[Path, Path]]


def in_folder(folder: Path) -> Cases:
    """Searches the folder and its subfolders. Raises `ScorecamError` if no photo has a truth."""
    if not folder.is_dir():
        raise UsageError(say("{folder} is not a folder", folder=folder))
    files = sorted(p for p in folder.rglob("*") if p.is_file() and not p.name.startswith("."))
    named = {(path.with_suffix(""), path.suffix.lower()): path for path in files}
    found = Cases([], [])
    for photo in filter(_is_photo, files):
        state, numbers = (named.get((photo.with_suffix(""), end)) for end in (".txt", ".csv"))
        if numbers and not state:
            found.pads.append((photo, numbers))
        else:
            found.boards.append((photo, state))
    if not found.pads and not any(truth for _, truth in found.boards):
        message = say(
            "{folder} holds no photo with its true state beside it (x.jpg, and x.txt or x.csv)",
            folder=folder,
        )
        raise ScorecamError(message)
    return found


def _is_photo(path: Path) -> bool:
    if path.suffix.lower() in PHOTO_SUFFIXES:
        return True
    with path.open("rb") as file:
        return photo_format(file.read(SIGNATURE_BYTES)) is not None
