"""What a run must remember because no later one could work it out again."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scorecam import files
from scorecam.events.cache import STORE
from scorecam.results import ScorecamError
from scorecam.words import either, say

FORMAT = 1


@dataclass(frozen=True)
class Ledger:
    """A file in DIR/.scorecam/ledger. If it is `damaged`, its entries are lost."""

    path: Path
    entries: dict[str, Any]
    damaged: bool = False

    @classmethod
    def open(cls, out: Path, name: str) -> "Ledger":
        """Raises `ScorecamError` for one that cannot be read, or is of a newer format."""
        path = out / STORE / "ledger" / f"{name}.json"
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
        except FileNotFoundError:
            return cls(path, {})
        except OSError as error:
            raise ScorecamError(
                say("{file} cannot be read: {cause}", file=path, cause=error.strerror)
            ) from None
        except (ValueError, KeyError, TypeError):
            return cls(path, {}, damaged=True)

    def update(self, changes: dict[str, Any]) -> None:
        """Older entries stay, since a file that is gone may come back."""
        entries = self.entries | changes
        if self.damaged:
            files.write(self.path.with_suffix(".damaged"), self.path.read_bytes())
        if self.damaged or entries != self.entries:
            values = {"format": FORMAT, self.path.stem: entries}
            files.write(self.path, json.dumps(values).encode())
