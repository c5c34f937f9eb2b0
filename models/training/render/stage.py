"""A table seen through a pinhole camera, on which things are laid one after another."""

import math

import cv2
import numpy as np
from numpy.typing import ArrayLike

from models.training.render.chance import Colour, Dice
from scorecam.vision.geometry import SQUARE, Floats, Pixels, pose, project, unit_length

_SUBPIXEL_BITS = 4


def camera(degrees: float, tilt: float, lean: float, distance: float) -> Floats:
    """From the table to a picture in which one unit at the table's origin is one unit across.

    The table is turned by `degrees` and tilted by `tilt` about an axis at `lean` degrees.
    """
    cos, sin = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
    tilted = np.array([[1, 0, 0], [0, cos, 0], [0, -sin / distance, 1]])
    return np.asarray(pose(degrees=lean) @ tilted @ pose(degrees=degrees - lean))


def random_view(dice: Dice, unit_pixels: float) -> Floats:
    tilt = dice.uniform(0, 52) if dice.chance(0.6) else dice.uniform(0, 15)
    lens = camera(dice.uniform(0, 360), tilt, dice.uniform(0, 360), dice.log_uniform(8, 35))
    return np.asarray(pose(scale=unit_pixels) @ lens)


def share_with(labels: Pixels, label: int, points: Floats) -> float:
    """The share of these points that lie in the picture and have this label there."""
    x, y = points.round().astype(int).T
    height, width = labels.shape
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    return float((labels[y[inside], x[inside]] == label).sum() / len(points))


class Stage:
    """`view` maps the table to pixels. `gloss` and `cover` say what shines and what hides."""

    def __init__(self, view: Floats, width: int, height: int) -> None:
        self.view, self.width, self.height = view, width, height
        self.pixels: Pixels = np.zeros((height, width, 3), np.uint8)
        self.gloss: Pixels = np.full((height, width), 128, np.uint8)
        self.cover: Pixels = np.zeros((height, width), np.uint8)
        self.unit = unit_length(view)
        self.lamp: Floats = np.ones(3)
        """The light's red, green and blue, as far as the camera leaves them uncorrected."""
        self.needs_colour = False
        """Whether nobody could read it in black and white, so that an exam must not ask to."""
        self.like_qwirkle = False
        """Whether another game's tiles lie here that even a person might take for Qwirkle's."""

    def in_front(self, place: Floats, points: ArrayLike) -> bool:
        """Whether the points are well this side of the lens."""
        depth = (self.view @ place)[2]
        return bool((np.asarray(points) @ depth[:2] + depth[2] > 0.25).all())

    def fill(
        self,
        place: Floats,
        points: ArrayLike,
        colour: Colour,
        *,
        gloss: int | None = None,
        hides: bool = False,
    ) -> None:
        if not self.in_front(place, points):
            return
        shape = [self.fixed(place, points)]
        cv2.fillPoly(self.pixels, shape, colour, cv2.LINE_AA, _SUBPIXEL_BITS)
        if gloss is not None:
            cv2.fillPoly(self.gloss, shape, (gloss,), shift=_SUBPIXEL_BITS)
        if hides:
            cv2.fillPoly(self.cover, shape, (255,), shift=_SUBPIXEL_BITS)

    def stroke(
        self, place: Floats, points: ArrayLike, colour: Colour, width: float, *, closed: bool = True
    ) -> None:
        if self.in_front(place, points):
            shape, thickness = [self.fixed(place, points)], max(1, round(width * self.unit))
            cv2.polylines(
                self.pixels, shape, closed, colour, thickness, cv2.LINE_AA, _SUBPIXEL_BITS
            )

    def lay(self, place: Floats, sprite: Pixels, span: float, *, hides: bool = False) -> None:
        """Lays an RGBA sprite, `span` units wide, with its centre at the origin of `place`."""
        rows, columns = sprite.shape[:2]
        step = span / columns
        corners = SQUARE * (span, rows * step)
        if not self.in_front(place, corners):
            return
        seen = project(self.view @ place, corners)
        left, top = np.maximum(seen.min(0), 0).astype(int)
        right, bottom = np.minimum(seen.max(0) + 2, (self.width, self.height)).astype(int)
        if right <= left or bottom <= top:
            return
        from_sprite = pose(*corners[0]) @ pose(step / 2, step / 2, scale=step)
        warp = pose(-left, -top) @ self.view @ place @ from_sprite
        patch = cv2.warpPerspective(sprite, warp, (right - left, bottom - top))
        alpha = patch[..., 3].astype(np.float32) / 255
        under = self.pixels[top:bottom, left:right]
        under[:] = cv2.blendLinear(cv2.cvtColor(patch, cv2.COLOR_RGBA2RGB), under, alpha, 1 - alpha)
        if hides:
            self.cover[top:bottom, left:right][alpha > 0.5] = 255

    def fixed(self, place: Floats, points: ArrayLike) -> Floats:
        """In the fixed-point pixels that OpenCV draws with."""
        seen = project(self.view @ place, points)
        return np.asarray((seen * 2**_SUBPIXEL_BITS).round(), np.int32)
