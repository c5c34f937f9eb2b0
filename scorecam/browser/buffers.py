"""Copies arrays between Python's memory and JavaScript's."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from scorecam.vision.geometry import Floats


def copy_to_js(array: Floats, into: Any) -> None:
    """`into` is a `Uint8Array` of the same length."""
    into.assign(np.ascontiguousarray(array).reshape(-1).view(np.uint8))


def copy_from_js(data: Any, shape: tuple[int, ...], dtype: DTypeLike) -> Floats:
    """`data` is a `Uint8Array`."""
    array = np.empty(shape, dtype)
    data.assign_to(array.reshape(-1).view(np.uint8))
    return array
