"""Fits honeycombs to the finder's peaks. No edge or colour of a board is looked for."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from scorecam.core.hexgrid import STEPS, Hex
from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, jacobian, origin, pose, project
from scorecam.vision.hex.finder import TilePeaks

FEWEST_CELLS = 5

_SLACK = 0.25
"""How far a tile may lie from its place, in tile heights."""
_SIZE_SLACK = 1.45
_POINTS_FOR_PERSPECTIVE = 9
_STRONGEST_PERSPECTIVE = 0.16
"""The most relative change of depth per tile. A fit with more has gone wrong."""

_TO_PLANE = np.array([Hex(1, 0).centre, Hex(0, 1).centre])
_TO_AXIAL = np.linalg.inv(_TO_PLANE)

_SHEAR = np.array([[1, 0, 0], [2 / math.sqrt(3), 1, 0], [0, 0, 1]])
_SHEARS = [pose(degrees=turn) @ _SHEAR @ pose(degrees=-turn) for turn in (0, 60, 120)]
"""Under a steep tilt, a honeycomb can also be grown along a wrong diagonal. These undo that."""


@dataclass(frozen=True)
class Lattice:
    """`frame` maps the plane of `Hex.centre` to the photo. `members` index into `peaks`."""

    frame: Floats
    members: Mapping[Hex, int]
    peaks: TilePeaks

    def tiles(self) -> list[Hex]:
        """The members that look like tiles, the clearest first."""
        held = [place for place, peak in self.members.items() if not self.peaks.empty[peak]]
        return sorted(held, key=self.members.__getitem__)

    def expected(self, place: Hex) -> Floats:
        """The frame of a tile that lies exactly in its place."""
        return np.asarray(self.frame @ pose(*place.centre))

    def cell(self, place: Hex) -> Floats:
        """The frame of a tile, centred on its own peak if it has one."""
        frame = self.expected(place)
        if place not in self.members:
            return frame
        return np.asarray(pose(*(self.peaks.centres[self.members[place]] - origin(frame))) @ frame)

    def moved(self, change: Floats) -> "Lattice":
        """The same honeycomb with its plane turned, mirrored or shifted by `change`."""
        centres = project(np.linalg.inv(change), [place.centre for place in self.members])
        members = dict(zip(_nearest(centres)[0], self.members.values(), strict=True))
        return Lattice(self.frame @ change, members, self.peaks)

    def only(self, places: Iterable[Hex]) -> "Lattice":
        """Fitted again, without the tiles that merely lie beside these places."""
        members = {place: self.members[place] for place in places if place in self.members}
        frame = _fit(members, self.peaks) if len(members) >= FEWEST_CELLS else None
        return Lattice(self.frame if frame is None else frame, members, self.peaks)


def largest(peaks: TilePeaks, free: Floats) -> Lattice | None:
    """The largest honeycomb among the peaks that are marked `free`."""
    best: Lattice | None = None
    grown = np.zeros(len(free), int)
    # Large tiles are near the camera, where perspective distorts their neighbourhood least.
    for seed in np.argsort(-peaks.sizes * peaks.strengths):
        if not free[seed] or grown[seed] >= 2 or not (start := _triangle(peaks, free, seed)):
            continue
        if lattice := _grow(peaks, free, start):
            if len(lattice.members) >= FEWEST_CELLS:
                lattice = _straightened(lattice, free)
            grown[list(lattice.members.values())] += 2 if _is_whole(lattice) else 1
            if len(lattice.members) >= FEWEST_CELLS and (not best or _mass(lattice) > _mass(best)):
                best = lattice
    return best


def _is_whole(lattice: Lattice) -> bool:
    """Whether it is a full hexagon, so that growing it from another seed cannot improve it."""
    hexagons = {3 * r * (r + 1) + 1: 3 * r * (3 * r + 1) for r in (1, 2, 3)}
    return hexagons.get(len(lattice.members)) == _contacts(lattice)


def _straightened(lattice: Lattice, free: Floats) -> Lattice:
    if _is_whole(lattice):
        return lattice
    straight = max([lattice, *map(lattice.moved, _SHEARS)], key=_contacts)
    if straight is lattice:
        return lattice
    return _grow(lattice.peaks, free, dict(straight.members)) or lattice


def _contacts(lattice: Lattice) -> int:
    """How many pairs of members touch."""
    held = lattice.members
    return sum((q + dq, r + dr) in held for q, r in held for dq, dr in STEPS.values())


def _mass(lattice: Lattice) -> float:
    """A lattice's score. Clear peaks that touch count for more than faint or scattered ones."""
    strength = lattice.peaks.strengths[list(lattice.members.values())].sum()
    return float(strength + 0.2 * _contacts(lattice))


def _triangle(peaks: TilePeaks, free: Floats, seed: int) -> dict[Hex, int] | None:
    """The seed, and two peaks that touch it and each other."""
    steps = (peaks.centres - peaks.centres[seed]) / peaks.sizes[seed]
    lengths = np.hypot(*steps.T)
    alike = _alike(peaks.sizes, peaks.sizes[seed])
    near = np.flatnonzero(free & alike & (lengths > 0.55) & (lengths < 1.5))
    if len(near) < 2:
        return None
    first, second = steps[near, None], steps[None, near]
    area = first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]
    perimeter = lengths[near, None] + lengths[near] + np.linalg.norm(first - second, axis=2)
    trust = np.add.outer(peaks.strengths[near], peaks.strengths[near])
    cost = np.where((area > 0.6) & (area < 1.35) & (perimeter < 4), perimeter - trust / 2, np.inf)
    a, b = divmod(int(cost.argmin()), len(near))
    if cost[a, b] == np.inf:
        return None
    return {Hex(0, 0): seed, Hex(1, 0): near[a], Hex(0, 1): near[b]}


def _grow(peaks: TilePeaks, free: Floats, members: dict[Hex, int]) -> Lattice | None:
    """Adds ring after ring, fitting again each time, and at last steps over missing tiles."""
    candidates, reach = np.flatnonzero(free), 1.1
    for _ in range(16):
        if (frame := _fit(members, peaks)) is None:
            return None
        held = np.array([place.centre for place in members])
        with np.errstate(all="ignore"):  # far peaks may lie on the horizon
            plane = np.nan_to_num(project(np.linalg.inv(frame), peaks.centres[candidates]))
        distance = np.linalg.norm(plane.clip(-99, 99)[:, None] - held, axis=2).min(1)
        close = distance < reach + _SLACK
        places, errors = _nearest(plane[close])
        depth = np.abs(plane[close] @ frame[2, :2] + frame[2, 2])
        sizes = np.sqrt(abs(np.linalg.det(frame)) / depth**3)
        fits = (errors < _SLACK) & _alike(peaks.sizes[candidates[close]], sizes)
        found = {places[n]: int(candidates[close][n]) for n in np.flatnonzero(fits)[::-1]}
        if len(found) <= len(members):
            if reach > 2 or len(members) < FEWEST_CELLS:
                break
            reach = 2.1
        else:
            members = found
    return None if frame is None else Lattice(frame, members, peaks)


def _alike(sizes: Floats, others: Floats) -> Floats:
    return np.asarray(np.abs(np.log(sizes / others)) < np.log(_SIZE_SLACK))


def _nearest(plane: Floats) -> tuple[list[Hex], Floats]:
    """The cells at these points, and how far off each point is."""
    axial = (plane @ _TO_AXIAL).round()
    errors = np.hypot(*(axial @ _TO_PLANE - plane).T)
    return [Hex(q, r) for q, r in axial.astype(int).tolist()], errors


def _fit(members: Mapping[Hex, int], peaks: TilePeaks) -> Floats | None:
    """A homography where the points support one, an affine map otherwise, None for a line."""
    plane = np.array([place.centre for place in members])
    seen = peaks.centres[list(members.values())]
    breadth = np.linalg.svd(plane - plane.mean(0), compute_uv=False)[-1] / np.sqrt(len(plane))
    if breadth < 0.2:
        return None
    if len(plane) >= _POINTS_FOR_PERSPECTIVE and breadth > 0.55:
        frame = imaging.homography(plane, seen)
        if frame is not None and _plausible(frame @ pose(*plane.mean(0))):
            return frame
    affine = np.linalg.lstsq(np.column_stack([plane, np.ones(len(plane))]), seen, rcond=None)[0]
    frame = np.vstack([affine.T, (0, 0, 1)])
    return frame if _plausible(frame) else None


def _plausible(frame: Floats) -> bool:
    slope, depth = np.hypot(*frame[2, :2]), abs(frame[2, 2])
    if not np.isfinite(frame).all() or slope >= _STRONGEST_PERSPECTIVE * depth:
        return False
    longest, shortest = np.linalg.svd(jacobian(frame), compute_uv=False)
    return bool(shortest > 0.3 * longest)
