"""Hashes, and keeping what is slow to make."""

import hashlib
import subprocess
from collections.abc import Callable

from bundler import HERE, KEPT
from scorecam.core import files


def digest(*contents: bytes) -> str:
    """Short enough for a file's name."""
    parts = b"".join(hashlib.sha256(data).digest() for data in contents)
    return hashlib.sha256(parts).hexdigest()[:12]


def kept(make: Callable[[], bytes], *made_of: bytes) -> bytes:
    path = KEPT / digest(*made_of)
    if not path.exists():
        files.write(path, make())
    return path.read_bytes()


def node(script: str, *arguments: str, given: bytes = b"") -> bytes:
    """What one of this folder's scripts prints."""

    def make() -> bytes:
        call = ["node", str(HERE / script), *arguments]
        return subprocess.run(call, input=given, stdout=subprocess.PIPE, check=True).stdout

    tools = ((HERE / name).read_bytes() for name in (script, "package.json"))
    return kept(make, given, repr(arguments).encode(), *tools)
