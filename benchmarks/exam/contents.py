"""Reads `exam.toml`, and lists the exam's photos."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from models.training.render.framing import Framing
from scorecam.core.formats import PHOTO_SUFFIXES

FILE = Path(__file__).with_name("exam.toml")


class Setup(BaseModel, extra="forbid", frozen=True, ser_json_inf_nan="constants"):
    """How one game is laid out and photographed. `exam.toml` explains the fields."""

    generator: str
    options: dict[str, Any] = {}
    side: int
    harshness: tuple[float, ...]
    framing: Framing
    messenger: bool = False
    rules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Render:
    """A photo to render. `entry` is PART/SETUP/ACCIDENT, and `number` counts within it."""

    entry: str
    number: int
    seed: str
    setup: Setup

    @property
    def name(self) -> str:
        return f"{self.entry}/{self.seed}-{self.number:03}"

    @property
    def accident(self) -> str:
        return self.entry.rpartition("/")[2]

    @property
    def harshness(self) -> float:
        return self.setup.harshness[self.number % len(self.setup.harshness)]


@dataclass(frozen=True)
class RealPhoto:
    entry: str
    number: int
    path: Path

    @property
    def name(self) -> str:
        return f"{self.entry}/{self.path.stem}"


class Exam(BaseModel, extra="forbid", frozen=True):
    seeds: tuple[str, ...]
    slice: dict[str, int] = {}
    totals: dict[str, list[str]] = {}
    setups: dict[str, Setup]
    rendered: dict[str, dict[str, dict[str, int]]]
    real: dict[str, dict[str, str]] = {}

    def counts(self) -> dict[str, int]:
        """The number of photos in each rendered entry."""
        return {
            f"{part}/{setup}/{accident}": count
            for part, setups in self.rendered.items()
            for setup, accidents in setups.items()
            for accident, count in accidents.items()
        }

    def render(self, entry: str, number: int, tune: str = "") -> Render:
        """`tune` names a seed to use in place of the exam's own, and never gives one of those."""
        seed = f"tune-{tune}" if tune else self.seeds[number % len(self.seeds)]
        return Render(entry, number, seed, self.setups[entry.split("/")[1]])

    def renders(self, tune: str = "", share: float = 1) -> list[Render]:
        """The entries are interleaved, so that a run that stops early is a fair sample."""
        places = sorted(
            ((number + 0.5) / count, entry, number)
            for entry, count in self.counts().items()
            for number in range(round(share * count))
        )
        return [self.render(entry, number, tune) for _, entry, number in places]

    def sliced(self) -> list[Render]:
        return [self.render(entry, number) for entry, number in self.slice.items()]

    def real_photos(self, root: Path) -> Iterator[RealPhoto]:
        for row, folders in self.real.items():
            for name, folder in folders.items():
                paths = (p for p in (root / folder).iterdir() if p.suffix in PHOTO_SUFFIXES)
                for number, path in enumerate(sorted(paths)):
                    yield RealPhoto(f"real/{row}/{name}", number, path)


def load(file: Path = FILE) -> Exam:
    data = tomllib.loads(file.read_text(encoding="utf-8"))
    setups = data["setups"]
    for name, setup in setups.items():
        if like := setup.pop("like", None):
            setups[name] = setups[like] | setup
    return Exam.model_validate(data)


def matches(entry: str, patterns: Sequence[str]) -> bool:
    """A pattern gives one or more whole words of the name, such as `clean` or `iota*/cut`."""
    return any(fnmatchcase(f"/{entry}/", f"*/{pattern}/*") for pattern in patterns)
