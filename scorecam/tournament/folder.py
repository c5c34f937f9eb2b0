"""What a tournament's folder holds, and what its names say about rounds, tables and players."""

import os
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from scorecam.results import UsageError
from scorecam.tournament import settings

ROSTER = "roster.csv"
STORE = ".scorecam"

_LITTER = re.compile(
    r"""[.].* | ~\$.* | thumbs\.db | ehthumbs\.db | desktop\.ini | icon\r | __macosx | @eadir
    | \$recycle\.bin | system\ volume\ information | .*~
    | .*\.(aae|xmp|thm|lrv|mov|mp4|m4v|3gp|avi|mkv|webm|mts|mp|tmp|lnk|bak)""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_CAMERA_NAME = re.compile(
    r"""(img|mvimg|dsc[nf]?|_dsc|pxl|p|pic|pict|dcim|sam|wp|image|photo|foto|bild|signal|received
        |screenshot|whatsapp\ (image|bild)|fb_img|telegram|threema)[-_\ ]*e?\d{3}.*
    | (image|photo|foto|img)[-_\ ]*(\(?\d+\)?)? | photo_\d+_\d{4}.*
    | \d{4}[-_.]?\d\d[-_.]?\d\d.* | \d{4,} | [0-9a-f]{8}-[-0-9a-f]{27}.* | [0-9a-f]{24,}""",
    re.IGNORECASE | re.VERBOSE,
)
_ROUND_NAME = re.compile(r"(r|round|runde|rd|game|spiel)?[-_. ]*\d{1,3}|.*final.*", re.IGNORECASE)


@dataclass(frozen=True)
class Submission:
    """One file. What neither its path nor a roster says is None."""

    file: str
    round: str | None
    table: str
    player: str | None
    claimed: int | None = None

    @property
    def is_text(self) -> bool:
        return self.file.lower().endswith(".txt")

    @property
    def stem(self) -> str:
        """The path that a photo shares with its further photos and its correction."""
        path = PurePosixPath(self.file)
        return str(path.parent / (_player(path.name) or path.stem))


@dataclass(frozen=True)
class Contents:
    submissions: list[Submission]
    litter: int


def natural(text: str) -> list[tuple[int, str]]:
    """A key under which round 10 comes after round 2."""
    parts = re.findall(r"(\d{1,18})|(\D+)", text.casefold(), re.ASCII)
    return [(int(number), "") if number else (10**18, word) for number, word in parts]


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _player(file_name: str) -> str | None:
    """The name up to its first dot, though `Dr. Who` keeps its own. None for a camera's name."""
    stem = PurePosixPath(file_name).stem
    return None if _CAMERA_NAME.fullmatch(stem) else tidy(re.split(r"\.(?! )", stem)[0]) or None


def scan(folder: Path, not_inputs: Iterable[Path] = ()) -> Contents:
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder")
    skipped = {path.resolve() for path in not_inputs}
    files, litter, visited = list[PurePosixPath](), 0, set[Path]()
    for top, folders, names in os.walk(folder, onerror=_unlistable, followlinks=True):
        here = Path(top).resolve()
        visited.add(here)
        folders[:] = sorted(
            n for n in folders if n != STORE and (here / n).resolve() not in visited | skipped
        )
        names = [
            n for n in names if n.lower() not in (settings.FILE, ROSTER) and here / n not in skipped
        ]
        litter += sum(bool(_LITTER.fullmatch(name)) for name in (*folders, *names))
        folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
        relative = PurePosixPath(Path(top).relative_to(folder).as_posix())
        files += [relative / name for name in names if not _LITTER.fullmatch(name)]
    files.sort(key=lambda path: (natural(str(path)), path))
    return Contents(_submissions(files), litter)


def _unlistable(error: OSError) -> None:
    raise UsageError(f"{error.filename} cannot be read: {error.strerror}")


def _submissions(files: list[PurePosixPath]) -> list[Submission]:
    """A folder with nothing but cameras' names in it may be a phone, and not a round."""
    named = {path.parts[0] for path in files if len(path.parts) > 1 and _player(path.name)}
    found = []
    for path in files:
        player, (top, *below) = _player(path.name), path.parent.parts or ("",)
        if top in named or _ROUND_NAME.fullmatch(top):
            found.append(Submission(str(path), tidy(top), tidy("/".join(below)), player))
        else:
            found.append(
                Submission(str(path), ("" if named else "1") if player else None, "", player)
            )
    return found
