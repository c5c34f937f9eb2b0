"""What gets in the way on a real table: hands, sleeves, paper, glasses, boxes and crumbs.

Each is drawn at the origin of `place`, and what has a length runs along its x axis. `cm` is a
centimetre in the table's units. With `hides`, the stage notes it as lying on top of the pieces.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from models.training.render import clutter
from models.training.render.chance import Colour, Dice, clipped, rgb
from models.training.render.stage import Stage
from scorecam.vision.geometry import Floats, pose, project

_ARM_CM = 70


class Props(NamedTuple):
    """What is added to a scene before its pieces are laid, and after."""

    beneath: Callable[[Stage], object] = lambda stage: None
    above: Callable[[Stage], None] = lambda stage: None


NO_PROPS = Props()


def mould(
    dice: Dice,
    stage: Stage,
    place: Floats,
    shapes: Sequence[Floats],
    colour: Colour,
    *,
    relief: float = 0,
    opacity: float = 1,
    hides: bool = True,
) -> None:
    """The union of `shapes`, with a shadow, mottled, and rounded over `relief` units."""
    mask = np.zeros((stage.height, stage.width), np.uint8)
    for shape in shapes:
        if stage.in_front(place, shape):
            cv2.fillPoly(mask, [stage.fixed(place, shape)], (255,), cv2.LINE_AA, 4)
    left, top, width, height = cv2.boundingRect(mask)
    if not width:
        return
    blur = max(relief * stage.unit, 1)
    pad = round(2 * blur) + 1
    area = np.s_[max(top - pad, 0) : top + height + pad, max(left - pad, 0) : left + width + pad]
    alpha = mask[area].astype(np.float32) / 255
    soft = cv2.blur(cv2.blur(alpha, (round(blur),) * 2), (round(blur),) * 2)
    shade, under = np.ones_like(alpha), stage.pixels[area].astype(np.float32)
    if dice.chance(0.8):  # the others are flat, as under a ring light
        shade -= dice.uniform(0, 0.9 if relief else 0) * (1 - soft)
        height, width = alpha.shape
        shade += dice.uniform(0, 0.07) * dice.noise(
            height, width, max(1, stage.unit * dice.log_uniform(0.03, 0.8)), dice.choice([1, 4])
        )
        cast = np.roll(soft, [round(dice.spread(blur / 2)) for _ in "yx"], (0, 1))
        under *= (1 - opacity * dice.uniform(0.1, 0.6) * cast)[..., None]
    ink = shade[..., None] * np.array(colour, np.float32)
    stage.pixels[area] = (under + (opacity * alpha)[..., None] * (ink - under)).clip(0, 255)
    stage.gloss[area][alpha > 0.5] = 30
    if hides:
        stage.cover[area][alpha > 0.5] = 255


def _limb(start: Sequence[float], end: Sequence[float], first: float, last: float) -> Floats:
    """A capsule whose ends have these radii."""
    ends = np.vstack([clutter.circle(20) * first + start, clutter.circle(20) * last + end])
    return np.asarray(cv2.convexHull(ends.astype(np.float32))[:, 0])


def _long(start: float, first: float, last: float) -> list[Floats]:
    """An arm in lengths, since its far end may reach behind the lens."""
    stops = np.linspace((start, first), (_ARM_CM, last), 7)
    return [_limb((a, 0), (b, 0), r, s) for (a, r), (b, s) in itertools.pairwise(stops)]


def _skin(dice: Dice) -> Colour:
    return dice.near(rgb(dice.choice(clutter.SKINS)), 8)


def finger(dice: Dice, stage: Stage, place: Floats, cm: float, length: float = 7) -> None:
    """Its tip's middle is at the origin."""
    radius, skin, place = dice.uniform(0.6, 0.95), _skin(dice), place @ pose(scale=cm)
    shape = _limb((0, 0), (length, 0), radius, 1.15 * radius)
    mould(dice, stage, place, [shape], skin, relief=0.6 * cm)
    if dice.chance(0.6):
        nail = dice.colour() if dice.chance(0.2) else clipped(*(part + 25 for part in skin))
        stage.fill(place, clutter.circle() * radius * (0.7, 0.55), nail)


def pen(dice: Dice, stage: Stage, place: Floats, cm: float) -> None:
    """A pen or a pencil, with one end at the origin."""
    place, radius, length = place @ pose(scale=cm), dice.uniform(0.3, 0.6), dice.uniform(9, 16)
    point = dice.choice([0, 1.6])
    half = [(0, 0.06 if point else radius), (point, radius), (length, radius)]
    outline = np.array([*half, *((x, -y) for x, y in half[::-1])])
    colour = dice.choice([dice.dark(), dice.colour((0.5, 1)), dice.colour(), dice.pale()])
    mould(dice, stage, place, [outline], colour, relief=0.4 * cm)
    if dice.chance(0.5):
        cap = clutter.box(dice.uniform(1, 5), 2.2 * radius) + np.array([dice.uniform(4, length), 0])
        mould(dice, stage, place, [cap], dice.colour(), relief=0.4 * cm)


def hand(dice: Dice, stage: Stage, place: Floats, cm: float, *, hides: bool = True) -> None:
    """Open, pointing or a fist, with its palm at the origin, and an arm that may have a sleeve."""
    place = place @ pose(scale=cm * dice.uniform(0.7, 1.1)) @ np.diag([1, dice.choice([1, -1]), 1])
    splay, curl = dice.uniform(0, 0.3), dice.choice([[1.0] * 4, [1.0, 0.2, 0.2, 0.2], [0.2] * 4])
    shapes = [_limb((-1, 0), (2, 0), 4.1, 3.6), *_long(4, 2.8, 5.5)]
    for n, (length, share) in enumerate(zip((7.3, 8, 7.4, 5.8), curl, strict=True)):
        root, angle = np.array([-3.8, 1.95 * (n - 1.5)]), splay * (n - 1.5)
        tip = root + length * share * np.array([-math.cos(angle), math.sin(angle)])
        shapes.append(_limb(root.tolist(), tip.tolist(), 0.95, 0.75))
    shapes.append(_limb((1.5, -2.5), (dice.uniform(-4, -2), dice.uniform(-8, -4.5)), 1.5, 0.9))
    mould(dice, stage, place, shapes, _skin(dice), relief=cm, hides=hides)
    if dice.chance(0.5):
        sleeve = _long(dice.uniform(9, 20), 4.3, 7)
        mould(dice, stage, place, sleeve, dice.colour(), relief=2 * cm, hides=hides)


def arm(dice: Dice, stage: Stage, place: Floats, radius: float, *, hides: bool = True) -> None:
    """An elbow or a cuff, whose round end of this radius is at the origin."""
    colour = _skin(dice) if dice.chance(0.6) else dice.colour()
    shapes = [shape / 4 for shape in _long(0, 4, dice.uniform(4, 7))]
    mould(dice, stage, place @ pose(scale=radius), shapes, colour, relief=radius / 2, hides=hides)


def slab(dice: Dice, stage: Stage, place: Floats, radius: float, *, hides: bool = True) -> None:
    """Paper, a box or a phone that covers this radius around the origin, and more along x."""
    length, width = 2 * radius * dice.log_uniform(1, 3.5), 2 * radius * dice.log_uniform(1, 2.5)
    middle = (length / 2 - radius, dice.spread(width / 2 - radius))
    place = place @ pose(*middle)
    colour = dice.choice([dice.pale(), dice.pale(), dice.colour(), dice.dark()])
    mould(dice, stage, place, [clutter.box(length, width)], colour, hides=hides)
    ink = dice.choice([dice.dark(), dice.colour()])
    if dice.chance(0.3):
        for y in np.linspace(-0.4, 0.4, dice.randint(3, 9)) * width:
            line = [(-0.45 * length, y), (dice.uniform(0, 0.45) * length, y)]
            stage.stroke(place, line, ink, 0.02, closed=False)
    elif dice.chance(0.4):
        stage.fill(place, clutter.box(length, width) * dice.uniform(0.5, 0.92), ink)
    for _ in range(dice.choice([0, 1, 3])):
        at = pose(dice.spread(length / 5), dice.spread(width / 4))
        clutter.write(dice, stage, place @ at, length / 2)


def glass(dice: Dice, stage: Stage, place: Floats, radius: float, *, hides: bool = True) -> None:
    """A drink or a mug, from above."""
    disc, wall = clutter.circle(32) * radius, dice.choice([dice.pale(), dice.colour()])
    opacity = dice.choice([1, dice.uniform(0.5, 0.9)])
    mould(dice, stage, place, [disc], wall, relief=radius / 4, opacity=opacity, hides=hides)
    drink = disc * dice.uniform(0.7, 0.9) + dice.spread(0.07 * radius)
    mould(dice, stage, place, [drink], dice.colour(), opacity=dice.uniform(0.8, 1), hides=hides)
    stage.stroke(place, disc, dice.pale(), 0.03)


def blanket(
    dice: Dice, stage: Stage, place: Floats, radius: float, cm: float, *, hides: bool = True
) -> None:
    """Any of the things that can hide a whole piece of this radius."""
    if dice.chance(0.25):
        hand(dice, stage, place @ pose(dice.uniform(0, 6) * cm), cm, hides=hides)
    else:
        dice.choice([arm, arm, slab, slab, glass])(dice, stage, place, radius, hides=hides)


def crumb(dice: Dice, stage: Stage, place: Floats, radius: float) -> None:
    """Or a drop, or a small coin."""
    corners = dice.choice([5, 7, 9, 20])
    ragged = 1 + dice.arrays.uniform(-0.3, 0.3, (corners, 1)) * (corners < 20)
    crust = dice.near(rgb("c8a060"), 25)
    colour = dice.choice([crust, crust, dice.colour(), dice.pale(), dice.dark()])
    shape = clutter.circle(corners) * ragged * radius
    mould(dice, stage, place, [shape], colour, relief=radius / 3)


def glint(dice: Dice, stage: Stage, place: Floats, radius: float) -> None:
    """A lamp's small, sharp reflection, which burns out what lies within the radius."""
    away = np.hypot(*np.mgrid[-2:2:48j, -2:2:48j])
    edge = dice.uniform(0.15, 0.9)
    sprite = np.full((48, 48, 4), dice.randint(225, 255), np.uint8)
    sprite[..., 3] = 255 * np.clip((1 + edge / 2 - away) / edge, 0, 1)
    stage.lay(place, sprite, 4 * radius, hides=True)


def tint(dice: Dice, stage: Stage) -> None:
    """A dim lamp that the camera does not correct: mostly amber, else blue or green."""
    amber = dice.uniform(0.45, 0.88)
    lamps = [(1.0, 1 - dice.uniform(0.4, 0.6) * amber, 1 - amber)] * 4
    lamps += [(1 - 0.6 * amber, 1 - 0.3 * amber, 1), (1 - 0.35 * amber, 1, 1 - 0.5 * amber)]
    stage.lamp = np.array(dice.choice(lamps)) * dice.uniform(0.45, 1)


def outward(dice: Dice, at: Floats, others: Floats) -> Floats:
    """A place at this point, whose x axis leads away from the nearest of the other points."""
    steps = at - others.reshape(-1, 2)
    push = (steps / (np.hypot(*steps.T)[:, None] ** 3 + 0.01)).sum(0)
    return pose(at[0], at[1], math.degrees(math.atan2(push[1], push[0])) + dice.spread(30))


def in_view(stage: Stage, points: Floats) -> Floats:
    """Those of the table's points that the picture shows."""
    seen = project(stage.view, points)
    return np.asarray(points[((seen > 0) & (seen < (stage.width, stage.height))).all(1)])
