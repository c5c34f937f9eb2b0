"""A summary of what a file shows, enough to seat it. It is cached by contents, not by name."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from scorecam import registry
from scorecam.core.options import Options
from scorecam.core.results import Problem
from scorecam.core.tags import Tag
from scorecam.core.text import Text
from scorecam.core.textform import ABOUT
from scorecam.events.cache import code_digest, digest
from scorecam.pipeline import resolving
from scorecam.pipeline.entrants import Entrant
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import ParsedInput, parse_input

UNTOUCHED = "# to be tapped in"
"""Marks a blank state that is no score yet. The first correction or ruling removes the line."""

_ABOUT = re.compile(rf"^{ABOUT}([0-9a-f]{{64}}|none)", re.MULTILINE)
_NUMBERED = re.compile(r".*#\d+")


class Reader(NamedTuple):
    """The game and the taught edition with which files are read."""

    game: str | None = None
    edition: str | None = None

    def key(self, contents: str) -> str:
        """The cache's key for the record of a file whose checksum is `contents`."""
        taught = None
        if self.edition:
            from scorecam.vision.teaching import storage

            taught = storage.fingerprint(self.edition)
        return digest(code_digest(), self.game, taught, contents)

    def parse(self, given: Input) -> list[ParsedInput]:
        return parse_input(given, registry.named(self.game) if self.game else None, self.edition)


@dataclass(frozen=True)
class BoardSummary:
    """One board in a file, read without regard to the other boards of its round.

    `cells` has None for a doubtful piece. `body` is the state's text, with its open questions.
    `ruling` is as typed, such as `total 170`. A `clear` board raises no question about its photo.
    `is_placeholder` marks one of several states in a file that has only a name.
    """

    number: int | None = None
    page: int | None = None
    name: str | None = None
    game: str | None = None
    body: str = ""
    cells: Mapping[str, str | None] = field(default_factory=dict)
    calls: int = 0
    ruling: str | None = None
    refused: bool = False
    clear: bool = False
    is_placeholder: bool = False
    tags: Sequence[Tag] = ()


@dataclass(frozen=True)
class FileRecord:
    """Two records are equal if the same contents were read with the same `Reader`.

    A typed file has its `text`. `taken` is a photo's time, as its camera wrote it.
    """

    key: str
    sha256: str = field(compare=False)
    reader: Reader = field(compare=False)
    boards: Sequence[BoardSummary] = field(compare=False)
    is_photo: bool = field(default=False, compare=False)
    has_pictures: bool = field(default=False, compare=False)
    text: str | None = field(default=None, compare=False)
    notes: Sequence[str] = field(default=(), compare=False)
    refusal: Problem | None = field(default=None, compare=False)
    taken: str | None = field(default=None, compare=False)

    @cached_property
    def about(self) -> list[str]:
        return _ABOUT.findall(self.text or "")

    @classmethod
    def of_values(cls, values: Mapping[str, Any]) -> "FileRecord":
        """The inverse of `dataclasses.asdict`, by way of JSON."""
        refusal = values["refusal"]
        return replace(
            cls(**values),
            reader=Reader(*values["reader"]),
            boards=[
                BoardSummary(**board | {"tags": [Tag(*t) for t in board["tags"]]})
                for board in values["boards"]
            ],
            refusal=refusal and Problem(refusal["code"], refusal["message"]),
        )


def refused(key: str, reader: Reader, problem: Problem, *, is_photo: bool = False) -> FileRecord:
    return FileRecord(key, key, reader, [BoardSummary(refused=True)], is_photo, refusal=problem)


def typed(text: Text, reader: Reader, key: str | None = None) -> FileRecord:
    """The record of a typed file. `key` defaults to the one for this text in UTF-8."""
    data = text.string.encode(errors="replace")
    key = key or reader.key(hashlib.sha256(data).hexdigest())
    # Ledgers know a text by its SHA-256 in UTF-8, with a BOM only if it was UTF-8 with one.
    mark = "\ufeff".encode() * (text.has_bom and text.encoding == "utf_8")
    boards = [shown(parsed) for parsed in reader.parse(Input(data, ""))]
    sha256 = hashlib.sha256(mark + data).hexdigest()
    return FileRecord(key, sha256, reader, boards, text=text.string, notes=text.notes)


def shown(parsed: ParsedInput) -> BoardSummary:
    name = None if _NUMBERED.fullmatch(parsed.name or "") else parsed.name
    game, ruling = parsed.game, str(parsed.ruling) if parsed.ruling else None
    board = BoardSummary(
        parsed.number, parsed.page, name, game.name if game else None, ruling=ruling
    )
    board = replace(board, tags=parsed.tags)
    if not (game and (parsed.state or parsed.detection)):
        only_named = parsed.number is not None and parsed.only_named
        return replace(board, refused=bool(parsed.refusal), is_placeholder=only_named)
    (entrant,) = resolving.settled([Entrant("", [parsed])], game, Options())
    cells = game.certain(entrant.state)
    flawed = parsed.detection and (
        parsed.detection.problems or any(seen.flaw for seen in parsed.detection.observations)
    )
    return replace(
        board,
        body=entrant.written(game),
        cells=cells,
        calls=game.calls(entrant.state, Options()),
        clear=not flawed and all(cells.values()),
    )
