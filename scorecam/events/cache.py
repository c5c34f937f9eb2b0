"""Caches what files show and how tables score, in SQLite. Damaged entries count as missing."""

import contextlib
import dataclasses
import hashlib
import json
import sqlite3
import sys
import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from scorecam import registry
from scorecam.core import files
from scorecam.core.results import ScorecamError
from scorecam.core.words import from_json, map_messages, say, to_json

STORE = ".scorecam"
"""The folder for the cache, the ledger and the undo archives."""

_LOCK_TIMEOUT = 120
"""Seconds to wait for another process that is writing."""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def digest(*things: object) -> str:
    return hashlib.sha256(repr(_in_full(things)).encode(errors="replace")).hexdigest()[:32]


def _in_full(thing: object) -> object:
    """Replaces dataclasses by their fields, since a result's own `repr` leaves most of them out."""
    if dataclasses.is_dataclass(thing):
        return [_in_full(getattr(thing, f.name)) for f in dataclasses.fields(thing) if f.repr]
    if isinstance(thing, tuple | list):
        return (list if isinstance(thing, list) else tuple)(map(_in_full, thing))
    if isinstance(thing, dict):
        return {key: _in_full(part) for key, part in thing.items()}
    return thing


@cache
def code_digest() -> str:
    """A digest of the code, texts and weights of scorecam and of every plug-in game."""
    modules = (cls.__module__ for game in registry.games() for cls in type(game).__mro__)
    packages = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    code = [file for package in sorted({"scorecam", *packages}) for file in _sources(package)]
    models = (file for file in resources.files("scorecam.models").iterdir() if file.is_file())
    weights = sorted((file for file in models if file.name.endswith(("onnx", "json"))), key=str)
    return digest(*(hashlib.sha256(file.read_bytes()).digest() for file in (*code, *weights)))


def _sources(package: str) -> list[Path]:
    """The files of an imported package, or the one file of a plain module."""
    module = sys.modules[package]
    found = [p for folder in getattr(module, "__path__", ()) for p in Path(folder).rglob("*")]
    found = found or [Path(getattr(module, "__file__", None) or "")]
    return sorted(p for p in found if p.suffix in (".py", ".html", ".po", ".toml", ".onnx"))


@dataclass(frozen=True)
class Cache:
    """Safe in any thread or process. A key is a digest, with an optional suffix such as `.seen`."""

    out: Path

    @property
    def path(self) -> Path:
        return self.out / STORE / "cache.sqlite"

    def load(self, key: str) -> Any:
        return self.load_all([key]).get(key)

    def load_all(self, keys: Iterable[str]) -> dict[str, Any]:
        return {key: json.loads(data, object_hook=from_json) for key, data in self.blobs(keys)}

    def blobs(self, keys: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        if not self.path.exists():
            return
        with contextlib.suppress(sqlite3.Error, UnicodeError), self._connection() as database:
            for key in keys:
                query = "SELECT CAST(data AS BLOB), checksum FROM kept WHERE key = ?"
                for data, checksum in database.execute(query, [key]).fetchall():
                    if data is not None and zlib.crc32(key.encode() + data) == checksum:
                        yield key, data

    def save(self, values: dict[str, Any]) -> None:
        """Each value is bytes, or JSON data that may hold translatable messages."""
        rows = []
        for key, value in values.items():
            data = value if isinstance(value, bytes) else _encoded(value)
            rows.append((key, data, zlib.crc32(key.encode() + data)))
        self._write(rows)

    def keep_only(self, digests: Collection[str]) -> None:
        if not self.path.exists():
            return
        with contextlib.suppress(sqlite3.Error), self._connection() as database:
            keys = [str(key) for (key,) in database.execute("SELECT key FROM kept")]
            unused = ([key] for key in keys if key.partition(".")[0] not in digests)
            database.executemany("DELETE FROM kept WHERE key = ?", unused)

    def _write(self, rows: Collection[Any], *, again: bool = True) -> None:
        """A damaged database is deleted, and then written `again`."""
        with files.reporting_errors(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with self._connection() as database:
                database.execute("PRAGMA auto_vacuum = FULL")
                database.execute(
                    "CREATE TABLE IF NOT EXISTS kept (key PRIMARY KEY, data, checksum)"
                )
                database.executemany("REPLACE INTO kept VALUES (?, ?, ?)", rows)
        except (sqlite3.Error, UnicodeError) as error:
            damaged = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE
            if not (damaged and again):
                message = say("{file} cannot be written: {cause}", file=self.path, cause=error)
                raise ScorecamError(message) from None
            with files.reporting_errors(self.path):
                self.path.unlink(missing_ok=True)
            self._write(rows, again=False)

    @contextlib.contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with contextlib.closing(sqlite3.connect(self.path, _LOCK_TIMEOUT)) as database, database:
            database.execute("PRAGMA synchronous = OFF")  # a power cut only costs the work again
            yield database


def _encoded(value: Any) -> bytes:
    return json.dumps(map_messages(value, to_json)).encode()
