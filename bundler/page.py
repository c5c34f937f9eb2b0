"""Builds the site's page from the server's page, the browser's own files, and a manifest."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from bundler import ROOT, Files, catalogues, libraries, python
from bundler.caching import node

_BACKGROUND = "#f6f4ee"
_ICON_PIXELS = (180, 192, 512)
"""The first size is for iPhones, and the others are listed in the manifest."""


def files(games: Sequence[Path] = ()) -> Files:
    """The page's files. One in `browser/static` replaces its namesake in `web/static`."""
    own = python.files_in(ROOT / "scorecam" / "web" / "static")
    own |= python.files_in(ROOT / "scorecam" / "browser" / "static")
    for pixels in _ICON_PIXELS:
        own[f"icon-{pixels}.png"] = node("icon.js", str(pixels), _BACKGROUND, given=own["icon.svg"])
    own |= catalogues.files(games)
    own["service.js"] = _without_imports(own["service.js"], own)
    own["index.html"] = _index(
        own["index.html"].decode(), own.pop("changes.html").decode()
    ).encode()
    return own | {"zstd.js": libraries.decompressor(), "licences.txt": _licences()}


def manifest(folder: str) -> bytes:
    """The web app manifest. Its address is fixed, so that an update is not a second app."""
    icons = [
        {"src": f"{folder}/icon-{n}.png", "sizes": f"{n}x{n}", "purpose": "any maskable"}
        for n in _ICON_PIXELS[1:]
    ]
    looks = {"display": "standalone", "background_color": _BACKGROUND, "theme_color": _BACKGROUND}
    return json.dumps({"name": "scorecam", "start_url": ".", "icons": icons, **looks}).encode()


def in_folder(index: bytes, folder: str) -> bytes:
    """Points the links in `index.html` into the release's folder, unless they begin with `./`."""
    return re.sub(rb'\b(src|href)="(?!\./)', rf'\1="{folder}/'.encode(), index)


def _index(index: str, changes: str) -> str:
    """Replaces each `<!-- name -->` to `<!-- /name -->` part of `index` with that of `changes`."""
    for part in re.finditer(r"<!-- (\w+) -->.*?<!-- /\1 -->", changes, re.DOTALL):
        before, rest = index.split(f"<!-- {part[1]} -->")
        _, after = rest.split(f"<!-- /{part[1]} -->")
        index = before + part[0] + after
    return index


def _without_imports(script: bytes, own: Files) -> bytes:
    """Copies in what the script imports, since a service worker in Firefox 114 is no module."""

    def source(statement: re.Match[bytes]) -> bytes:
        return re.sub(rb"(?m)^export ", b"", own[statement[1].decode()])

    return re.sub(rb'(?m)^import .* from "\./(.+)";$', source, script)


def _licences() -> bytes:
    texts = {"scorecam": (ROOT / "LICENSE").read_bytes()} | libraries.licences() | python.licences()
    return b"\xef\xbb\xbf" + b"\n\n".join(f"=== {n} ===\n\n".encode() + t for n, t in texts.items())
