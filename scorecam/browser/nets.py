"""The part of `onnxruntime` that `inference` needs, over ONNX Runtime Web.

On the site, a model's file holds only the name of its download, so that a first score need not
wait for the nets of the other games.
"""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import host
import numpy as np
from pyodide.ffi import to_js

from scorecam.browser.buffers import copy_from_js
from scorecam.browser.waiting import Wait
from scorecam.vision.geometry import Floats


def _nothing(*_: object) -> None:
    """`static/nets.js` sets up one thread, no arena and no log."""


set_default_logger_severity = disable_telemetry_events = _nothing


class SessionOptions:
    add_session_config_entry = _nothing


class InferenceSession:
    def __init__(self, model: bytes, *_: Any, **__: Any) -> None:
        download = model.decode()
        self._session = host.fetchedModel(download)
        if self._session is None:
            raise Wait(lambda: host.fetchModel(download))

    def get_inputs(self) -> list[SimpleNamespace]:
        return [SimpleNamespace(name=self._session.input)]

    def run(self, outputs: Sequence[str], feed: Mapping[str, Floats]) -> list[Floats]:
        (images,) = feed.values()
        data = to_js(images.reshape(-1).view(np.uint8))
        results = self._session.run(data, to_js(images.shape), to_js(outputs))
        return [copy_from_js(result.data, tuple(result.shape), np.float32) for result in results]
