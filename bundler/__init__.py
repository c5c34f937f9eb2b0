"""Builds the site: `python -m bundler FOLDER`, after `npm install` in this folder."""

from pathlib import Path
from typing import TypeAlias

HERE = Path(__file__).parent
ROOT = HERE.parent
MODULES = HERE / "node_modules"
KEPT = ROOT / "build" / "site"
"""Downloads, and what took long to make, under names that hold a hash of what they were made of."""

Files: TypeAlias = dict[str, bytes]
"""Contents by path."""
