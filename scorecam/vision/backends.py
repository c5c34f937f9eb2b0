"""Chooses the libraries that decode photos, process pixels, run nets and read QR codes.

None of the computer's libraries runs in a browser. There, a module of `scorecam.browser` offers
the same functions over a JavaScript library.
"""

import importlib
import sys
from types import ModuleType

_IN_A_BROWSER = {
    "cv2": "scorecam.browser.opencv",
    "onnxruntime": "scorecam.browser.nets",
    "zxingcpp": "scorecam.browser.zxing",
    "scorecam.vision.decoding.native": "scorecam.browser.decoding",
}


def load(name: str) -> ModuleType:
    """Imports this module, or in a browser the one that takes its place."""
    return importlib.import_module(_IN_A_BROWSER[name] if sys.platform == "emscripten" else name)
