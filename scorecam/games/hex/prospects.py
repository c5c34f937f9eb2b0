"""The ways in which a board's doubts could turn out."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cached_property

from scorecam.games.hex.board import Board, Cell
from scorecam.games.hex.lines import Face, Faces, blend
from scorecam.games.hex.tiles import Tile

_MOST_OUTCOMES = 200
"""Up to this many are scored one by one. Beyond it, a range is a safe bound."""

_MOST_ALIKE = 16
"""No more tiles of a set than this share a number."""


@dataclass(frozen=True)
class Prospects:
    """A board, and the `supply` of tiles that could be on it.

    `face` says what a tile in a cell counts as, at best or at worst.
    A `final` board has been ruled on, so other players meet it as it was read.
    """

    board: Board
    supply: Set[Tile]
    face: Callable[[Cell, Tile, bool], Face]
    final: bool = False

    @cached_property
    def rivals(self) -> dict[Cell, list[tuple[Tile, float]]]:
        """For each doubtful cell, the tiles it may hold besides the one read."""
        unplaced = sorted(self.supply - self.board.sure_tiles())
        found = {}
        for cell, reading in self.board.readings.items():
            if reading.doubtful:
                others = [tile for tile in unplaced if tile != reading.piece]
                share = 1 / max(len(others) + len(reading.named), 1)
                found[cell] = list(reading.rivals) or [(tile, share) for tile in others]
        return found

    @cached_property
    def _open(self) -> dict[Cell, list[Tile]]:
        return {
            cell: [tile for tile in (self.board.readings[cell].piece, *dict(rivals)) if tile]
            for cell, rivals in self.rivals.items()
        }

    @cached_property
    def as_read(self) -> Faces:
        """An unreadable cell counts as what all the tiles it may hold have in common."""
        likeliest = {cell: [r.piece] for cell, r in self.board.readings.items() if r.piece}
        return self._with(self._open | likeliest, hopeful=False)

    def supposing(self, cell: Cell, tile: Tile) -> Faces:
        """The faces with `tile` in `cell`. Other doubtful cells then cannot hold that tile."""
        changes = {cell: [tile]}
        for other, options in self._open.items():
            if other == cell or not (rest := [option for option in options if option != tile]):
                continue
            piece = self.board.readings[other].piece
            if piece == tile:
                changes[other] = rest[:1]
            elif piece is None and len(rest) <= _MOST_ALIKE:
                changes[other] = rest
        return {**self.as_read, **{c: self._blend(c, t, hopeful=False) for c, t in changes.items()}}

    def bound(self, *, hopeful: bool) -> Faces:
        """Faces whose score is an upper bound on all outcomes if `hopeful`, else a lower one."""
        return self.as_read if self.final else self._with(self._open, hopeful=hopeful)

    def outcomes(self, *, hopeful: bool) -> Iterator[Faces]:
        """Every outcome in which no two doubts take one tile, or else the bound."""
        choices = []
        if math.prod(map(len, self._open.values())) <= _MOST_OUTCOMES:
            choices = [c for c in itertools.product(*self._open.values()) if len(set(c)) == len(c)]
        for choice in choices:
            picked = {cell: [tile] for cell, tile in zip(self._open, choice, strict=True)}
            yield self._with(picked, hopeful=hopeful)
        if not choices:
            yield self.bound(hopeful=hopeful)

    def _with(self, options: Mapping[Cell, list[Tile]], *, hopeful: bool) -> Faces:
        return {
            cell: self._blend(cell, options.get(cell, reading.named), hopeful=hopeful)
            for cell, reading in self.board.readings.items()
        }

    def _blend(self, cell: Cell, tiles: list[Tile], *, hopeful: bool) -> Face:
        return blend([self.face(cell, tile, hopeful) for tile in tiles], hopeful=hopeful)
