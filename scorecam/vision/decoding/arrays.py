"""Makes RGB bytes of an array of any depth."""

import numpy as np

from scorecam.core.results import RefusalError
from scorecam.core.words import say
from scorecam.vision import imaging
from scorecam.vision.decoding import limits
from scorecam.vision.geometry import Floats, Pixels


def as_bytes(values: Floats) -> Pixels:
    """Scales to 0-255 from 0-1, 0-255 or 0-65535, whichever the values fit."""
    if values.dtype == np.uint8:
        return values
    floats = np.nan_to_num(values.astype(np.float32), copy=False, posinf=0, neginf=0)
    top = float(floats.max())
    floats *= 255 if top < 2 else 1 if top < 256 else 255 / 65535
    return np.asarray(floats.round(out=floats).clip(0, 255, out=floats).astype(np.uint8))


def from_array(array: Pixels) -> Pixels:
    channels = array.shape[2] if array.ndim == 3 else 1
    shaped = array.ndim in (2, 3) and channels in (1, 3, 4) and array.size > 0
    if not shaped or array.dtype.kind not in "uif":
        got = f"{array.dtype} of shape {array.shape}"
        raise RefusalError(
            "not-a-photo", say("an array must be height x width x 3 numbers, not {got}", got=got)
        )
    limits.check_size(array.shape[1], array.shape[0], limits.MOST_JPEG_PIXELS)
    pixels = np.ascontiguousarray(as_bytes(array))
    if channels == 3:
        return pixels
    return imaging.as_rgb(pixels)
