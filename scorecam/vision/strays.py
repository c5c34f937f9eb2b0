"""Looks closely at pieces for a spare one on top, which may lie almost in line with them."""

from collections.abc import Sequence

import numpy as np

from scorecam.vision import imaging, inference
from scorecam.vision.geometry import Floats, Pixels, project, unit_length
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Region, Regions

MODEL = "strays.onnx"
SIZE, SPAN = 64, 1.8
"""A crop's pixels, and the pieces across it."""

_PROBES = np.array(list(np.ndindex(5, 5))) / 6 - 1 / 3
_SUSPECT = 0.01
"""The net is run only where the finder takes at least this share of a piece for a stray."""
_FINDERS_WEIGHT, _STACKED = 4, 1.0
"""The weight of that share when added to the net's logit, and the least sum for a stray."""


def cut(pixels: Pixels, frame: Floats) -> Pixels:
    return imaging.straightened(pixels, frame, SPAN, SIZE, fineness=1)


def stacked(photo: Photo, regions: Regions, frames: Sequence[Floats]) -> Floats:
    """For the piece in each frame, whether it lies on top of another, or beneath one."""
    probes = np.vstack([project(frame, _PROBES) for frame in frames])
    shares = regions.at(probes)[:, Region.STRAY].reshape(len(frames), -1).mean(1)
    found, suspects = np.zeros(len(frames), bool), np.flatnonzero(shares > _SUSPECT).tolist()
    if suspects:
        pixels, to_view = photo.view(0.8 * SIZE / SPAN / np.median(list(map(unit_length, frames))))
        crops = np.array([cut(pixels, to_view @ frames[n]) for n in suspects])
        (logits,) = inference.run(MODEL, inference.standardised(crops), ["stacked"])
        found[suspects] = logits[:, 0] + _FINDERS_WEIGHT * shares[suspects] > _STACKED
    return found
