"""The photos in a folder, each with the file that holds its truth."""

from pathlib import Path
from typing import NamedTuple

from scorecam.core.formats import PHOTO_SUFFIXES, SIGNATURE_BYTES, photo_format
from scorecam.core.results import ScorecamError, UsageError
from scorecam.core.words import say


class Cases(NamedTuple):
    """A photo without any truth is taken for a board."""

    boards: list[tuple[Path, Path | None]]
    pads: list[tuple[Path, Path]]


def in_folder(folder: Path) -> Cases:
    """Or below it."""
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
