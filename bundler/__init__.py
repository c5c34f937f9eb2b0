"""Builds the site: `python -m bundler FOLDER`, after `npm install` in this folder."""

from pathlib import Path
from typing import TypeAlias

HERE = Path(__file__).parent
ROOT = HERE.parent
MODULES = HERE / "node_modules"
CACHE = ROOT / "build" / "site"
"""Downloaded wheels and slow build results. Each is named by the hash of its inputs."""

Files: TypeAlias = dict[str, bytes]
"""Maps each file's relative path to its contents."""
