"""Hashes contents, and caches the slow steps of the build."""

import hashlib
import subprocess
from collections.abc import Callable

from bundler import CACHE, HERE
from scorecam.core import files


def digest(*contents: bytes) -> str:
    """A hash of the contents that is short enough for a file's name."""
    parts = b"".join(hashlib.sha256(data).digest() for data in contents)
    return hashlib.sha256(parts).hexdigest()[:12]


def cached(make: Callable[[], bytes], *inputs: bytes) -> bytes:
    """The result of `make`, which runs only if these inputs are new."""
    path = CACHE / digest(*inputs)
    if not path.exists():
        files.write(path, make())
    return path.read_bytes()


def node(script: str, *arguments: str, given: bytes = b"") -> bytes:
    """The cached output of one of this folder's scripts. `given` is its standard input."""

    def make() -> bytes:
        call = ["node", str(HERE / script), *arguments]
        return subprocess.run(call, input=given, stdout=subprocess.PIPE, check=True).stdout

    tools = ((HERE / name).read_bytes() for name in (script, "package.json"))
    return cached(make, given, repr(arguments).encode(), *tools)
