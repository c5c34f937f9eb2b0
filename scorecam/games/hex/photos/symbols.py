"""Reads the tiles' suns and moons, which are often too small to be sure of one by one."""

from collections.abc import Sequence

import numpy as np

from scorecam.games.hex.tiles import SYMBOLS, Symbol
from scorecam.vision.geometry import Floats
from scorecam.vision.hex.reader import Prediction
from scorecam.vision.probability import softmax

_SURE = 0.98
_FEWEST_OF_EACH = 4
"""About half of a set's tiles have each. An unfamiliar moon may pass for a sun, but then all do."""
_UNMARKED = np.log(0.2)
_LIKE_THE_USUAL = np.log(300)
"""How much better than by chance the symbols must fit the usual set, to be taken for it."""
_DEFIANT = 0.999
"""A symbol this clear is reported even where all the others speak for the usual set."""


def read(
    tiles: Sequence[Prediction], evidence: Floats, usual: Sequence[Symbol]
) -> list[Symbol | None]:
    """A symbol for each tile, or None.

    `evidence` is `(tiles, size of the set)`: the log probability of each being each tile of the
    set. `usual` gives the symbol that each tile of the set has in the commonest editions.
    """
    odds = softmax(np.array([tile.symbol[1:] for tile in tiles]))
    leaning = [SYMBOLS[n] for n in odds.argmax(1)]
    sun = np.exp(evidence) @ np.array([symbol == "sun" for symbol in usual])
    fits = (odds[:, 0] * sun + odds[:, 1] * (1 - sun)).clip(1 - _DEFIANT, None)
    if np.log(2 * fits).sum() > _LIKE_THE_USUAL:
        sure = ((fits > 0.5) & (evidence.max(1) > np.log(_SURE))) | (odds.max(1) > _DEFIANT)
    else:
        sure = odds.max(1) > _SURE
        told = [symbol for symbol, is_sure in zip(leaning, sure, strict=True) if is_sure]
        # Either every tile of an edition has a symbol, or none has.
        marked = np.median([tile.symbol[0] for tile in tiles]) < _UNMARKED
        sure &= marked and min(map(told.count, SYMBOLS)) >= _FEWEST_OF_EACH
    return [symbol if is_sure else None for symbol, is_sure in zip(leaning, sure, strict=True)]
