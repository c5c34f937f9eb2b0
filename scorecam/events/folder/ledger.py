"""Ledgers: JSON files with what must be remembered, since no later run could work it out.

`batch` never changes the photos' folder. It keeps its ledgers with its results, and a second copy
in scorecam's own folder, where a run with another `--out`, the page and a dispute find them.
"""

import contextlib
import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scorecam.core import files
from scorecam.core.results import ScorecamError
from scorecam.core.words import either, joined, say
from scorecam.events.cache import STORE, digest

FORMAT = 1


@dataclass(frozen=True)
class Ledger:
    """A file in HOME/.scorecam/ledger. If it is `damaged`, its entries are lost."""

    path: Path
    entries: dict[str, Any]
    damaged: bool = False

    @staticmethod
    def path_in(home: Path, name: str) -> Path:
        return home / STORE / "ledger" / f"{name}.json"

    @classmethod
    def open(cls, home: Path, name: str) -> "Ledger":
        """Raises `ScorecamError` for one that cannot be read, or is of a newer format."""
        path = cls.path_in(home, name)
        try:
            values = json.loads(path.read_bytes())
            if values["format"] > FORMAT:
                advice = either(
                    say("update scorecam, or name another --out"), say("update scorecam")
                )
                raise ScorecamError(
                    say(
                        "{path} was written by a newer scorecam; {advice}", path=path, advice=advice
                    )
                )
            return cls(path, {key: dict(entry) for key, entry in dict(values[name]).items()})
        except (FileNotFoundError, NotADirectoryError):
            return cls(path, {})
        except OSError as error:
            raise ScorecamError(
                say("{file} cannot be read: {cause}", file=path, cause=error.strerror)
            ) from None
        except (ValueError, KeyError, TypeError):
            return cls(path, {}, damaged=True)

    @property
    def home(self) -> Path:
        return self.path.parents[2]

    def holding(self, entries: Mapping[str, Any]) -> dict[Path, bytes]:
        """The files to write so that it holds `entries`. A damaged ledger is kept as a copy."""
        if not self.damaged and entries == self.entries:
            return {}
        kept = {self.path.with_suffix(".damaged"): self.path.read_bytes()} if self.damaged else {}
        return kept | {self.path: json.dumps({"format": FORMAT, self.path.stem: entries}).encode()}

    def update(self, changes: dict[str, Any]) -> None:
        """Adds `changes`. Other entries stay, since a file that is gone may come back."""
        files.write_together(self.holding(self.entries | changes))


@dataclass(frozen=True)
class Ledgers:
    """All ledgers about the event in `folder`. Those in `own` are written, `borrowed` only read."""

    folder: Path
    own: Sequence[Path] = ()
    borrowed: Sequence[Path] = ()

    @classmethod
    def of_a_batch(cls, folder: Path, out: Path) -> "Ledgers":
        return cls(folder, [out, shared_home(folder)])

    @property
    def results(self) -> Path | None:
        """The folder of results that this run writes or reads, if any."""
        return next((h for h in (*self.own[:1], *self.borrowed) if h != self.folder), None)

    def open(self, name: str) -> list[Ledger]:
        """Every copy of the ledger `name`, the most recently written first."""
        homes = dict.fromkeys([*self.own, *self.borrowed, self.folder, shared_home(self.folder)])
        return sorted((Ledger.open(home, name) for home in homes), key=_age)

    def write(self, name: str, entries: Callable[[Ledger], Mapping[str, Any]]) -> list[str]:
        """Writes `entries(ledger)` to each own copy. Returns a notice if only the second fails."""
        for number, home in enumerate(self.own):
            ledger = Ledger.open(home, name)
            try:
                files.write_together(ledger.holding(entries(ledger)))
            except ScorecamError as error:
                if not number:
                    raise
                return [
                    joined(
                        "; ",
                        [
                            error,
                            say("the page and other folders of results will not know of this run"),
                        ],
                    )
                ]
        return []


def shared_home(folder: Path) -> Path:
    return files.home() / "events" / digest(os.path.normcase(folder.resolve()))


def _age(ledger: Ledger) -> int:
    with contextlib.suppress(OSError):
        return -ledger.path.stat().st_mtime_ns
    return 0
