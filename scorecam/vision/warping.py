"""Cuts pieces out of a photo."""

import cv2

from scorecam.vision.geometry import Floats, Pixels, pose


def straightened(pixels: Pixels, frame: Floats, span: float, size: int) -> Pixels:
    """The square of `span` units around the frame's origin, seen from straight above."""
    side = 2 * size  # sampled twice as finely and averaged, so that thin outlines survive
    step = span / side
    start = (step - span) / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warp = frame @ pose(start, start, scale=step)
    fine = cv2.warpPerspective(pixels, warp, (side, side), flags=flags)
    return cv2.resize(fine, (size, size), interpolation=cv2.INTER_AREA)
