"""Trains the router, on the finders' scenes and on pictures of none of our games.

Its planes: the log size of the pieces, and a logit for each `Family`.
"""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting, landmarks
from models.training.hex import finder as hex_finder
from models.training.iota import finder as iota_finder
from models.training.layers import Residual, halving, plane_head
from models.training.render import optics, strangers, things
from models.training.render.chance import Dice
from models.training.router_outputs import Family
from models.training.shards import IGNORED, Shards
from models.training.thirteen import finder as thirteen_finder
from scorecam.vision.cards.finder import SUITS, Kind
from scorecam.vision.geometry import Floats, Pixels, pose
from scorecam.vision.heatmaps import TYPICAL_SIZE, as_input
from scorecam.vision.regions import Region
from scorecam.vision.routing import MODEL, OUTPUTS_FILE, SIZES, STRIDE

STRANGERS = 5_000
STEPS = 17_000
BATCH = 10
CANVAS = 192


class Source(NamedTuple):
    """`labels` turns the scenes' regions into classes. `share` is its part of each batch."""

    shards: Shards
    labels: Floats
    share: float
    like_qwirkle: bool = True
    """Whether to use scenes with other games' tiles that could be Qwirkle's."""


def labels_of(regions: dict[int, int]) -> Floats:
    return np.array([regions.get(region, Family.NONE) for region in range(len(Kind))], np.int8)


def stranger_rows(seed: str) -> Floats:
    dice = Dice(seed)
    stage = landmarks.small_stage(dice, dice.log_uniform(20, 75), shift=0)
    strangers.anything(dice, stage)
    if dice.chance(0.15):
        place = pose(dice.spread(3), dice.spread(3), dice.uniform(0, 360))
        things.blanket(dice, stage, place, dice.uniform(0.6, 2), 0.25)
    if dice.chance(0.1):
        things.tint(dice, stage)
    return landmarks.scene_row(optics.photograph(dice, stage, dice.uniform(0.3, 1)).pixels, stage)


def of_strangers(work: Path, seed: int, effort: float, share: float) -> Source:
    shards = Shards(work, stranger_rows, f"strangers{seed}", round(STRANGERS * effort))
    return Source(shards, labels_of({}), share)


def of_a_finder(shards: Shards, label: int, share: float) -> Source:
    return Source(shards, labels_of(dict.fromkeys((Region.PIECE, Region.STRAY), label)), share)


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    suits: dict[int, int] = dict.fromkeys(SUITS, Family.CARDS)
    suits |= dict.fromkeys((Kind.FOREIGN, Kind.FACE_DOWN, Kind.BURIED), IGNORED)
    sources = (
        of_a_finder(hex_finder.scenes(work, seed, effort), Family.HEX, 0.19),
        of_a_finder(iota_finder.scenes(work, seed, effort), Family.GRID, 0.14),
        Source(thirteen_finder.scenes(work, seed, effort), labels_of(suits), 0.3),
        of_strangers(work, seed, effort, 0.37),
    )
    fit(sources, round(STEPS * effort), seed, work, out / MODEL)
    (out / OUTPUTS_FILE).write_text(json.dumps([family.output for family in Family]) + "\n")


def fit(sources: Sequence[Source], steps: int, seed: int, work: Path, model: Path) -> None:
    classes = 1 + int(max(source.labels.max() for source in sources))
    torch.manual_seed(seed)
    net = nn.Sequential(
        halving(3, 16),
        halving(16, 32),
        halving(32, 48),
        Residual(48),
        halving(48, 64),
        Residual(64),
        Residual(64, reach=2),
        Residual(64),
        plane_head(64, 1 + classes, heat_maps=0),
    )
    fitting.fit(net, partial(_losses, sources), steps, seed, work / f"{model.stem}.pt")
    fitting.export(net, torch.zeros(1, 3, 64, 64), ["planes"], [2, 3], model)


def _patch(source: Source, side: int, rng: np.random.Generator) -> tuple[Pixels, Floats]:
    """Part of a scene at this size, and its planes of log size and of family."""
    (row,) = source.shards.draw(rng, 1)
    while row["like_qwirkle"] and not source.like_qwirkle:
        (row,) = source.shards.draw(rng, 1)
    # No larger than leaves its pieces the least size that the router knows.
    most = np.clip(side * row["unit"] / SIZES[0], landmarks.SIDE / 3, landmarks.SIDE)
    window = landmarks.window(row, round(most * rng.uniform(0.5, 1)), rng)
    size, cells = row["unit"] * side / len(window.pixels), side // STRIDE
    shrinking = cv2.INTER_AREA if side < len(window.pixels) / 1.5 else cv2.INTER_LINEAR
    pixels = cv2.resize(window.pixels, (side, side), interpolation=shrinking)
    regions = cv2.resize(window.regions, (cells, cells), interpolation=cv2.INTER_NEAREST_EXACT)
    labels = source.labels[regions.astype(int)]
    if size > 1.2 * SIZES[1]:
        labels[labels != Family.NONE] = IGNORED
    return pixels, np.stack([np.full(labels.shape, np.log(size / TYPICAL_SIZE)), labels])


def _mosaic(sources: Sequence[Source], rng: np.random.Generator) -> tuple[Floats, Floats]:
    across = rng.choice([1, 2, 3], p=(0.45, 0.42, 0.13))
    chosen = rng.choice(len(sources), (across, across), p=[source.share for source in sources])
    rows = [[_patch(sources[n], CANVAS // across, rng) for n in row] for row in chosen]
    pixels = np.vstack([np.hstack([pixels for pixels, _ in row]) for row in rows])
    if rng.random() < 0.12:  # an edition may have any colours
        pixels = pixels[..., rng.permutation(3)]
    return as_input(pixels)[0], np.block([[planes for _, planes in row] for row in rows])


def _losses(
    sources: Sequence[Source], net: nn.Module, rng: np.random.Generator
) -> dict[str, Tensor]:
    mosaics = (_mosaic(sources, rng) for _ in range(BATCH))
    images, wanted = map(np.stack, zip(*mosaics, strict=True))
    with fitting.half_precision():
        planes = net(fitting.images(images))
    sizes, families = fitting.tensor(wanted).float().unbind(1)
    planes, families = planes.float(), families.long()
    ours = families > Family.NONE
    return {
        "family": 3 * functional.cross_entropy(planes[:, 1:], families, ignore_index=IGNORED),
        "size": ((planes[:, 0] - sizes).abs() * ours).sum() / (ours.sum() + 1),
    }
