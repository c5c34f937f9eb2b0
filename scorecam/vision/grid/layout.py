"""Joins pieces into a grid, neighbour by neighbour, so that rows may drift and bend."""

import heapq
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorecam.core.squaregrid import Place
from scorecam.vision.geometry import Floats, pose

_NEAREST, _FURTHEST = 0.75, 1.62
"""From a piece's centre to its neighbour's, in piece widths."""
_DRIFT = 0.42
"""How far a neighbour may lie to one side, in piece widths."""
_ASKEW = np.radians(27)
_USUAL_PITCH = 1.08


@dataclass(frozen=True)
class Grid:
    """`members` indexes the pieces by place, and `frames` all have the same orientation.

    `pitch` is the distance between neighbours, in piece widths. `inconsistent` pieces have
    neighbours that disagree on their place.
    """

    members: dict[Place, int]
    frames: dict[Place, Floats]
    pitch: float
    inconsistent: set[int]

    def rim(self) -> list[Place]:
        """The empty places that touch it."""
        return sorted(self._rim)

    def expected(self, place: Place) -> Floats:
        """The frame of a piece that would lie in a place beside the grid."""
        return self._rim[place]

    @cached_property
    def _rim(self) -> dict[Place, Floats]:
        guesses = defaultdict(list)
        for place, frame in self.frames.items():
            for at in place.neighbours():
                if at not in self.frames:
                    x, y = at.minus(place)
                    guesses[at].append(frame @ pose(self.pitch * x, self.pitch * y))
        return {at: np.asarray(sum(frames) / len(frames)) for at, frames in guesses.items()}


def offsets(frames: Floats) -> Floats:
    """`[i, j]` is piece j's centre in piece i's frame, as the complex number x + iy."""
    apart = frames[None, :, :2, 2] - frames[:, None, :2, 2]
    seen = np.einsum("iab,ijb->ija", np.linalg.inv(frames[:, :2, :2]), apart)
    return np.asarray(seen[..., 0] + 1j * seen[..., 1])


def grids(frames: Floats) -> list[Grid]:
    """The groups of pieces that lie side by side, the largest first."""
    seen = offsets(frames)
    sides = np.round(np.angle(seen) / (np.pi / 2)).astype(int) % 4
    ahead = seen * (-1j) ** sides
    mutual = (ahead + ahead.T) / 2
    linked = (
        (mutual.real > _NEAREST)
        & (mutual.real < _FURTHEST)
        & (np.abs(mutual.imag) < _DRIFT)
        & (np.abs(np.angle(ahead * ahead.T.conj())) < _ASKEW)
        & (np.abs(ahead) < 1.4 * np.abs(ahead.T))
        & (np.abs(ahead.T) < 1.4 * np.abs(ahead))
    )
    pitch = float(np.median(mutual.real[linked])) if linked.any() else _USUAL_PITCH
    costs = np.where(linked & (mutual.real < 1.4 * pitch), np.abs(mutual - pitch), np.inf)
    found: list[Grid] = []
    for seed in range(len(frames)):
        if not any(seed in grid.members.values() or seed in grid.inconsistent for grid in found):
            places, turns, inconsistent = _spread(seed, costs, sides)
            found.append(_as_in_the_photo(frames, places, turns, pitch, inconsistent))
    return sorted(found, key=lambda grid: -len(grid.members))


def _spread(
    seed: int, costs: Floats, sides: Floats
) -> tuple[dict[int, Place], dict[int, int], set[int]]:
    """Each piece's place and quarter turns relative to the seed, following the best links first."""
    places: dict[int, Place] = {}
    turns: dict[int, int] = {}
    inconsistent: set[int] = set()
    queue = [(0.0, seed, Place(0, 0), 0)]
    while queue:
        _, piece, place, turn = heapq.heappop(queue)
        if piece in places or place in places.values():
            inconsistent |= set() if places.get(piece) == place else {piece}
            continue
        places[piece], turns[piece] = place, turn
        for other in np.flatnonzero(costs[piece] < np.inf).tolist():
            heading = int(turn + sides[piece, other])
            onward = place.plus(Place(1, 0).turned(heading))
            heapq.heappush(
                queue, (costs[piece, other], other, onward, heading + 2 - sides[other, piece])
            )
    return places, turns, inconsistent


def _as_in_the_photo(
    frames: Floats,
    places: dict[int, Place],
    turns: dict[int, int],
    pitch: float,
    inconsistent: set[int],
) -> Grid:
    """Turned so that its rows run as nearly from left to right as they can."""
    level = {piece: frames[piece] @ pose(degrees=-90 * turn) for piece, turn in turns.items()}
    (a, b), (c, d) = np.sum([frame[:2, :2] for frame in level.values()], axis=0)
    quarters = round(np.arctan2(c - b, a + d) / (np.pi / 2))
    turned = {piece: place.turned(quarters) for piece, place in places.items()}
    return Grid(
        members={place: piece for piece, place in turned.items()},
        frames={turned[piece]: f @ pose(degrees=-90 * quarters) for piece, f in level.items()},
        pitch=pitch,
        inconsistent=inconsistent,
    )
