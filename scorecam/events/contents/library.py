"""Reads each file's contents once, and keeps what they show in the cache."""

import contextlib
import hashlib
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorecam.core.results import FORMAT, Problem, RefusalError, Result, Status, UsageError
from scorecam.core.tags import Tag
from scorecam.core.text import Text
from scorecam.core.words import reason, say
from scorecam.events import names, workers
from scorecam.events.cache import Cache, digest
from scorecam.events.contents import records
from scorecam.events.contents.parts import EventFile
from scorecam.events.contents.records import FileRecord, Reader
from scorecam.pads.request import PadRequest
from scorecam.pads.results import Pad
from scorecam.pipeline import forms, pads
from scorecam.pipeline.inputs import Input, identified
from scorecam.pipeline.parsing import ParsedInput
from scorecam.pipeline.rounds import Request, score_round
from scorecam.report.origins import Origin

if TYPE_CHECKING:
    from scorecam.report.pages import Evidence
    from scorecam.vision.photo import PhotoFile

_PIECE_PIXELS, _DOUBTFUL_PIECE_PIXELS = 90, 170
_IN_THE_CLOUD = Problem(
    "not-downloaded", say("this file is still in iCloud; open it once, so that it is downloaded")
)
_CHANGED = Problem("unreadable-file", say("the file changed while it was read; try again"))

_Job = tuple[str, Reader]


@dataclass(frozen=True)
class Library:
    """Reads a folder's files through the cache. With `pictures`, it caches crops for the report."""

    folder: Path
    cache: Cache
    pictures: bool = False

    def records(
        self, wanted: Mapping[str, tuple[str, Reader]], pool: workers.Pool
    ) -> tuple[dict[str, FileRecord], int]:
        """A record for each path, given its checksum and reader, and the number of photos read."""
        keys = {path: reader.key(contents) for path, (contents, reader) in wanted.items()}
        kept = self.cache.load_all(set(keys.values()))
        found = {path: FileRecord.of_values(kept[key]) for path, key in keys.items() if key in kept}
        jobs = [(path, reader) for path, (_, reader) in wanted.items() if path not in found]
        fresh = pool.run(self._of_file, _failed, jobs, say("Reading"))
        found |= {path: record for (path, _), record in zip(jobs, fresh, strict=True)}
        return found, sum(record.is_photo for record in fresh)

    def _of_file(self, job: _Job) -> FileRecord:
        path, reader = job
        if names.not_downloaded(path):
            return records.refused(reader.key(path), reader, _IN_THE_CLOUD, is_photo=True)
        try:
            return self.record(self._input(path).data(), reader)
        except RefusalError as error:  # it is tried again next time, since that costs nothing
            return records.refused(reader.key(path + str(error)), reader, error.problem)

    def record(self, data: bytes, reader: Reader) -> FileRecord:
        """Raises `RefusalError` for what is neither a photo nor text."""
        sha256, content = hashlib.sha256(data).hexdigest(), identified(data)
        key = reader.key(sha256)
        if isinstance(content, Text):
            record, seen = records.typed(content, reader, key), dict[str, Any]()
        else:
            record, seen = self._of_photo(data, FileRecord(key, sha256, reader, (), is_photo=True))
        self.cache.save({**seen, key: asdict(record)})
        return record

    def _of_photo(self, data: bytes, record: FileRecord) -> tuple[FileRecord, dict[str, Any]]:
        from scorecam.pipeline import stored
        from scorecam.vision.photo import PhotoFile

        try:
            opened = PhotoFile(data)
        except RefusalError as error:
            boards = [records.BoardSummary(refused=True)]
            return replace(record, boards=boards, refusal=error.problem), {}
        found = record.reader.parse(Input(data, "", opened=opened))
        if found[0].refusal and len(found) == 1:
            record = replace(record, refusal=found[0].refusal)
        seen: dict[str, Any] = {f"{record.key}.seen": list(map(stored.dump, found))}
        if self.pictures:
            result = score_round(found, Request(scoring=False))
            for page in dict.fromkeys(parsed.page for parsed in found):
                seen |= _picture(f"{record.key}.{page}", opened, page, result)
        boards = list(map(records.shown, found))
        return replace(record, boards=boards, has_pictures=True, taken=opened.taken), seen

    def parsed(self, file: EventFile) -> Sequence[ParsedInput]:
        """One parsed input for each board in the file's record."""
        record, given = file.record, self._input(file.path)
        if record.refusal:
            return [ParsedInput(given, refusal=record.refusal)]
        if record.text is not None:
            typed = record.reader.parse(Input(record.text.encode(errors="replace"), ""))
            return [replace(parsed, input=given, notes=tuple(record.notes)) for parsed in typed]
        from scorecam.pipeline import stored

        key = f"{record.key}.seen"
        if (seen := self.cache.load(key)) is None:
            self._of_file((file.path, record.reader))
            seen = self.cache.load(key)
        if seen is None:
            return [ParsedInput(given, refusal=_CHANGED)] * len(record.boards)
        return [stored.load(values, given) for values in seen]

    def searched_for_tags(self, file: EventFile, data: bytes | None = None) -> EventFile:
        """The file after a slower search for name tags, for a photo that should have one."""
        key = f"{file.record.key}.tags"
        if (found := self.cache.load(key)) is None:
            found = self._tags(file, data)
            self.cache.save({key: found})
        pairs = zip(file.record.boards, found, strict=True)
        boards = [replace(shown, tags=[Tag(*tag) for tag in own]) for shown, own in pairs]
        return replace(file, record=replace(file.record, boards=boards))

    def _tags(self, file: EventFile, data: bytes | None) -> list[tuple[Tag, ...]]:
        from scorecam.pipeline import tagging
        from scorecam.vision.photo import Photo

        found = []
        for page, own in itertools.groupby(self.parsed(file), lambda parsed: parsed.page):
            boards = [parsed.detection for parsed in own if parsed.detection]
            try:
                photo = Photo(data or self._input(file.path).data(), page)
                codes = tagging.codes(photo, boards, expected=True)
            except RefusalError:  # the photo's entry reports it
                codes = []
            found += tagging.beside(boards, codes)
        return found

    def pad(self, sheets: Sequence[EventFile], request: PadRequest) -> Pad:
        """Reads these files as the sheets of one pad."""
        from scorecam.pipeline import stored

        form = request.form and (
            request.form.name if request.form in forms.known().values() else request.form
        )
        contents = [(file.path, file.record.key) for file in sheets]
        key = (
            f"{sheets[0].record.key}.pad{digest(contents, form, request.is_plain, request.columns)}"
        )
        if kept := self.cache.load(key):
            return stored.load_pad(kept)
        try:
            pad = pads.read([self._input(file.path) for file in sheets], request)
        except UsageError as error:  # such as one photo twice
            problem = Problem("unread-pad", reason(error))
            return Pad(FORMAT, sheets[0].path, None, Status.REFUSED, problems=(problem,))
        if pad.status is not Status.REFUSED:
            self.cache.save({key: stored.dump_pad(pad)})
        return pad

    def evidence(self, file: EventFile) -> "dict[Origin, Evidence]":
        """The report's picture of each page that could be decoded."""
        from scorecam.report.pages import Evidence
        from scorecam.report.pictures import Picture

        record, found = file.record, {}
        pages = (board.page for board in record.boards if record.has_pictures)
        for page in dict.fromkeys(pages):
            keys = [f"{record.key}.{page}.{what}" for what in ("box", "jpeg")]
            if len(dict(self.cache.blobs(keys))) < len(keys):
                self._of_file((file.path, record.reader))
            if box := self.cache.load(keys[0]):
                picture = Picture(dict(self.cache.blobs(keys))[keys[1]], tuple(box))
                found[Origin(file.path, page)] = Evidence(picture, record.sha256)
        return found

    def _input(self, path: str) -> Input:
        return Input(self.folder / path, path, path=self.folder / path)


def _picture(key: str, opened: "PhotoFile", page: int | None, result: Result) -> dict[str, Any]:
    from scorecam.report import pictures
    from scorecam.report.drawing import outlines_in

    outlines, jpeg, box = outlines_in(result.entries, Origin("", page)), b"", None
    size = _PIECE_PIXELS if result.status is Status.OK else _DOUBTFUL_PIECE_PIXELS
    with contextlib.suppress(RefusalError):  # the photo's entry reports it
        jpeg, box = pictures.cropped(opened.photo(page), outlines, size)
    return {f"{key}.box": box, f"{key}.jpeg": jpeg}


def _failed(job: _Job, cause: str) -> FileRecord:
    path, reader = job
    problem = Problem("our-fault", say("a fault of ours: {cause}", cause=cause))
    return records.refused(reader.key(path + cause), reader, problem, is_photo=True)
