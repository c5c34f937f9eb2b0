"""Copies of real photos, spoiled as phones and messengers spoil them, for `scorecam evaluate`.

    python -m benchmarks.distortions PHOTOS OUT [--each 60] [--as-sent]

This shares no code with the training renderer, so that it does not share its blind spots.
"""

import math
import shutil
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import typer
from numpy.random import Generator

import scorecam
from scorecam.evaluation.cases import in_folder
from scorecam.vision.geometry import Floats, Pixels, pose, project
from scorecam.vision.photo import Photo

_SMALLEST_TILE, _LARGEST_TILE = 44, 130
_SENT_SIDE, _SENT_QUALITY = 1600, 70
_STEEPEST = 40


def _moved(rng: Generator, pixels: Pixels, corners: Floats) -> tuple[Pixels, float]:
    """Turned, tilted by up to 35° more than it is, and shrunk. Also gives a tile's height."""
    tile = float(np.ptp(corners, axis=0).mean() / 5)
    wanted = min(tile, math.exp(rng.uniform(math.log(_SMALLEST_TILE), math.log(_LARGEST_TILE))))
    small = cv2.resize(
        pixels, None, fx=wanted / tile, fy=wanted / tile, interpolation=cv2.INTER_AREA
    )
    corners = corners * wanted / tile
    tilt = math.radians(rng.uniform(0, 35)) * (rng.random() < 0.7)
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, math.sin(tilt) / (12 * wanted), 1]])
    warp = pose(degrees=rng.uniform(0, 360)) @ lean @ pose(degrees=rng.uniform(0, 360))
    warp = warp @ pose(*-corners.mean(0))
    seen = project(warp, corners)
    margins = rng.uniform(0.3, 5, (2, 2)) * wanted
    width, height = (np.ptp(seen, axis=0) + margins.sum(0)).astype(int)
    warp = pose(*(margins[0] - seen.min(0))) @ warp
    return cv2.warpPerspective(small, warp, (width, height), borderValue=(90, 80, 70)), wanted


def _as_sent(rng: Generator, pixels: Pixels, outlines: Floats) -> tuple[Pixels, float]:
    """Turned, tilted by up to 40°, and at a messenger's size. Also gives a piece's width."""
    shrink = _SENT_SIDE / max(pixels.shape)
    small = cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    piece = shrink * float(np.linalg.norm(outlines[:, 0] - outlines[:, 1], axis=1).mean())
    corners, size = shrink * outlines.reshape(-1, 2), np.array(small.shape[1::-1])
    tilt = math.radians(rng.uniform(0, _STEEPEST))
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, math.sin(tilt) / (18 * piece), 1]])
    warp = pose(degrees=rng.uniform(0, 360)) @ lean @ pose(degrees=rng.uniform(0, 360))
    warp = warp @ pose(*-corners.mean(0))
    seen, room = project(warp, corners), size - 3 * piece
    scale = min(1, *(room / np.ptp(seen, axis=0)))
    start = 1.5 * piece + rng.random(2) * (room - scale * np.ptp(seen, axis=0))
    warp = pose(*start) @ pose(scale=scale) @ pose(*-seen.min(0)) @ warp
    return cv2.warpPerspective(small, warp, size.tolist(), borderValue=(90, 80, 70)), scale * piece


def _shadowed(rng: Generator, image: Floats, tile: float) -> Floats:
    y, x = np.indices(image.shape[:2])
    angle = rng.uniform(0, math.tau)
    across = (x - x.mean()) * math.cos(angle) + (y - y.mean()) * math.sin(angle)
    edge = np.clip((across + rng.uniform(-1.5, 1.5) * tile) / rng.uniform(1, 0.3 * tile), 0, 1)
    return np.asarray(image * (1 - rng.uniform(0.35, 0.65) * edge[..., None]))


def _shaken(rng: Generator, image: Floats, tile: float) -> Floats:
    """By up to a tenth of a tile, which is a third of a numeral."""
    half = rng.uniform(0.015, 0.05) * tile * np.exp(1j * rng.uniform(0, math.pi))
    shifts = [pose(s.real, s.imag)[:2] for s in np.linspace(-half, half, 9)]
    return np.asarray(
        sum(cv2.warpAffine(image, s, image.shape[1::-1]) for s in shifts) / len(shifts)
    )


def _recoloured(rng: Generator, image: Floats, tile: float) -> Floats:
    """Dim warm light, a cold cast, or another edition's hues."""
    if rng.random() < 0.3:
        hsv = cv2.cvtColor(image.astype(np.float32), cv2.COLOR_RGB2HSV)
        hsv[..., 0] = (hsv[..., 0] + rng.uniform(0, 360)) % 360
        return cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB)
    return _relit(rng, image, tile)


def _relit(rng: Generator, image: Floats, tile: float) -> Floats:
    warmth = rng.uniform(-0.2, 0.45)
    return np.asarray(image * (1, 1 - 0.4 * warmth, 1 - warmth) * rng.uniform(0.4, 1.15))


def _noisy(rng: Generator, image: Floats, tile: float) -> Floats:
    return image + rng.normal(0, rng.uniform(2, 8), image.shape)


_SPOILERS: tuple[Callable[[Generator, Floats, float], Floats], ...] = (
    _shadowed,
    _shaken,
    _recoloured,
    _noisy,
)


def main(photos: Path, out: Path, each: int = 60, seed: int = 0, as_sent: bool = False) -> None:
    """AS_SENT keeps the whole table and its hues, for a game whose colours count."""
    spoilers = [_relit if as_sent and spoil is _recoloured else spoil for spoil in _SPOILERS]
    out.mkdir(parents=True, exist_ok=True)
    for number, (photo, truth) in enumerate(in_folder(photos).boards):
        if truth is None:
            continue
        pixels = Photo(photo.read_bytes()).view(1).pixels
        outlines = np.array([p.outline for e in scorecam.read(photo).entries for p in e.pieces])
        for copy in range(each):
            rng = np.random.default_rng([seed, number, copy])
            if as_sent:
                image, tile = _as_sent(rng, pixels, outlines)
            else:
                image, tile = _moved(rng, pixels, outlines.reshape(-1, 2))
            for spoil in spoilers:
                if rng.random() < 0.45 or spoil is _relit:
                    image = spoil(rng, image.astype(np.float32), tile)
            target = out / f"{photo.stem}-{copy:03}.jpg"
            quality = [
                cv2.IMWRITE_JPEG_QUALITY,
                _SENT_QUALITY if as_sent else int(rng.integers(35, 93)),
            ]
            cv2.imwrite(str(target), image.clip(0, 255).astype(np.uint8)[..., ::-1], quality)
            shutil.copyfile(truth, target.with_suffix(".txt"))


if __name__ == "__main__":
    typer.run(main)
