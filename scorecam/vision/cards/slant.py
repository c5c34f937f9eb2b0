"""Undoes the camera's slant, which the cards' own sizes and shapes give away.

The finder confuses the sides of a foreshortened card, and then counts it twice.
"""

from collections.abc import Sequence

import numpy as np

from scorecam.vision import imaging
from scorecam.vision.cards.assembly import LooseCard
from scorecam.vision.cards.finder import ASPECT
from scorecam.vision.geometry import SQUARE, Floats, jacobian, origin, pose, project
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo, View

CARD_PIXELS = 64

_CLEAR_CORNER = 0.4
_STEEP = 1.17
"""A photo is levelled if that stretches some card this much more than another, or another way."""
_CAUTION = 2
"""Damps the perspective, in square card widths, where few cards or close ones must show it."""
_NEAREST = 0.45
"""The least depth within the area, relative to that of the cards' middle."""
_MOST_PIXELS = 2_000_000


def levelled(photo: Photo, area: Area, cards: Sequence[LooseCard]) -> View | None:
    """The area as seen from straight above, or None if it nearly is."""
    frames = [card.frame for card in cards if card.heat[2] > _CLEAR_CORNER]
    if not frames:
        return None
    box = area.box.mean(0) + SQUARE * np.ptp(area.box, axis=0)
    level = _without_perspective(frames, box)
    level = _without_squash([level @ frame for frame in frames]) @ level
    stretches = np.linalg.svdvals([jacobian(level @ pose(*origin(frame))) for frame in frames])
    if stretches.max() < _STEEP * stretches.min():
        return None
    width = np.median([np.hypot(*jacobian(level @ frame)[:, 0]) for frame in frames])
    level = pose(scale=CARD_PIXELS / width) @ level
    corners = project(level, box)
    if (size := np.ptp(corners, axis=0) + 1).prod() > _MOST_PIXELS:
        return None
    level = pose(*-corners.min(0)) @ level
    pixels, to_view = photo.view(CARD_PIXELS / area.size)
    warped = imaging.in_perspective(pixels, level @ np.linalg.inv(to_view), tuple(size.astype(int)))
    return View(warped, level)


def _without_perspective(frames: Sequence[Floats], box: Floats) -> Floats:
    """The cube root of a card's area in the photo is a linear function of its place there."""
    centres, areas = np.array([*map(origin, frames)]), np.abs(np.linalg.det(frames))
    centred = pose(scale=(ASPECT / areas.mean()) ** 0.5) @ pose(*-centres.mean(0))
    places, nearness = project(centred, centres), np.cbrt(areas) / np.cbrt(areas).mean()
    slope = np.linalg.solve(places.T @ places + _CAUTION * np.eye(2), places.T @ (nearness - 1))
    furthest = -(project(centred, box) @ slope).min()
    slope *= (1 - _NEAREST) / max(furthest, 1 - _NEAREST)
    return np.asarray(np.array([[1, 0, 0], [0, 1, 0], [*slope, 1]]) @ centred)


def _without_squash(frames: Sequence[Floats]) -> Floats:
    sides = np.array([jacobian(frame) / (1, ASPECT) for frame in frames])
    lengths, axes = np.linalg.eigh((sides @ sides.transpose(0, 2, 1)).mean(0))
    change = np.eye(3)
    change[:2, :2] = axes / np.sqrt(lengths) @ axes.T
    return change
