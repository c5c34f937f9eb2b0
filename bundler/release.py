"""Lays out one release. Every name holds a hash, so that old and new files can never mix.

index.html, manifest.json, service.js     the only names without a hash
page-HASH/                                the page's and the worker's files
downloads/NAME-HASH.zst                   Python, the libraries and the nets
"""

import base64
import hashlib
import json
import os
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import zstandard

from bundler import ROOT, Files, libraries, page, python, self_test
from bundler.caching import cached, digest

SMALLEST, QUICKEST = 19, 1
"""Zstandard levels. Higher ones take twice as long, and save next to nothing."""
_NEEDED_FIRST = ("router", "hex-finder", "tile-reader", "stacks")
"""The nets that are downloaded first, since most first photos need them."""


class Download(NamedTuple):
    path: str
    data: bytes
    unpacked: int

    @property
    def described(self) -> dict[str, Any]:
        sizes = {"size": len(self.data), "unpacked": self.unpacked}
        return _described(self.path, self.data) | sizes


def release(level: int = SMALLEST, games: Sequence[Path] = ()) -> Files:
    """All files of the site. `games` are the wheels of plug-ins."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        models, core = _downloads(pool, partial(_compressed, level), games)
    described = {
        "core": {name: download.described for name, download in core.items()},
        "models": [download.described for download in models.values()],
        "selfTest": {"path": models[self_test.MODEL].path, **self_test.known_answer()},
        "pyodideLock": libraries.pyodide_lock(),
    }
    own = page.files(games)
    own["release.js"] = f"export const RELEASE = {json.dumps(described)};\n".encode()
    return laid_out(own, {one.path: one.data for one in (*core.values(), *models.values())})


def laid_out(own: Files, downloads: Files) -> Files:
    """Puts the page's `own` files in a hashed folder, and lists all for the service worker."""
    folder = f"page-{digest(*(path.encode() + data for path, data in sorted(own.items())))}"
    index = page.in_folder(own["index.html"], folder)
    files = downloads | {f"{folder}/{p}": data for p, data in own.items() if p != "service.js"}
    files[f"{folder}/index.html"] = index
    listed = json.dumps([_described(path, data) for path, data in files.items()])
    service = f"const FILES = {listed};\n".encode() + own["service.js"]
    return files | {
        "index.html": index,
        "manifest.json": page.manifest(folder),
        "service.js": service,
    }


def write(files: Files, folder: Path) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def _downloads(
    pool: Executor, packed: Callable[[str, bytes], Download], games: Sequence[Path]
) -> tuple[dict[str, Download], dict[str, Download]]:
    """The compressed nets, and the core downloads without which Python cannot start."""
    nets = sorted((ROOT / "models").glob("*.onnx"), key=lambda p: (p.stem not in _NEEDED_FIRST, p))
    packed_nets = pool.map(lambda path: packed(path.stem, _byte_shuffled(path.read_bytes())), nets)
    models = {net.name: model for net, model in zip(nets, packed_nets, strict=True)}
    paths = {name: model.path for name, model in models.items()}
    started = {
        "packages": pool.submit(lambda: packed("packages", python.packages())),
        "stdlib": pool.submit(lambda: packed("stdlib", python.standard_library())),
        "scorecam": pool.submit(lambda: packed("scorecam", python.scorecam(paths, games))),
    }
    started |= {name: pool.submit(packed, name, d) for name, d in libraries.downloads().items()}
    return models, {name: work.result() for name, work in started.items()}


def _byte_shuffled(model: bytes) -> bytes:
    """Groups every fourth byte, so that the floats' exponents compress. That saves a tenth."""
    return b"".join(model[plane::4] for plane in range(4))


def _compressed(level: int, name: str, data: bytes) -> Download:
    packed = cached(lambda: zstandard.compress(data, level), data, bytes([level]))
    return Download(f"downloads/{name}-{digest(packed)}.zst", packed, len(data))


def _described(path: str, data: bytes) -> dict[str, Any]:
    return {"path": path, "sha256": base64.b64encode(hashlib.sha256(data).digest()).decode()}
