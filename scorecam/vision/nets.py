"""Runs the shipped ONNX models."""

import threading
from collections.abc import Sequence
from importlib import resources

import cv2
import numpy as np

from scorecam.vision.geometry import Floats


class _Loaded(threading.local):
    """A `cv2.dnn` net shared by two threads gives wrong outputs, so each thread has its own."""

    def __init__(self) -> None:
        self.nets: dict[str, cv2.dnn.Net] = {}


_loaded = _Loaded()


def model_file(name: str) -> bytes:
    return resources.files("scorecam.models").joinpath(name).read_bytes()


def run(model: str, images: Floats, outputs: Sequence[str]) -> list[Floats]:
    if model not in _loaded.nets:
        _loaded.nets[model] = cv2.dnn.readNetFromONNX(np.frombuffer(model_file(model), np.uint8))
    net = _loaded.nets[model]
    net.setInput(images)
    return [np.array(output) for output in net.forward(outputs)]
