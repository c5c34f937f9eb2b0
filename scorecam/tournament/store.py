"""What a run keeps for the next, in DIR/.scorecam. Every file is written whole or not at all.

All of this can be worked out again, so a damaged file, or one from another version or other
weights, is simply not used. What cannot be worked out again is in a `Ledger`.
"""

import contextlib
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from scorecam import files
from scorecam.tournament.folder import STORE

FORMAT = 1


def digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode(errors="replace")).hexdigest()[:32]


def checksum(path: Path) -> str | None:
    """None if the file cannot be read."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return None


@cache
def engine() -> str:
    """Changes with the code and with the weights."""
    package = Path(__file__).parents[1]
    code = sorted(p for p in package.rglob("*") if p.suffix in (".py", ".html"))
    models = (file for file in resources.files("scorecam.models").iterdir() if file.is_file())
    weights = sorted((file for file in models if file.name.endswith(("onnx", "json"))), key=str)
    return digest(*(hashlib.sha256(file.read_bytes()).digest() for file in (*code, *weights)))


def _head(body: bytes) -> bytes:
    return json.dumps({"format": FORMAT, "sha256": hashlib.sha256(body).hexdigest()}).encode()


@dataclass(frozen=True)
class Store:
    out: Path

    def path(self, kind: str, key: str, suffix: str = ".jsonl") -> Path:
        return self.out / STORE / kind / f"{key}{suffix}"

    def load(self, kind: str, key: str) -> dict[str, Any] | None:
        with contextlib.suppress(OSError, ValueError):
            head, _, body = self.path(kind, key).read_bytes().partition(b"\n")
            if head == _head(body):
                return dict(json.loads(body))
        return None

    def save(self, kind: str, key: str, values: dict[str, Any]) -> None:
        body = json.dumps(values).encode()
        files.write(self.path(kind, key), [_head(body), b"\n", body])

    def keep_only(self, kind: str, keys: Iterable[str]) -> None:
        wanted = set(keys)
        for path in (self.out / STORE / kind).glob("*"):
            if path.name.partition(".")[0] not in wanted:
                path.unlink(missing_ok=True)
