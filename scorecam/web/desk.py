"""What the routes share: the threads that do the work, and what recent photos show."""

import asyncio
import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Request

from scorecam import games
from scorecam.games.game import Game
from scorecam.night.errors import NotFoundError
from scorecam.night.folder import Night
from scorecam.pipeline import rounds
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import ParsedInput, parse_input
from scorecam.report import pictures
from scorecam.report.drawing import outlines_in
from scorecam.report.origins import Origin
from scorecam.report.pictures import Picture
from scorecam.results import RefusalError
from scorecam.tournament.store import digest
from scorecam.vision.geometry import Floats
from scorecam.vision.photo import Photo, PhotoFile

T = TypeVar("T")

_REMEMBERED = 100
_MOST_READERS = 4
_PIECE_PIXELS = 200


class Recent(Generic[T]):
    """The latest few values, by key, for any thread."""

    def __init__(self) -> None:
        self._values: OrderedDict[str, T] = OrderedDict()
        self._lock = threading.Lock()

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __getitem__(self, key: str) -> T:
        with self._lock:
            if key not in self._values:
                raise NotFoundError("forgotten-photo", "this photo is not held; upload it again")
            self._values.move_to_end(key)
            return self._values[key]

    def __setitem__(self, key: str, value: T) -> None:
        with self._lock:
            self._values[key] = value
            if len(self._values) > _REMEMBERED:
                self._values.popitem(last=False)


@dataclass(frozen=True)
class Shown:
    """A picture's address, and the box in its photo that it shows: x, y, width, height."""

    url: str
    box: Sequence[float]


class Desk:
    """A few threads do all the reading, which bounds the memory that uploads take."""

    def __init__(self, night: Night) -> None:
        self.night = night
        self.parsed_inputs = Recent[list[ParsedInput]]()
        self.pictures = Recent[Picture]()
        self._readers = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_READERS))
        self._clerk = ThreadPoolExecutor(1)

    async def reading(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._readers.submit(work))

    async def in_turn(self, work: Callable[[Night], T]) -> T:
        """One thread does all the work on the game night, so that steps never interleave."""
        return await asyncio.wrap_future(self._clerk.submit(work, self.night))

    def close(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self._clerk.shutdown(cancel_futures=True)

    def parse_input(
        self, given: Input, game: Game[Any] | None, edition: str | None
    ) -> list[ParsedInput]:
        """`edition` is None for the server's own, and empty for the shipped models."""
        edition = self.night.edition if edition is None else edition
        return parse_input(given, game, edition or None)

    def hold(
        self, data: bytes, game: str | None, edition: str | None
    ) -> tuple[str, list[Shown | None]]:
        """Reads a photo, and gives the key under which it can be scored without another upload.

        With it come the pictures of its pages. One among several that cannot be decoded has none.
        """
        given = Input(data, "photo")
        file = PhotoFile(given.photo_bytes())
        found = self.parse_input(
            replace(given, opened=file), games.named(game) if game else None, edition
        )
        seen = rounds.score_round(found, rounds.Request(scoring=False)).entries
        key = digest(hashlib.sha256(data).digest(), game, edition, [e.state for e in seen])
        shown: list[Shown | None] = []
        for page in dict.fromkeys(parsed.page for parsed in found):
            shapes = outlines_in(seen, Origin(given.label, page))
            try:
                shown.append(self.show(digest(key, page), partial(file.photo, page), shapes))
            except RefusalError:
                if page is None:
                    raise
                shown.append(None)
        self.parsed_inputs[key] = [replace(e, input=Input(b"", given.label)) for e in found]
        return key, shown

    def show(self, key: str, photo: Callable[[], Photo], shapes: Sequence[Floats]) -> Shown:
        key = digest(key, [shape.tolist() for shape in shapes])
        if key not in self.pictures:
            self.pictures[key] = pictures.cropped(photo(), shapes, _PIECE_PIXELS)
        return Shown(f"/api/pictures/{key}", self.pictures[key].box)


def _desk(request: Request) -> Any:
    return request.app.state.desk


AtDesk = Annotated[Desk, Depends(_desk)]
