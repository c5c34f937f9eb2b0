"""Changes a folder's files in steps that can be undone, even after a restart."""

import hashlib
import io
import json
import time
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scorecam import files
from scorecam.night.errors import ConflictError
from scorecam.results import ScorecamError
from scorecam.tournament.folder import STORE
from scorecam.tournament.store import checksum

FORMAT = 1

Changes = Mapping[str, bytes | None]
"""New contents by path below the folder. None removes a file."""

_MANIFEST = "step.json"
_DAMAGE = (OSError, KeyError, ValueError, zipfile.BadZipFile)


@dataclass(frozen=True)
class Step:
    number: int
    action: str
    subject: str


@dataclass(frozen=True)
class Journal:
    """Each step is a ZIP file of what it replaced, so that no step loses a photo."""

    folder: Path

    def latest(self) -> Step | None:
        """None also if it is damaged, or from a newer scorecam."""
        if (number := self._last_number()) is None:
            return None
        try:
            with zipfile.ZipFile(self._path(number)) as archive:
                manifest = json.loads(archive.read(_MANIFEST))
            known = manifest["format"] == FORMAT
            return Step(number, manifest["action"], manifest["subject"]) if known else None
        except _DAMAGE:
            return None

    def take(self, action: str, subject: str, changes: Changes) -> None:
        after = {name: data and hashlib.sha256(data).hexdigest() for name, data in changes.items()}
        after = {name: sha for name, sha in after.items() if sha != checksum(self.folder / name)}
        if not after:
            return
        manifest: dict[str, Any] = {"action": action, "subject": subject, "after": after}
        kept = io.BytesIO()
        with zipfile.ZipFile(kept, "w") as archive:
            archive.writestr(_MANIFEST, json.dumps({"format": FORMAT, **manifest}))
            for name in (name for name in after if (self.folder / name).is_file()):
                archive.writestr(f"before/{name}", (self.folder / name).read_bytes())
        # No number is used twice, so a phone that is behind cannot undo a step it has not seen.
        number = max(time.time_ns() // 10**6, (self._last_number() or 0) + 1)
        self._apply({name: changes[name] for name in after}, {self._path(number): kept.getvalue()})

    def undo(self, number: int) -> None:
        if (step := self.latest()) is None or step.number != number:
            raise ConflictError("not-latest", "that is no longer the latest step; look again")
        try:
            with zipfile.ZipFile(self._path(number)) as archive:
                after, held = json.loads(archive.read(_MANIFEST))["after"], archive.namelist()
                before = {
                    name: archive.read(f"before/{name}") if f"before/{name}" in held else None
                    for name in after
                }
        except _DAMAGE:
            raise ScorecamError(f"{self._path(number)} is damaged") from None
        for name, data in before.items():
            untouched = data and hashlib.sha256(data).hexdigest()  # the step was cut short
            outside = ".." in Path(name).parts or Path(name).anchor
            if outside or checksum(self.folder / name) not in (after[name], untouched):
                raise ConflictError("edited-since", f"{name} has been edited since that step")
        self._apply(before, {})
        self._path(number).unlink()

    def _apply(self, changes: Changes, first: Mapping[Path, bytes]) -> None:
        # A correction that is older than its photo would count as outdated.
        names = sorted(changes, key=lambda name: name.lower().endswith(".txt"))
        written = {self.folder / n: data for n in names if (data := changes[n]) is not None}
        files.write_together({**first, **written})
        for name in (name for name in names if changes[name] is None):
            (self.folder / name).unlink(missing_ok=True)

    def _path(self, number: int) -> Path:
        return self.folder / STORE / "undo" / f"{number}.zip"

    def _last_number(self) -> int | None:
        stems = (path.stem for path in self._path(0).parent.glob("*.zip"))
        return max((int(stem) for stem in stems if stem.isdecimal()), default=None)
