"""Runs scorecam in a browser's worker, on Pyodide. This package is not in the wheel.

`adapter` passes the page's calls to the routes. `opencv`, `nets`, `zxing` and `decoding` are the
back ends that `vision/backends.py` chooses here. `host` is the JavaScript in `static/host.js`.
"""

import contextlib
import gc
import importlib
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

_NEEDED_BY_THE_FIRST_PHOTO = (
    "numpy.ma",
    "scorecam.browser.adapter",
    "scorecam.pipeline.paging",
    "scorecam.pipeline.tagging",
)


def prepare() -> None:
    """Does all that is the same at every start. `static/python.js` then saves the memory.

    So this must keep no time, no open file and no JavaScript object.
    """
    from scorecam import registry

    for name in _NEEDED_BY_THE_FIRST_PHOTO:
        importlib.import_module(name)
    with contextlib.suppress(Exception):  # a plug-in's fault is reported when a photo needs it
        registry.recognisers()
    gc.collect()
    gc.freeze()


def start() -> Callable[..., Any]:
    """Returns the function that the worker passes each request to."""
    from scorecam.browser.adapter import handle

    random.seed()  # or every start from one snapshot would draw the same numbers
    _delete_imported_files()
    return handle


def _delete_imported_files() -> None:
    """A browser's files take up memory, and those of imported modules are never read again."""
    for module in list(sys.modules.values()):
        if (file := getattr(module, "__file__", None)) and file.endswith((".pyc", ".so")):
            with contextlib.suppress(OSError):  # the standard library's lie in a ZIP file
                Path(file).unlink()
