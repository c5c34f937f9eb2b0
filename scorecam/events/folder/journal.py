"""Changes a folder's files in atomic steps that can be undone and redone.

Each step is a ZIP file of the files that it replaced, so no step loses a photo. An undo is a step
too, whose ZIP file serves to redo it. While files are changing, the ZIP file is called
`pending.zip`. If it is found after a crash, the files are put back.
"""

import contextlib
import hashlib
import io
import json
import os
import time
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

from scorecam.core import files
from scorecam.core.results import ScorecamError
from scorecam.core.words import say
from scorecam.events import migrations
from scorecam.events.cache import STORE
from scorecam.events.errors import ConflictError

FORMAT = 1

Changes: TypeAlias = Mapping[str, bytes | None]
"""New contents by path below the folder. None removes a file."""
Stack: TypeAlias = Literal["undo", "redo"]

_MANIFEST = "step.json"
_LABELS = ("action", "subject", "by", "device")
_DAMAGE = (OSError, KeyError, ValueError, TypeError, zipfile.BadZipFile)


@dataclass(frozen=True)
class JournalStep:
    """`by` is the name that its author gave their phone, and `device` is that phone's id."""

    action: str
    subject: str
    by: str = ""
    device: str = ""
    number: int = 0


@dataclass(frozen=True)
class Journal:
    folder: Path

    @property
    def pending(self) -> Path:
        return self.folder / STORE / "pending.zip"

    def next(self, stack: Stack) -> JournalStep | None:
        """The step to undo or redo next. None if it is missing, damaged, or too new."""
        latest = max(self._numbers("undo"), default=0)
        later = (number for number in self._numbers("redo") if number > latest)
        number = latest if stack == "undo" else min(later, default=0)
        with contextlib.suppress(*_DAMAGE), zipfile.ZipFile(self._path(stack, number)) as archive:
            manifest = migrations.step_manifest(json.loads(archive.read(_MANIFEST)))
            if manifest["format"] == FORMAT:
                return JournalStep(**{key: manifest[key] for key in _LABELS}, number=number)
        return None

    def take(self, step: JournalStep, changes: Changes) -> None:
        self.recover()
        changes = {n: data for n, data in changes.items() if sha256(data) != self._checksum(n)}
        if changes:
            # No number is used twice, so a phone that is behind cannot undo a step it has not seen.
            used = max([*self._numbers("undo"), *self._numbers("redo")], default=0)
            number = max(time.time_ns() // 10**6, used + 1)
            self._apply(asdict(step) | {"number": number, "onto": "undo"}, changes)
            self._shelve_stale_redos()

    def reverse(self, stack: Stack, number: int) -> None:
        """Undoes or redoes step `number`. Raises `ConflictError` unless it is the next one."""
        self.recover()
        if (step := self.next(stack)) is None or step.number != number:
            raise ConflictError("not-latest", say("that is no longer the latest step; look again"))
        manifest, before = self._open(self._path(stack, number))
        for name, data in before.items():
            # No edit is lost if the file is missing, or already is as it was before the step.
            if self._checksum(name) not in (manifest["after"][name], sha256(data), None):
                raise ConflictError(
                    "edited-since", say("{file} has been edited since that step", file=name)
                )
        onto = "redo" if stack == "undo" else "undo"
        self._apply(asdict(step) | {"onto": onto, "reverses": stack}, before)

    def recover(self) -> None:
        """After a kill or a failure: finishes the pending step, or takes it back."""
        if self.pending.exists():
            manifest, before = self._open(self.pending)
            source = manifest.get("reverses")
            if source and not self._path(source, manifest["number"]).exists():
                self._finish(manifest)
            else:
                ours = {
                    n: d
                    for n, d in before.items()
                    if self._checksum(n) in (manifest["after"][n], None)
                }
                self._write(ours)
                with files.reporting_errors(self.pending):
                    self.pending.unlink()
        self._shelve_stale_redos()

    def _apply(self, manifest: dict[str, Any], changes: Changes) -> None:
        manifest |= {"format": FORMAT, "after": {name: sha256(d) for name, d in changes.items()}}
        kept = io.BytesIO()
        with zipfile.ZipFile(kept, "w") as archive:
            archive.writestr(_MANIFEST, json.dumps(manifest))
            for name in (name for name in changes if (self.folder / name).is_file()):
                with files.reporting_errors(self.folder / name):
                    archive.writestr(_member(name), (self.folder / name).read_bytes())
        files.write(self.pending, kept.getvalue(), durable=True)
        try:
            self._write(changes)
            if source := manifest.get("reverses"):
                with files.reporting_errors(path := self._path(source, manifest["number"])):
                    path.unlink()
            self._finish(manifest)
        except ScorecamError:
            with contextlib.suppress(ScorecamError):  # or else the next step recovers
                self.recover()
            raise

    def _write(self, changes: Changes) -> None:
        """Removes files first, since on macOS and Windows `anna.JPG` is the file `anna.jpg`."""
        for name in (name for name, data in changes.items() if data is None):
            with files.reporting_errors(self.folder / name):
                (self.folder / name).unlink(missing_ok=True)
        # A correction that is older than its photo would count as outdated.
        for name in sorted(changes, key=lambda name: name.lower().endswith((".txt", ".csv"))):
            if (data := changes[name]) is not None:
                files.write(self.folder / name, data, durable=True)

    def _finish(self, manifest: Mapping[str, Any]) -> None:
        _move(self.pending, self._path(manifest["onto"], manifest["number"]))

    def _shelve_stale_redos(self) -> None:
        """Moves steps that can no longer be redone to `undone`, where their photos are kept."""
        if undone := list(self._numbers("redo")):
            latest = max(self._numbers("undo"), default=0)
            for number in (number for number in undone if number < latest):
                _move(self._path("redo", number), self._path("undone", number))

    def _open(self, path: Path) -> tuple[dict[str, Any], Changes]:
        """A step's manifest, and the files as they were before that step."""
        try:
            with zipfile.ZipFile(path) as archive:
                manifest, held = json.loads(archive.read(_MANIFEST)), archive.namelist()
                before = {
                    name: archive.read(_member(name)) if _member(name) in held else None
                    for name in manifest["after"]
                }
            if not any(".." in Path(name).parts or Path(name).anchor for name in before):
                return manifest, before
        except _DAMAGE:
            pass
        raise ScorecamError(say("{file} is damaged", file=path))

    def _checksum(self, name: str) -> str | None:
        return files.checksum(self.folder / name)

    def _path(self, stack: str, number: int) -> Path:
        return self.folder / STORE / stack / f"{number}.zip"

    def _numbers(self, stack: Stack) -> Iterator[int]:
        with contextlib.suppress(FileNotFoundError):
            stems = (name.removesuffix(".zip") for name in os.listdir(self.folder / STORE / stack))  # noqa: PTH208
            yield from (int(stem) for stem in stems if stem.isdecimal())


def sha256(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()


def _member(name: str) -> str:
    return f"before/{name}".encode(errors="backslashreplace").decode()


def _move(source: Path, target: Path) -> None:
    with files.reporting_errors(target):
        target.parent.mkdir(exist_ok=True)
        source.replace(target)
