"""What made each cache and each shipped file, so that nothing stale is used or shipped."""

import ast
import hashlib
import json
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

MANIFEST = "manifest.json"

_PACKAGE = "models.training"
_ROOT = Path(__file__).parents[2]

data_used: list[str] = []
"""The hashes of the shards that the running stage has opened."""


def digest(parts: Iterable[object]) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(part if isinstance(part, bytes) else str(part).encode())
    return total.hexdigest()[:16]


def source_hash(function: Callable[..., object]) -> str:
    """Covers the function's module, and all the training code that it imports."""
    module = (function.func if isinstance(function, partial) else function).__module__
    seen, waiting = set(), {module}
    while waiting:
        seen.add(name := waiting.pop())
        waiting |= set(_imports(name)) - seen
    return digest(map(_source, sorted(seen)))


@cache
def _source(module: str) -> str:
    """Empty for a name that is not a module's."""
    path = _ROOT / f"{module.replace('.', '/')}.py"
    return path.read_text() if path.exists() else ""


def _imports(module: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(_source(module))):
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith(_PACKAGE):
            yield from (node.module, *(f"{node.module}.{name.name}" for name in node.names))


def _git(*arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=_ROOT, capture_output=True, check=False)
    return done.stdout.decode().strip()


@contextmanager
def recorded(out: Path, stage: str, seed: int, effort: float) -> Iterator[Path]:
    """Gives the stage a folder of its own, so that several can run at once.

    What it writes there is moved to `out`, and entered in that folder's manifest.
    """
    changed = _git("status", "--porcelain", "--", "*.py", "*.txt")
    commit = _git("rev-parse", "--short=10", "HEAD") + ("+changes" if changed else "")
    start = time.monotonic()
    data_used.clear()
    with TemporaryDirectory() as own:
        yield Path(own)
        written = {path.name: path.read_bytes() for path in Path(own).iterdir()}
    run = {
        "stage": stage,
        "commit": commit,
        "data": digest(data_used) if data_used else None,
        "seed": seed,
        "effort": effort,
        "finished": datetime.now(UTC).isoformat(timespec="minutes"),
        "minutes": round((time.monotonic() - start) / 60, 1),
    }
    manifest = out / MANIFEST
    files = json.loads(manifest.read_text()) if manifest.exists() else {}
    for name, content in written.items():
        (out / name).write_bytes(content)
        files[name] = {"hash": digest([content]), **run}
    manifest.write_text(json.dumps(dict(sorted(files.items())), indent=1) + "\n")
