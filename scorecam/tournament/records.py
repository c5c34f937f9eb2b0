"""Reads each file once, and keeps what it shows."""

import contextlib
import hashlib
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorecam import files, games
from scorecam.games import textform
from scorecam.games.hex.game import HexGame
from scorecam.games.options import Options
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import ParsedInput, parse_input
from scorecam.pipeline.rounds import Request, score_round
from scorecam.report.origins import Origin
from scorecam.results import Problem, RefusalError, Result, Status
from scorecam.text import Text
from scorecam.tournament.settings import Settings
from scorecam.tournament.store import Store, checksum, digest, engine

if TYPE_CHECKING:
    from scorecam.report.pages import Evidence
    from scorecam.vision.photo import PhotoFile

KIND = "files"
_PIECE_PIXELS, _DOUBTFUL_PIECE_PIXELS = 90, 170
_ABOUT_PHOTO = re.compile(r"^# photo: ([0-9a-f]{64})", re.MULTILINE)
_SURE_TILE = re.compile(r"([-\d]+)[sm!]*")


@dataclass(frozen=True)
class Record:
    """What planning needs to know of a file. Its first board stands for it.

    `board` lists the pieces, with None where one is not sure. `about` is the SHA-256 of the
    photos that a correction says it was made for. `calls` is how many tiles a round on this hex
    board has. `replaced` says that an earlier run saw other contents under this name.
    `notes` are remarks on a typed file.
    """

    stamp: str
    reader: str
    sha256: str
    modified: float
    is_photo: bool = False
    game: str | None = None
    board: Sequence[str | None] = ()
    about: Sequence[str] = ()
    calls: int = 0
    ruling: str | None = None
    replaced: bool = False
    notes: Sequence[str] = ()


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
        edition = self.settings.edition
        return digest(engine(), self.settings.game, edition and _taught(edition))

    def stamp(self) -> tuple[str, float]:
        try:
            status = (self.folder / self.file).stat()
        except OSError:
            return "", 0
        return digest(status.st_size, status.st_mtime_ns, status.st_ctime_ns), status.st_mtime

    def kept(self) -> Record | None:
        """The record of an earlier run, even if the file has been touched since."""
        values = self.store.load(KIND, self.key)
        return Record(**values) if values and values["reader"] == self.reader() else None

    def current(self) -> Record | None:
        record = self.kept()
        return record if record and record.stamp == self.stamp()[0] else None

    def parsed_inputs(self, record: Record) -> list[ParsedInput]:
        if not record.is_photo or (seen := self._seen()) is None:
            return self._parsed(self.input)
        from scorecam.pipeline import stored

        return [stored.load(values, self.input) for values in seen["parsed_inputs"]]

    def evidence(self, record: Record) -> "dict[Origin, Evidence]":
        """For each page that could be decoded."""
        from scorecam.report.pages import Evidence
        from scorecam.report.pictures import Picture

        seen = self._seen() if record.is_photo else None
        return {
            Origin(self.file, shown["page"]): Evidence(
                Picture(self.picture(shown["page"]).read_bytes(), tuple(shown["box"])),
                record.sha256,
            )
            for shown in (seen["pictures"] if seen else ())
        }

    def _seen(self) -> dict[str, Any] | None:
        """What the photo shows. If that or a picture is damaged, the photo is read again."""
        seen = self.store.load(KIND, f"{self.key}.seen")
        if seen and all(p["sha256"] == checksum(self.picture(p["page"])) for p in seen["pictures"]):
            return seen
        self.store.path(KIND, self.key).unlink(missing_ok=True)
        return self.store.load(KIND, f"{self.key}.seen") if self.read().is_photo else None

    def picture(self, page: int | None) -> Path:
        return self.store.path(KIND, self.key, f".{page}.jpg" if page else ".jpg")

    def _parsed(self, given: Input) -> list[ParsedInput]:
        game = games.named(self.settings.game) if self.settings.game else None
        return parse_input(given, game, self.settings.edition or None)

    def read(self) -> Record:
        """Reads the file, unless only its dates have changed. The record is written last."""
        stamp, modified = self.stamp()
        try:
            content = self.input.content()
        except RefusalError as error:  # read again next time, since that costs nothing
            return Record("", self.reader(), digest(self.file, stamp, str(error)), modified)
        assert isinstance(content, Text | bytes)
        data = _as_hashed(content) if isinstance(content, Text) else content
        sha256, kept = hashlib.sha256(data).hexdigest(), self.kept()
        record = Record(stamp, self.reader(), sha256, modified, replaced=kept is not None)
        if kept and kept.sha256 == sha256:
            record = replace(kept, stamp=stamp, modified=modified)
        elif isinstance(content, Text):
            record = self._read_text(content.string, record)
        else:
            self.store.path(KIND, self.key).unlink(missing_ok=True)
            record = self._read_photo(content, replace(record, is_photo=True))
        notes = content.notes if isinstance(content, Text) else ()
        record = replace(record, game=self.settings.game or record.game, notes=notes)
        self.store.save(KIND, self.key, asdict(record))
        return record

    def _read_text(self, text: str, record: Record) -> Record:
        found = self._parsed(self.input)
        ruling = found[0].ruling.kind if found[0].ruling else None
        record = replace(record, about=_ABOUT_PHOTO.findall(text), ruling=ruling)
        return _with_board(record, _alone(found))

    def _read_photo(self, data: bytes, record: Record) -> Record:
        from scorecam.pipeline import stored
        from scorecam.vision.photo import PhotoFile

        try:
            opened = PhotoFile(data)
        except RefusalError as error:
            self.refuse(error.problem)
            return record
        found = self._parsed(replace(self.input, opened=opened))
        result = _alone(found)
        pages = dict.fromkeys(parsed.page for parsed in found)
        seen = {
            "parsed_inputs": list(map(stored.dump, found)),
            "pictures": [kept for page in pages if (kept := self._keep(opened, page, result))],
        }
        self.store.save(KIND, f"{self.key}.seen", seen)
        return _with_board(record, result)

    def _keep(self, opened: "PhotoFile", page: int | None, result: Result) -> dict[str, Any] | None:
        """Stores a page's picture for the report, unless it cannot be decoded."""
        from scorecam.report import pictures
        from scorecam.report.drawing import outlines_in

        outlines = outlines_in(result.entries, Origin(self.file, page))
        size = _PIECE_PIXELS if result.status is Status.OK else _DOUBTFUL_PIECE_PIXELS
        try:
            picture = pictures.cropped(opened.photo(page), outlines, size)
        except RefusalError:  # which its entry reports
            return None
        files.write(self.picture(page), picture.jpeg)
        sha256 = hashlib.sha256(picture.jpeg).hexdigest()
        return {"page": page, "box": picture.box, "sha256": sha256}

    def refuse(self, problem: Problem) -> None:
        from scorecam.pipeline import stored

        refused = stored.dump(ParsedInput(self.input, refusal=problem))
        self.store.save(KIND, f"{self.key}.seen", {"parsed_inputs": [refused], "pictures": []})


def _as_hashed(text: Text) -> bytes:
    """As ledgers have always noted it: in UTF-8, with the mark only if the file was that too."""
    marked = text.marked and text.encoding == "utf_8"
    return text.string.encode("utf-8-sig" if marked else "utf-8", errors="replace")


def _taught(edition: str) -> str:
    from scorecam.vision.teaching import storage

    return storage.fingerprint(edition)


def _alone(found: Sequence[ParsedInput]) -> Result:
    return score_round(found, Request(scoring=False))


def _with_board(record: Record, result: Result) -> Record:
    first, calls = next((e for e in result.entries if e.pieces), result.entries[0]), 0
    board = [sure[1] if (sure := _SURE_TILE.fullmatch(p.piece)) else None for p in first.pieces]
    if board and isinstance(game := games.named(result.game or ""), HexGame):
        with contextlib.suppress(RefusalError):
            calls = game.calls(game.parse(textform.blocks(first.state or "")[0].lines), Options())
    return replace(record, game=result.game, board=board, calls=calls)
