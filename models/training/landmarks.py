"""What training the finders has in common: small scenes, windows on them, and heat-map losses."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view
from models.training.shards import IGNORED
from scorecam.vision.geometry import (
    MIRROR,
    TRANSPOSE,
    Floats,
    Pixels,
    origin,
    pose,
    project,
    unit_length,
    zoom,
)
from scorecam.vision.heatmaps import STRIDE, as_input
from scorecam.vision.regions import Region

SIDE = 256
_MOST_LANDMARKS = 128
_UNUSED = -2

SCENE = np.dtype(
    [
        ("pixels", np.uint8, (SIDE, SIDE, 3)),
        ("regions", np.uint8, (SIDE, SIDE)),
        ("unit", np.float32),  # pixels across a piece
        ("frames", np.float32, (_MOST_LANDMARKS, 3, 3)),
        ("kinds", np.int8, _MOST_LANDMARKS),
        ("like_qwirkle", np.bool_),
    ]
)


class Window(NamedTuple):
    """Part of a scene. Each landmark is the origin of a frame, and has a kind or `IGNORED`."""

    pixels: Pixels
    regions: Pixels
    frames: Floats
    kinds: Floats


def small_stage(dice: Dice, piece_pixels: float, shift: float) -> Stage:
    """Larger than `SIDE`, since a real photo's noise and compression shrink with it."""
    centre = pose(SIDE / 2 + dice.spread(shift), SIDE / 2 + dice.spread(shift))
    larger = dice.choice([1, 1, 1.5]) if piece_pixels > 26 else 1.5
    side = round(SIDE * larger)
    return Stage(pose(scale=larger) @ centre @ random_view(dice, piece_pixels), side, side)


def regions(
    stage: Stage, outline: Floats, pieces: Sequence[Floats], strays: Sequence[Floats]
) -> Pixels:
    """The `Region` of each pixel. The pieces and strays are frames of this outline."""
    labels = np.zeros_like(stage.cover)
    for region, frames in ((Region.PIECE, pieces), (Region.STRAY, strays)):
        for frame in frames:
            if frame[2, 2] > 0.4:
                cv2.fillPoly(labels, [project(frame, outline).round().astype(np.int32)], (region,))
    labels[stage.cover > 0] = Region.COVER
    return labels


def scene_row(
    pixels: Pixels,
    stage: Stage,
    landmarks: Sequence[tuple[Floats, int]] = (),
    regions: Pixels | None = None,
) -> Floats:
    """One `SCENE` row from a picture of a `small_stage`."""
    row = np.zeros(1, SCENE)
    row["pixels"] = cv2.resize(pixels, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    if regions is not None:
        row["regions"] = cv2.resize(regions, (SIDE, SIDE), interpolation=cv2.INTER_NEAREST_EXACT)
    middle = project(np.linalg.inv(stage.view), [(stage.width / 2, stage.height / 2)])[0]
    row["unit"] = unit_length(stage.view @ pose(*middle)) * SIDE / len(pixels)
    row["kinds"], row["like_qwirkle"] = _UNUSED, stage.like_qwirkle
    seen = [(zoom(SIDE / len(pixels)) @ f, kind) for f, kind in landmarks if f[2, 2] > 0.25]
    near = [(f, kind) for f, kind in seen if np.abs(origin(f) - SIDE / 2).max() < 0.6 * SIDE]
    for n, (frame, kind) in enumerate(near[:_MOST_LANDMARKS]):
        row["frames"][0, n], row["kinds"][0, n] = frame, kind
    return row


def window(row: Floats, side: int, rng: np.random.Generator) -> Window:
    """At a random place, and flipped at random."""
    left, top = rng.integers(SIDE - side + 1, size=2)
    pictures = [row[name][top : top + side, left : left + side] for name in ("pixels", "regions")]
    change = pose(-left, -top)
    for _ in range(2):
        if rng.random() < 0.5:
            pictures, change = [cv2.flip(p, 1) for p in pictures], pose(side - 1) @ MIRROR @ change
        if rng.random() < 0.5:
            pictures, change = [cv2.transpose(p) for p in pictures], TRANSPOSE @ change
    used = row["kinds"] != _UNUSED
    return Window(pictures[0], pictures[1], change @ row["frames"][used], row["kinds"][used])


def targets(
    window: Window, heat_maps: int, spreads: Floats, values: Floats, spared: float = 3
) -> Floats:
    """Planes of heat, x and y offset, the nearest landmark's `values`, and where heat counts.

    `spreads` are in pixels. Heat does not count within `spared` spreads of an ignored landmark.
    """
    side = len(window.pixels) // STRIDE
    planes = np.zeros((heat_maps + 3 + values.shape[1], side, side), np.float32)
    planes[-1] = 1
    if not len(window.kinds):
        return planes
    places = (window.frames[:, :2, 2] / window.frames[:, 2:, 2]).astype(np.float32)
    axis = (np.arange(side, dtype=np.float32) + 0.5) * STRIDE - 0.5
    right, down = places[:, 0, None, None] - axis, places[:, 1, None, None] - axis[:, None]
    away = (right**2 + down**2) / spreads.astype(np.float32)[:, None, None] ** 2
    ignored = window.kinds == IGNORED
    nearest = (away + 1e6 * ignored[:, None, None].astype(np.float32)).argmin(0)
    heat = np.exp(-0.5 * np.take_along_axis(away, nearest[None], 0)[0].clip(0, 40))
    for kind in range(heat_maps):
        planes[kind] = heat * (window.kinds[nearest] == kind)
    planes[heat_maps] = (places[nearest, 0] - axis) / STRIDE
    planes[heat_maps + 1] = (places[nearest, 1] - axis[:, None]) / STRIDE
    planes[heat_maps + 2 : -1] = values[nearest].transpose(2, 0, 1)
    planes[-1] = (away[ignored] > spared**2).all(0) | (planes[:heat_maps].sum(0) > 0.3)
    return planes


def batch(windows: Sequence[Window], wanted: Callable[[Window], Floats]) -> tuple[Tensor, Tensor]:
    images = fitting.images(np.concatenate([as_input(w.pixels) for w in windows]))
    return images, fitting.tensor(np.stack([wanted(w) for w in windows]))


def errors(planes: Tensor, wanted: Tensor, heat_maps: int) -> tuple[Tensor, Tensor]:
    """The heat's loss, and the mean error of each further plane at the landmarks."""
    heat = functional.binary_cross_entropy_with_logits(
        planes[:, :heat_maps], wanted[:, :heat_maps], reduction="none"
    )
    near = wanted[:, :heat_maps].sum(1, keepdim=True) ** 2
    values = wanted[:, heat_maps:-1]
    error = (planes[:, heat_maps : heat_maps + values.shape[1]] - values).abs() * near
    return (heat * wanted[:, -1:]).mean(), error.sum((0, 2, 3)) / (near.sum() + 1)


def surprise(logits: Tensor, windows: Sequence[Window], rare: Mapping[int, float]) -> Tensor:
    """The loss of the regions at each place. `rare` ones have these weights."""
    middle = slice(STRIDE // 2, None, STRIDE)
    wanted = fitting.tensor(np.stack([w.regions[middle, middle] for w in windows])).long()
    weights = np.array([rare.get(region, 1) for region in range(logits.shape[1])], np.float32)
    return functional.cross_entropy(logits, wanted, fitting.tensor(weights), reduction="none")


def export(net: nn.Module, path: Path) -> None:
    fitting.export(net, torch.zeros(1, 3, 64, 64), ["planes", "features"], [2, 3], path)
