"""Runs scorecam in a browser's worker, on Pyodide. This package is not in the wheel.

`adapter` passes the page's calls to the routes. `opencv`, `nets`, `zxing` and `decoding` are the
back ends that `vision/backends.py` chooses here. `host` is the JavaScript in `static/host.js`.
"""

import contextlib
import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


def start() -> Callable[..., Any]:
    """Imports scorecam, and returns the function that the worker passes each request to."""
    from scorecam.browser.adapter import handle

    _delete_imported_files()
    gc.freeze()
    return handle


def _delete_imported_files() -> None:
    """A browser's files take up memory, and those of imported modules are never read again."""
    for module in list(sys.modules.values()):
        if (file := getattr(module, "__file__", None)) and file.endswith((".pyc", ".so")):
            with contextlib.suppress(OSError):  # the standard library's lie in a ZIP file
                Path(file).unlink()
