"""The doors through which scorecam runs in a browser's worker, on Pyodide. It is not in the wheel.

`host` is the worker's JavaScript, in `static/host.js`.
"""

import contextlib
import gc
import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

_DOORS = {
    "cv2": "opencv",
    "onnxruntime": "nets",
    "zxingcpp": "zxing",
    "scorecam.vision.decoding.door": "decoding",
}


def start() -> Callable[..., Any]:
    """Gives what carries a call. The doors come before anything imports what they stand in for."""
    for name, door in _DOORS.items():
        sys.modules[name] = importlib.import_module(f"{__name__}.{door}")
    from scorecam.browser.carrier import carry

    _drop_imported_files()
    gc.freeze()
    return carry


def _drop_imported_files() -> None:
    """Files are memory here, and these are not read again."""
    for module in list(sys.modules.values()):
        if (file := getattr(module, "__file__", None)) and file.endswith((".pyc", ".so")):
            with contextlib.suppress(OSError):  # the standard library's lie in a ZIP file
                Path(file).unlink()
