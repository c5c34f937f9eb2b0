"""What a tournament's folder holds, and what its names say about rounds, tables and players."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from scorecam.results import UsageError
from scorecam.tournament import settings

ROSTER = "roster.csv"
STORE = ".scorecam"
RESULTS, STANDINGS, REPORT = "results.csv", "standings.csv", "report.html"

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
_OUTPUT = re.compile(rf"{RESULTS}|{STANDINGS}|{REPORT}|roster(-new.*)?\.csv")
_TURN = re.compile(r"(?P<number>\d{1,3})(?:[-_ ]+(?P<player>.+))?")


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

    @cached_property
    def stem(self) -> str:
        """The path that a photo shares with its further photos and its correction."""
        path = PurePosixPath(self.file)
        return str(path.parent / (_player(path.name) or path.stem))

    @property
    def turn(self) -> int | None:
        """In a game of turns, the number in `NN-PLAYER.jpg`."""
        turn = _TURN.fullmatch(PurePosixPath(self.stem).name)
        return int(turn["number"]) if turn else None

    @property
    def turn_player(self) -> str | None:
        turn = _TURN.fullmatch(self.player or "")
        return turn["player"] if turn else self.player

    @property
    def is_last_turn(self) -> bool:
        return ".last." in PurePosixPath(self.file).name.lower()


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
    found = list(_walk(folder, {path.resolve() for path in not_inputs}))
    files = [path for path, is_litter in found if not is_litter]
    files.sort(key=lambda path: (natural(str(path)), path))
    return Contents(submissions_of(files), litter=len(found) - len(files))


def _walk(folder: Path, skipped: set[Path]) -> Iterator[tuple[PurePosixPath, bool]]:
    """Each path, and whether it is litter. The results of an earlier run are."""
    visited = set(skipped)
    for top, folders, names in os.walk(folder, onerror=_unlistable, followlinks=True):
        here = Path(top).resolve()
        visited.add(here)
        relative = PurePosixPath(Path(top).relative_to(folder).as_posix())
        holds_results = STORE in folders
        ours = (settings.FILE,) if relative.parts else (settings.FILE, ROSTER)
        for name in (n for n in names if n.lower() not in ours and here / n not in skipped):
            is_litter = _LITTER.fullmatch(name) or (holds_results and _OUTPUT.fullmatch(name))
            yield relative / name, bool(is_litter)
        below = sorted(n for n in folders if n != STORE and (here / n).resolve() not in visited)
        yield from ((relative / name, True) for name in below if _LITTER.fullmatch(name))
        folders[:] = [name for name in below if not _LITTER.fullmatch(name)]


def _unlistable(error: OSError) -> None:
    raise UsageError(f"{error.filename} cannot be read: {error.strerror}")


def submissions_of(files: Sequence[PurePosixPath]) -> list[Submission]:
    """A folder with nothing but cameras' names in it may be a phone, and not a round."""
    rounds = {
        path.parts[0]
        for path in files
        if len(path.parts) > 1 and (_player(path.name) or _ROUND_NAME.fullmatch(path.parts[0]))
    }
    round_of_loose_files = "" if rounds else "1"
    found = []
    for path in files:
        player = _player(path.name)
        top, *below = path.parent.parts or ("",)
        if top in rounds:
            found.append(Submission(str(path), tidy(top), tidy("/".join(below)), player))
        else:
            found.append(
                Submission(str(path), round_of_loose_files if player else None, "", player)
            )
    return found
