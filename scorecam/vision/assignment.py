"""Which piece lies in which cell, given that a box has only so many of each."""

import math

import numpy as np

from scorecam.vision.geometry import Floats
from scorecam.vision.probability import softmax

DUPLICATE = math.log(1e-5)
"""The log prior of one copy too many. Sets do get mixed up, so it is not impossible."""

_BEAM = 200
_NEGLIGIBLE = 14
"""Assignments whose log probability is this far below the best one's are dropped."""


def posteriors(evidence: Floats, priors: Floats, stock: Floats | int = 1) -> Floats:
    """`(cells, pieces)` probabilities from log likelihoods of that shape.

    `priors` is each piece's log prior of being on this board at all, and `stock` says how many of
    it there are. A beam search finds the likely assignments. Within each, every cell is then
    re-estimated with the others fixed, so that an alternative which the beam dropped still gets its
    share.
    """

    def of_another(used: Floats) -> Floats:
        return np.where(used < stock, priors + np.log((stock - used).clip(1) / stock), DUPLICATE)

    cells, pieces = evidence.shape
    scores = np.zeros(1)
    chosen = np.zeros((1, cells), int)
    copies = np.zeros((1, pieces), int)
    for cell in np.argsort(-softmax(evidence).max(1)):
        extended = (scores[:, None] + evidence[cell] + of_another(copies)).ravel()
        best = np.flatnonzero(extended > extended.max() - _NEGLIGIBLE)
        if len(best) > _BEAM:
            best = best[np.argpartition(-extended[best], _BEAM)[:_BEAM]]
        parent, piece = np.divmod(best, pieces)
        scores, chosen, copies = extended[best], chosen[parent], copies[parent]
        chosen[:, cell] = piece
        copies[np.arange(len(best)), piece] += 1
    # With a cell freed, its piece has one copy fewer. That adds to the odds of that piece alone.
    likelihoods, odds = softmax(evidence), np.exp(of_another(copies))
    gain = np.exp(of_another(copies - 1)) - odds
    own = np.take_along_axis(gain, chosen, 1) * likelihoods[np.arange(cells), chosen]
    shares = softmax(scores)[:, None] / (odds @ likelihoods.T + own)
    found = likelihoods * (shares.T @ odds)
    np.add.at(found, (np.arange(cells), chosen), shares * own)
    return np.asarray(found)
