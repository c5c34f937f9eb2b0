"""Runs the shipped ONNX models. This is the only adapter to ONNX Runtime."""

import threading
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from scorecam.vision import backends
from scorecam.vision.geometry import Floats, Pixels

if TYPE_CHECKING:
    import onnxruntime
else:
    onnxruntime = backends.load("onnxruntime")

ModelFile: TypeAlias = str | Path
"""The name of a file that scorecam ships, or the path of another package's."""

_FATAL_ONLY = 4
"""A log level. Errors are raised as well, so nothing is lost."""

_sessions: dict[ModelFile, onnxruntime.InferenceSession] = {}
_loading = threading.Lock()

onnxruntime.set_default_logger_severity(_FATAL_ONLY)
onnxruntime.disable_telemetry_events()


def model_file(name: ModelFile) -> bytes:
    if isinstance(name, Path):
        return name.read_bytes()
    return resources.files("scorecam.models").joinpath(name).read_bytes()


def run(model: ModelFile, images: Floats, outputs: Sequence[str]) -> list[Floats]:
    """The named outputs for `(n, channels, height, width)` images. Safe in several threads."""
    session = _session(model)
    feed = {session.get_inputs()[0].name: np.ascontiguousarray(images, np.float32)}
    return list(session.run(list(outputs), feed))


def standardised(crops: Pixels) -> Floats:
    """`(n, 3, height, width)`, each without its mean colour and with the same contrast."""
    planes = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32)
    planes -= planes.mean((2, 3), keepdims=True)
    return np.asarray(planes / (planes.std((1, 2, 3), keepdims=True) + 4))


def _session(model: ModelFile) -> onnxruntime.InferenceSession:
    with _loading:
        if model not in _sessions:
            _sessions[model] = onnxruntime.InferenceSession(
                model_file(model), _options(), providers=["CPUExecutionProvider"]
            )
        return _sessions[model]


def _options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    # Photos are spread over the cores, which gains more than spreading these small nets.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Every photo has other shapes. An arena for each net would keep its largest for good.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    return options
