"""Reads each file once, and keeps what it shows."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorecam import files, games
from scorecam.api.exhibits import Exhibit, examine
from scorecam.api.rounds import Request, judge
from scorecam.api.sources import Input
from scorecam.results import Problem, RefusalError, Result, Status
from scorecam.tournament.settings import Settings
from scorecam.tournament.store import Store, digest, engine

if TYPE_CHECKING:
    from scorecam.report.pages import Evidence

KIND = "files"
_PIECE_PIXELS, _DOUBTFUL_PIECE_PIXELS = 90, 170
_ABOUT_PHOTO = re.compile(r"^# photo: ([0-9a-f]{64})", re.MULTILINE)
_SURE_TILE = re.compile(r"([-\d]+)[sm!]*")


@dataclass(frozen=True)
class Record:
    """What planning needs to know of a file. Its first board stands for it.

    `board` lists the pieces, with None where one is not sure. `about` is the SHA-256 of the
    photos that a correction says it was made for.
    """

    stamp: str
    reader: str
    sha256: str
    modified: float
    is_photo: bool = False
    game: str | None = None
    board: Sequence[str | None] = ()
    about: Sequence[str] = ()


@dataclass(frozen=True)
class Source:
    """A file, and how it is to be read."""

    folder: Path
    file: str
    settings: Settings
    store: Store

    @property
    def key(self) -> str:
        return digest(self.file)

    @property
    def input(self) -> Input:
        return Input(self.folder / self.file, self.file, path=self.folder / self.file)

    def reader(self) -> str:
        return digest(engine(), self.settings.game, self.settings.edition)

    def stamp(self) -> tuple[str, float]:
        try:
            status = (self.folder / self.file).stat()
        except OSError:
            return "", 0
        return digest(status.st_size, status.st_mtime_ns, status.st_ctime_ns), status.st_mtime

    def kept(self) -> Record | None:
        """The record of an earlier run, even if the file has been touched since."""
        values = self.store.load(KIND, self.key)
        return Record(**values) if values and values.get("reader") == self.reader() else None

    def current(self) -> Record | None:
        record = self.kept()
        return record if record and record.stamp == self.stamp()[0] else None

    def exhibits(self, record: Record) -> list[Exhibit]:
        if (seen := self.store.load(KIND, f"{self.key}.seen")) is None or not record.is_photo:
            return self._examined(self.input)
        from scorecam.api import stored

        return [stored.load(values, self.input) for values in seen["exhibits"]]

    def evidence(self, record: Record) -> "Evidence | None":
        from scorecam.report.pages import Evidence
        from scorecam.report.pictures import Picture

        seen, jpeg = self.store.load(KIND, f"{self.key}.seen"), self.picture
        if not (record.is_photo and seen and seen["box"] and jpeg.is_file()):
            return None
        return Evidence(Picture(jpeg.read_bytes(), tuple(seen["box"])), record.sha256)

    @property
    def picture(self) -> Path:
        return self.store.path(KIND, self.key, ".jpg")

    def _examined(self, given: Input) -> list[Exhibit]:
        return examine(given, games.named(self.settings.game) if self.settings.game else None)

    def read(self) -> Record:
        """Reads the file, unless only its dates have changed. The record is written last."""
        stamp, modified = self.stamp()
        try:
            content = self.input.content()
        except RefusalError as error:  # read again next time, since that costs nothing
            return Record("", self.reader(), digest(self.file, stamp, str(error)), modified)
        assert isinstance(content, str | bytes)
        data = content.encode(errors="replace") if isinstance(content, str) else content
        record = Record(stamp, self.reader(), hashlib.sha256(data).hexdigest(), modified)
        if (kept := self.kept()) and kept.sha256 == record.sha256:
            record = replace(kept, stamp=stamp, modified=modified)
        elif isinstance(content, str):
            found = self._examined(self.input)
            record = replace(
                record, about=_ABOUT_PHOTO.findall(content), **_summary(found, _alone(found))
            )
        else:
            self.store.path(KIND, self.key).unlink(missing_ok=True)
            record = replace(record, is_photo=True, **self._read_photo(content))
        self.store.save(KIND, self.key, asdict(record))
        return record

    def _read_photo(self, data: bytes) -> dict[str, Any]:
        from scorecam.api import stored
        from scorecam.report import pictures
        from scorecam.report.drawing import Sketch
        from scorecam.vision.photo import Photo

        try:
            photo = Photo(data)
            found = self._examined(replace(self.input, photo=photo))
            result = _alone(found)
            sketches = filter(None, (Sketch.of(entry, 0) for entry in result.entries))
            size = _PIECE_PIXELS if result.status is Status.OK else _DOUBTFUL_PIECE_PIXELS
            picture = pictures.cropped(
                photo, [s for sketch in sketches for s in sketch.shapes], size
            )
        except RefusalError as error:
            return self.refused(error.problem)
        files.write(self.picture, picture.jpeg)
        seen = {"exhibits": list(map(stored.dump, found)), "box": picture.box}
        self.store.save(KIND, f"{self.key}.seen", seen)
        return _summary(found, result)

    def refused(self, problem: Problem) -> dict[str, Any]:
        seen = {"exhibits": [{"refusal": asdict(problem)}], "box": None}
        self.store.save(KIND, f"{self.key}.seen", seen)
        return {}


def _alone(found: Sequence[Exhibit]) -> Result:
    return judge(found, Request(scoring=False))


def _summary(found: Sequence[Exhibit], result: Result) -> dict[str, Any]:
    pieces = result.entries[0].pieces
    board = [sure[1] if (sure := _SURE_TILE.fullmatch(p.piece)) else None for p in pieces]
    return {"game": result.game, "board": board}
