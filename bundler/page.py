"""The site's page: the server's, with the browser's files in it, and what makes it installable."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from bundler import ROOT, Files, catalogues, libraries, python
from bundler.keeping import node

_GROUND = "#f6f4ee"
_ICON_PIXELS = (180, 192, 512)
"""The first is the iPhone's."""


def files(games: Sequence[Path] = ()) -> Files:
    """All but `index.html` and `service.js` lie in the release's own folder."""
    own = python.files_in(ROOT / "scorecam" / "web" / "static")
    own |= python.files_in(ROOT / "scorecam" / "browser" / "static")
    for pixels in _ICON_PIXELS:
        own[f"icon-{pixels}.png"] = node("icon.js", str(pixels), _GROUND, given=own["icon.svg"])
    own |= catalogues.files(games)
    own["index.html"] = _index(
        own["index.html"].decode(), own.pop("changes.html").decode()
    ).encode()
    return own | {"fzstd.js": libraries.decompressor(), "licences.txt": _licences()}


def manifest(folder: str) -> bytes:
    """It keeps its address, so that an installed app stays the same one."""
    icons = [
        {"src": f"{folder}/icon-{n}.png", "sizes": f"{n}x{n}", "purpose": "any maskable"}
        for n in _ICON_PIXELS[1:]
    ]
    looks = {"display": "standalone", "background_color": _GROUND, "theme_color": _GROUND}
    return json.dumps({"name": "scorecam", "start_url": ".", "icons": icons, **looks}).encode()


def in_folder(index: bytes, folder: str) -> bytes:
    """With the addresses of its files."""
    return re.sub(rb'\b(src|href)="(?!\./)', rf'\1="{folder}/'.encode(), index)


def _index(index: str, changes: str) -> str:
    """Each part of `changes` takes the place of the one between the same two comments."""
    for part in re.finditer(r"<!-- (\w+) -->.*?<!-- /\1 -->", changes, re.DOTALL):
        before, rest = index.split(f"<!-- {part[1]} -->")
        _, after = rest.split(f"<!-- /{part[1]} -->")
        index = before + part[0] + after
    return index


def _licences() -> bytes:
    texts = {"scorecam": (ROOT / "LICENSE").read_bytes()} | libraries.licences() | python.licences()
    return b"\xef\xbb\xbf" + b"\n\n".join(f"=== {n} ===\n\n".encode() + t for n, t in texts.items())
