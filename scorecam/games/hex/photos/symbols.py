"""Reads the tiles' suns and moons, which are often too small to be sure of one by one."""

from collections.abc import Sequence

import numpy as np

from scorecam.games.hex.tiles import SYMBOLS, Symbol
from scorecam.vision.geometry import Floats
from scorecam.vision.hex.reader import TilePrediction
from scorecam.vision.probability import softmax

_SURE = 0.98
_FEWEST_OF_EACH = 4
"""Both symbols must be seen this often. In an unfamiliar edition, all moons may read as suns."""
_UNMARKED = np.log(0.2)
_LIKE_THE_USUAL = np.log(300)
"""The log likelihood ratio, against chance, above which the set is taken for the usual one."""
_OVERRIDING = 0.999
"""A symbol with this probability is reported even if it contradicts the usual set."""


def read(
    tiles: Sequence[TilePrediction], evidence: Floats, usual: Sequence[Symbol]
) -> list[Symbol | None]:
    """A symbol for each tile, or None.

    `evidence` is `(tiles, size of the set)`: the log probability of each being each tile of the
    set. `usual` gives the symbol that each tile of the set has in the commonest editions.
    """
    probabilities = softmax(np.array([tile.symbol[1:] for tile in tiles]))
    likelier = [SYMBOLS[n] for n in probabilities.argmax(1)]
    sun = np.exp(evidence) @ np.array([symbol == "sun" for symbol in usual])
    fits = (probabilities[:, 0] * sun + probabilities[:, 1] * (1 - sun)).clip(1 - _OVERRIDING, None)
    if np.log(2 * fits).sum() > _LIKE_THE_USUAL:
        sure = ((fits > 0.5) & (evidence.max(1) > np.log(_SURE))) | (
            probabilities.max(1) > _OVERRIDING
        )
    else:
        sure = probabilities.max(1) > _SURE
        told = [symbol for symbol, is_sure in zip(likelier, sure, strict=True) if is_sure]
        # Either every tile of an edition has a symbol, or none has.
        marked = np.median([tile.symbol[0] for tile in tiles]) < _UNMARKED
        sure &= marked and min(map(told.count, SYMBOLS)) >= _FEWEST_OF_EACH
    return [symbol if is_sure else None for symbol, is_sure in zip(likelier, sure, strict=True)]
