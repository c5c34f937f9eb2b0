"""Draws tiles as blocks, with sides and shadows.

The stage's plane is that of the faces of the tiles that lie flat, so the table is below it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from models.training.qwirkle.faces import BACK, SPAN, Edition, Painter
from models.training.render.chance import Dice, clipped
from models.training.render.stage import Stage
from models.training.square.layout import Laid
from scorecam.vision.geometry import SQUARE, Floats, jacobian, origin, pose, project


class Tiles(NamedTuple):
    """`raised` ones lie on top of flat ones. `standing` ones are a player's, on their edges."""

    flat: Sequence[Laid]
    raised: Sequence[Laid] = ()
    standing: Sequence[Laid] = ()


def random_eye(dice: Dice, view: Floats) -> Floats:
    """The x, y and height of a lens that could have this view."""
    longer, shorter = np.linalg.svd(jacobian(view), compute_uv=False)
    cos, away = shorter / longer, view[2, :2] / view[2, 2]
    sin, steepness = np.sqrt(1 - cos**2), np.hypot(*away)
    distance = max(sin / steepness, 8) if sin > 0.1 and steepness else dice.uniform(10, 30)
    # A photo of a print or a screen, or one whose perspective was edited, is tilted without sides.
    aside = -away / (steepness + 1e-9) * distance * sin * dice.chance(0.85)
    return np.append(aside + dice.arrays.normal(0, 0.13 * distance, 2), distance * cos)


def lifted(eye: Floats, height: float) -> Floats:
    """Maps a point at this height to the point of the stage's plane that it hides."""
    x, y, z = eye
    return np.asarray(pose(x, y, scale=z / (z - height)) @ pose(-x, -y))


def draw(dice: Dice, stage: Stage, edition: Edition, tiles: Tiles, eye: Floats) -> None:
    painter, depth = Painter(dice, edition, 1.15 * stage.unit), edition.thickness
    light = dice.arrays.normal(0, dice.choice([0.3, 0.9]), 2)
    table = lifted(eye, -depth)
    feet = [(table @ tile.place, depth) for tile in tiles.flat]
    feet += [(table @ tile.place @ np.diag([1, depth, 1]), 1) for tile in tiles.standing]
    _shadows(dice, stage, feet, light)
    for layer, height in ((tiles.flat, 0), (tiles.raised, depth)):
        foot, top = lifted(eye, height - depth), lifted(eye, height)
        if height:
            _shadows(dice, stage, [(tile.place, depth) for tile in layer], light)
        sheen = dice.choice([8, 40]) * dice.random()
        for tile in layer:
            _sides(stage, edition, foot @ tile.place, top @ tile.place, sheen * light)
        for tile in layer:
            gloss = round(dice.uniform(100, 180))
            stage.fill(top @ tile.place, edition.outline * 0.95, edition.ground, gloss=gloss)
            stage.lay(top @ tile.place, painter.sprite(tile.name), SPAN, hides=tile.name == BACK)
    for tile in sorted(tiles.standing, key=lambda t: -np.hypot(*(origin(t.place) - eye[:2]))):
        _standing(stage, painter, tile, eye)


def _shadows(dice: Dice, stage: Stage, feet: Sequence[tuple[Floats, float]], light: Floats) -> None:
    """Each foot is a square, with the height of what stands on it."""
    mask = np.zeros((stage.height, stage.width), np.uint8)
    for foot, height in feet:
        if stage.in_front(foot, SQUARE * 4):
            ends = [stage.fixed(at, SQUARE * 1.03) for at in (foot, pose(*-height * light) @ foot)]
            cv2.fillConvexPoly(mask, cv2.convexHull(np.vstack(ends)), (255,), shift=4)
    softness = 1 + round(stage.unit * dice.log_uniform(0.03, 0.4))
    left = 255 - cv2.convertScaleAbs(cv2.blur(mask, (softness,) * 2), alpha=dice.uniform(0, 0.7))
    stage.pixels = cv2.multiply(stage.pixels, cv2.merge([left] * 3), scale=1 / 255)


def _sides(stage: Stage, edition: Edition, foot: Floats, top: Floats, light: Floats) -> None:
    """Only those that face the lens. `light` points to the lamp, and its length is the sheen."""
    low, high = project(foot, SQUARE * 0.97), project(top, SQUARE * 0.97)
    for n in range(4):
        outward = high[n - 1] + high[n] - 2 * origin(top)
        if outward @ (low[n] - high[n]) > 0:
            colour = clipped(*(0.8 * part + max(outward @ light, -5) for part in edition.ground))
            stage.fill(pose(), [low[n - 1], low[n], high[n], high[n - 1]], colour, gloss=40)


def _standing(stage: Stage, painter: Painter, tile: Laid, eye: Floats) -> None:
    """Its face looks along its y axis. It may hide a tile, so it counts as a cover."""
    edition, depth = painter.edition, painter.edition.thickness
    foot, top = (lifted(eye, z) @ tile.place @ np.diag([1, depth, 1]) for z in (-depth, 1 - depth))
    low, high = project(foot, SQUARE), project(top, SQUARE)
    outline = cv2.convexHull(np.vstack([low, high]).astype(np.float32))[:, 0]
    stage.fill(pose(), outline, edition.ground, gloss=60, hides=True)
    if project(np.linalg.inv(tile.place), eye[:2])[0, 1] > 1:
        face = np.array([high[3], high[2], low[2], low[3]], np.float32)
        place = cv2.getPerspectiveTransform(SQUARE.astype(np.float32), face)
        stage.lay(place, painter.sprite(tile.name), SPAN)
    stage.fill(top, SQUARE * 0.97, painter.dice.near(edition.ground, 3), gloss=128)
