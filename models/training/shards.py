"""Rendered examples on disk, as rows of structured arrays."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from joblib import Parallel, delayed

from models.training import provenance
from scorecam.vision.geometry import Floats

IGNORED = -1
"""A label that no loss counts."""

_SCENES_PER_SHARD = 250


class Shards:
    """The `rows` of many seeded scenes, memory-mapped.

    Shards that `folder` holds are used again if the same renderer made them. Their key covers its
    source, and one scene as it comes out now, which shows changes in scorecam's own code.
    """

    def __init__(self, folder: Path, rows: Callable[[str], Floats], seed: str, scenes: int) -> None:
        folder /= provenance.digest([provenance.source_hash(rows), rows(seed).tobytes()])
        folder.mkdir(parents=True, exist_ok=True)
        paths = [folder / f"{seed}-{n}.npy" for n in range(max(1, scenes // _SCENES_PER_SHARD))]
        Parallel(n_jobs=-1)(delayed(_write)(path, rows) for path in paths if not path.exists())
        self._shards = [np.load(path, mmap_mode="r") for path in paths]
        self._starts = np.cumsum([0, *map(len, self._shards)])
        provenance.data_used.append(provenance.digest(path.read_bytes() for path in paths))

    def __len__(self) -> int:
        return int(self._starts[-1])

    def rows(self, numbers: Floats) -> Floats:
        rows = np.empty(len(numbers), self._shards[0].dtype)
        for n, shard in enumerate(np.searchsorted(self._starts, numbers, "right") - 1):
            rows[n] = self._shards[shard][numbers[n] - self._starts[shard]]
        return rows

    def draw(self, rng: np.random.Generator, count: int) -> Floats:
        chosen = [self._shards[n] for n in rng.integers(len(self._shards), size=count)]
        rows = np.empty(count, chosen[0].dtype)
        for n, shard in enumerate(chosen):
            rows[n] = shard[rng.integers(len(shard))]
        return rows


def _write(path: Path, rows: Callable[[str], Floats]) -> None:
    cv2.setNumThreads(1)
    shard = np.concatenate([rows(f"{path.stem}-{n}") for n in range(_SCENES_PER_SHARD)])
    np.save(path.with_suffix(".part.npy"), shard)
    path.with_suffix(".part.npy").rename(path)
