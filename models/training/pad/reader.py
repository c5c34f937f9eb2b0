"""Trains the net that reads the glyph in the middle of a square, and whether it is struck out."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting
from models.training.layers import Residual, conv, halving
from models.training.pad import datasets
from models.training.shards import Shards
from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, Pixels, pose
from scorecam.vision.pad import ink
from scorecam.vision.pad.ink import READER_HEIGHT, READER_SIDE, GlyphKind

STEPS = 30_000

_WINDOWS, _EACH = 24, 4
_SHARES = {
    GlyphKind.LETTER: 0.3,
    GlyphKind.NOTHING: 0.25,
    GlyphKind.PLUS: 2,
    GlyphKind.POINT: 1.5,
    GlyphKind.HALF: 3,
}
"""How readily a kind is drawn, where a digit has 1."""
_ASTRAY = 0.07
"""The share of squares that are centred on no glyph."""


def _net() -> nn.Module:
    return nn.Sequential(
        halving(2, 32),
        Residual(32),
        halving(32, 64),
        Residual(64),
        Residual(64),
        halving(64, 96),
        Residual(96),
        conv(96, 32, size=1),
        nn.Conv2d(32, 128, READER_SIDE // 8, bias=False),
        nn.BatchNorm2d(128),
        nn.ReLU(),
        nn.Flatten(),
        nn.Linear(128, len(GlyphKind) + 1),
    )


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    torch.manual_seed(seed)
    net, losses = _net(), partial(_losses, datasets.windows(work, seed, effort))
    fitting.fit(net, losses, round(STEPS * effort), seed, work / "pad-reader.pt")
    export(net, out)


def export(net: nn.Module, out: Path) -> None:
    example = torch.zeros(1, 2, READER_SIDE, READER_SIDE)
    fitting.export(net, example, ["kinds"], [0], out / ink.READER)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    examples: list[tuple[Pixels, int, bool]] = []
    while len(examples) < _WINDOWS * _EACH:
        examples += _examples(shards.draw(rng, 1)[0], rng)
    crops, kinds, struck = map(np.array, zip(*examples[: _WINDOWS * _EACH], strict=True))
    images = fitting.images(ink.crops_as_input(crops))
    with fitting.half_precision():
        logits = net(images).float()
    wanted = fitting.tensor(struck.astype(np.float32))
    return {
        "kind": fitting.entropy(logits[:, :-1], kinds),
        "struck": functional.binary_cross_entropy_with_logits(logits[:, -1], wanted),
    }


def _examples(window: Floats, rng: np.random.Generator) -> list[tuple[Pixels, int, bool]]:
    glyphs = datasets.glyphs_of(window, margin=window["unit"] / 2)
    if not len(glyphs):
        view = pose(scale=READER_HEIGHT / window["unit"])
        frame = datasets.aimed(window, view, READER_SIDE, rng)
        return [
            (imaging.warped(window["grey"], frame, (READER_SIDE,) * 2), GlyphKind.NOTHING, False)
        ]
    shares = np.array([_SHARES.get(kind, 1) for kind in glyphs["kind"].tolist()])
    written = glyphs["centre"][glyphs["kind"] != GlyphKind.NOTHING]
    examples = []
    for glyph in rng.choice(glyphs, min(_EACH, 1 + len(glyphs) // 3), p=shares / shares.sum()):
        height, kind = np.hypot(*glyph["up"]), glyph["kind"]
        centre = glyph["centre"] + rng.normal(0, (0.04, 0.06)) * height
        astray = centre + rng.normal(0, (0.7, 0.6)) * height
        if rng.random() < _ASTRAY and (np.hypot(*(written - astray).T) > 0.36 * height).all():
            centre, kind = astray, GlyphKind.NOTHING
        scale = READER_HEIGHT / height * np.exp(rng.normal(0.02, 0.12))
        view = pose(*((READER_SIDE - 1) / 2,) * 2, rng.normal(0, 4), scale)
        frame = view @ datasets.strain(rng, 0.09) @ pose(*-centre)
        grey = imaging.warped(window["grey"], frame, (READER_SIDE,) * 2)
        examples.append(
            (datasets.refocused(grey, rng), kind, glyph["struck"] and kind != GlyphKind.NOTHING)
        )
    return examples
