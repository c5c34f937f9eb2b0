"""What outlasts one request: the game night, and what recent photos show."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from scorecam.core.words import say
from scorecam.events.cache import digest
from scorecam.events.errors import NotFoundError
from scorecam.events.night import Night
from scorecam.pads.grid import PadGrid
from scorecam.pipeline.parsing import ParsedInput
from scorecam.report import pictures
from scorecam.report.pictures import Picture
from scorecam.vision.geometry import Floats
from scorecam.vision.photo import Photo

T = TypeVar("T")
Values: TypeAlias = dict[str, Any]

_REMEMBERED = 100
_PIECE_PIXELS = 200


class Recent(Generic[T]):
    """A thread-safe cache of the most recently used values."""

    def __init__(self) -> None:
        self._values: OrderedDict[str, T] = OrderedDict()
        self._lock = threading.Lock()

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __getitem__(self, key: str) -> T:
        with self._lock:
            if key not in self._values:
                raise NotFoundError(
                    "forgotten-photo", say("this photo is no longer in memory; upload it again")
                )
            self._values.move_to_end(key)
            return self._values[key]

    def __setitem__(self, key: str, value: T) -> None:
        with self._lock:
            self._values[key] = value
            if len(self._values) > _REMEMBERED:
                self._values.popitem(last=False)


class HeldPhoto(NamedTuple):
    """What a photo shows, and the key of each page's picture."""

    boards: Sequence[ParsedInput]
    pictures: Mapping[int | None, str]


class HeldPad(NamedTuple):
    """What a pad's photo shows, and the transform to its picture, which has the same key."""

    grid: PadGrid
    frame: Floats


@dataclass(frozen=True)
class State:
    """Shared by all requests. Use `night` from one thread at a time; the rest is thread-safe."""

    night: Night
    photos: Recent[HeldPhoto] = field(default_factory=Recent)
    pads: Recent[HeldPad] = field(default_factory=Recent)
    pictures: Recent[Picture] = field(default_factory=Recent)

    def edition(self, asked_for: str | None) -> str | None:
        """None asks for the server's own, and an empty name for the shipped models."""
        return (self.night.edition if asked_for is None else asked_for) or None

    def crop(self, key: str, photo: Callable[[], Photo], shapes: Sequence[Floats]) -> str:
        """Crops the photo to these shapes, holds the picture, and returns its key."""
        key = digest(key, [shape.tolist() for shape in shapes])
        if key not in self.pictures:
            self.pictures[key] = pictures.cropped(photo(), shapes, _PIECE_PIXELS)
        return key

    def picture(self, key: str | None) -> Values | None:
        """The picture's URL, and the box in its photo that it shows: x, y, width, height."""
        return {"url": f"/api/pictures/{key}", "box": self.pictures[key].box} if key else None
