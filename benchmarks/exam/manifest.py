"""Enters the recorded figures in models/manifest.json. Usage: python -m benchmarks.exam.manifest

Each file gets those of the clean renders of the games that it helps to read.
"""

import json
from collections import Counter

from benchmarks.exam import baseline, contents
from benchmarks.exam.photos import ROOT
from models.training.provenance import MANIFEST

_HEX = ("take-it-easy", "sun-rays", "nexus*", "orchid")
_SETUPS = {
    "hex-": _HEX,
    "tile-reader": _HEX,
    "iota-": ("iota*",),
    "thirteen-": ("thirteen*",),
    "qwirkle-": ("qwirkle*",),
    "stacks": (*_HEX, "iota*", "thirteen*"),
    "verdict": ("*",),
    "surfaces": ("iota*", "thirteen*"),
    "router": (*_HEX, "iota*", "thirteen*"),
}
"""By the start of a file's name."""


def main() -> None:
    marks, manifest = baseline.load(), ROOT / "models" / MANIFEST
    files = json.loads(manifest.read_text())
    for name, record in files.items():
        setups = (setups for start, setups in _SETUPS.items() if name.startswith(start))
        if patterns := [f"clean/{setup}" for setup in next(setups, ())]:
            own = (mark for (entry, _), mark in marks.items() if contents.matches(entry, patterns))
            record["exam"] = dict(sorted(Counter(m.verdict.name.lower() for m in own).items()))
    manifest.write_text(json.dumps(files, indent=1) + "\n")


if __name__ == "__main__":
    main()
