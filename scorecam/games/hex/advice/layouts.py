"""Rearranges a finished board's tiles, and reports the best layout."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from scorecam.core import hexgrid, textform
from scorecam.core.hexgrid import Direction
from scorecam.core.options import Options
from scorecam.core.reading import Reading
from scorecam.core.results import Best, Item
from scorecam.core.words import listed, say
from scorecam.games.hex.advice.fitting import Goal, Matching, bits
from scorecam.games.hex.board import Board, Cell
from scorecam.games.hex.game import HexGame
from scorecam.games.hex.lines import Faces
from scorecam.games.hex.tiles import Symbol, Tile

Layout: TypeAlias = Sequence[Tile]
"""A tile for each cell."""


def supposed(
    game: HexGame, board: Board, likely: Iterable[Tile] = (), barred: Tile | None = None
) -> tuple[Board, list[str]]:
    """The board with a guess in each doubtful cell, and a note on guesses that differ from the
    reading.

    A cell that could hold any tile gets a `likely` one. No cell gets the `barred` tile.
    """
    readings, taken, guesses = dict(board.readings), {barred, *board.sure_tiles()}, []
    spare = [*likely, *game.tiles.all]
    for cell, reading in sorted(readings.items(), key=lambda pair: not pair[1].named):
        if reading.doubtful:
            tile = next(tile for tile in (*reading.named, *spare) if tile not in taken)
            taken.add(tile)
            readings[cell] = Reading(tile)
            if tile != reading.piece:
                guesses.append(say("{card} in {cell}", card=game.tiles.spell(tile), cell=cell.name))
    notes: list[str] = [say("this supposes {pieces}", pieces=listed(guesses))] if guesses else []
    return replace(board, readings=readings), notes


@dataclass(frozen=True)
class Stock:
    """The cells and tiles of a `board` that has a sure tile in each. Goals index both."""

    game: HexGame
    board: Board
    options: Options
    rivals: Sequence[Faces] = ()

    @cached_property
    def cells(self) -> list[Cell]:
        return list(self.board.readings)

    @cached_property
    def as_played(self) -> Layout:
        return [reading.piece for reading in self.board.readings.values() if reading.piece]

    @cached_property
    def tiles(self) -> list[Tile]:
        """In an order that is the same for all boards of a round."""
        return sorted(self.as_played)

    @cached_property
    def legend(self) -> dict[Tile, Symbol]:
        shown = {self.as_played[self.cells.index(c)]: s for c, s in self.board.symbols.items()}
        return {**self.board.legend, **shown}

    def lines(self, part: str) -> list[tuple[Direction, tuple[int, ...]]]:
        """Of one board, the longest first."""
        index = {cell.place: n for n, cell in enumerate(self.cells) if cell.part == part}
        found = sorted(hexgrid.lines(frozenset(index)), key=lambda line: -len(line.cells))
        return [(direction, tuple(index[at] for at in places)) for direction, places in found]

    def stripes(self, direction: Direction, cells: tuple[int, ...]) -> tuple[Goal, ...]:
        """A goal for each number that this line could have."""
        return tuple(
            Goal(cells, bits(tile[direction] == number for tile in self.tiles), number * len(cells))
            for number in self.game.tiles.numbers[direction]
        )

    def layout(self, fit: Matching) -> Layout:
        return [self.tiles[n] for n in fit.held]

    def laid(self, layout: Layout) -> Board:
        pairs, legend = list(zip(self.cells, layout, strict=True)), self.legend
        symbols = {cell: legend[tile] for cell, tile in pairs if tile in legend}
        return Board({cell: Reading(tile) for cell, tile in pairs}, symbols)

    def items(self, layout: Layout) -> list[Item]:
        pairs, known = zip(self.cells, layout, strict=True), Board({}, legend=self.legend)
        faces = {cell: self.game.face(known, cell, tile, False) for cell, tile in pairs}
        return self.game.items(faces, self.rivals, self.options)

    def total(self, layout: Layout) -> int:
        return sum(item.points for item in self.items(layout))


def best(stock: Stock, layout: Layout, bound: int) -> Best:
    """No layout scores more than `bound`."""
    game, board, total = stock.game, stock.laid(layout), stock.total(layout)
    label = (
        say("The best board from these tiles")
        if total >= bound
        else say("The best board found; none can beat {bound}", bound=bound)
    )
    return Best(
        label=label,
        total=total,
        state=textform.compose(game.name, None, game.write(board), None),
        items=tuple(stock.items(layout)),
        pieces=tuple(game.pieces(board)),
        proved=total >= bound,
        bound=bound,
    )


def swapped(layout: Layout) -> Iterator[tuple[tuple[int, int], Layout]]:
    """Each pair of cells, with the layout in which their tiles have changed places."""
    for first, second in itertools.combinations(range(len(layout)), 2):
        other = list(layout)
        other[first], other[second] = layout[second], layout[first]
        yield (first, second), other
