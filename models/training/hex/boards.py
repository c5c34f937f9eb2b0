"""What lies where: the boards of a scene and the tiles on them, before anything is drawn."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from models.training.render.chance import Dice
from scorecam.core.hexgrid import Hex, hexagon
from scorecam.vision.geometry import Floats, pose

EASY: list[tuple[int, ...]] = list(itertools.product((1, 5, 9), (2, 6, 7), (3, 4, 8)))
_LIMIT_NUMBERS = ((1, 4, 9, 12), (2, 6, 7, 11), (3, 5, 8, 10))
LIMIT = list(itertools.product(*_LIMIT_NUMBERS))

_TRIANGLE = [Hex(q, r) for q in range(7) for r in range(7 - q)]
_CORNERS = (Hex(0, 0), Hex(6, 0), Hex(0, 6))
_ORCHIDS = (Hex(3, 0), Hex(0, 3), Hex(3, 3))


@dataclass(frozen=True)
class Piece:
    numbers: tuple[int, ...]
    symbol: str | None = None
    bonus: int = 0
    turn: int = 0
    """Sixths of a full turn, clockwise."""
    face_down: bool = False
    covered: bool = False
    wiped: bool = False


@dataclass(frozen=True)
class Board:
    """`place` maps the board's cells to the table. None is an empty cell."""

    cells: dict[Hex, Piece | None]
    place: Floats = field(default_factory=pose)


@dataclass(frozen=True)
class Layout:
    """`strays` are spare tiles that lie on top of a board, with their places."""

    boards: list[Board]
    spares: list[Piece]
    limit: bool = False
    strays: tuple[tuple[Piece, Floats], ...] = ()

    def centres(self) -> Floats:
        """Of all cells, on the table."""
        return np.array(
            [(b.place @ (*cell.centre, 1))[:2] for b in self.boards for cell in b.cells]
        )


def _limit_piece(numbers: tuple[int, ...]) -> Piece:
    """Written apart from the package's own table, so that the exams check one against the other."""
    ranks = [known.index(n) for known, n in zip(_LIMIT_NUMBERS, numbers, strict=True)]
    bonus = 0 if max(ranks) > 1 else 80 if len(set(ranks)) == 1 else 40
    return Piece(numbers, "sm"[sum(ranks) % 2], bonus)


def _filled(cells: Sequence[Hex], bag: list[Piece]) -> dict[Hex, Piece | None]:
    return {cell: bag.pop() for cell in cells}


def _played_well(dice: Dice, cells: dict[Hex, Piece | None]) -> dict[Hex, Piece | None]:
    """Swaps tiles so that stripes run on across neighbours, as they do in a real game."""
    around = {cell: cell.neighbours() for cell in cells}

    def matches(cell: Hex) -> int:
        mine = cells[cell]
        others = zip((0, 1, 2, 0, 1, 2), map(cells.get, around[cell]), strict=True)
        return sum(bool(mine and p and p.numbers[d] == mine.numbers[d]) for d, p in others)

    places = [cell for cell, piece in cells.items() if piece]
    for _ in range(dice.choice([0, 2, 7]) * len(places)):
        a, b = dice.sample(places, 2)
        before = matches(a) + matches(b)
        cells[a], cells[b] = cells[b], cells[a]
        if matches(a) + matches(b) < before:
            cells[a], cells[b] = cells[b], cells[a]
    return cells


def take_it_easy(dice: Dice) -> Layout:
    bag = [Piece(numbers, dice.choice("sm")) for numbers in dice.sample(EASY, len(EASY))]
    return Layout([Board(_played_well(dice, _filled(hexagon(2), bag)))], bag)


def nexus(dice: Dice, *, scrapyard: bool = True) -> Layout:
    bag = [_limit_piece(numbers) for numbers in dice.sample(LIMIT, len(LIMIT))]
    boards = [Board(_played_well(dice, _filled(hexagon(3), bag)))]
    if scrapyard:
        beside = pose(degrees=dice.uniform(0, 360)) @ pose(dice.uniform(5.7, 7))
        boards.append(Board(_filled(hexagon(1), bag), beside @ pose(degrees=dice.uniform(0, 360))))
    return Layout(boards, bag, limit=True)


def orchid(dice: Dice) -> Layout:
    symbol, side = dice.choice("sm"), dice.choice([-1, 1])
    pieces = [_limit_piece(numbers) for numbers in dice.sample(LIMIT, len(LIMIT))]
    bag = [piece for piece in pieces if piece.symbol == symbol]
    cells = _filled([cell for cell in _TRIANGLE if cell not in _CORNERS], bag)
    cells |= dict.fromkeys(dice.sample(_ORCHIDS, dice.randint(0, 3)))
    centred = {Hex(side * (q - 2), side * (r - 2)): piece for (q, r), piece in cells.items()}
    return Layout([Board(_played_well(dice, centred))], bag, limit=True)


def reshuffled(dice: Dice, layout: Layout) -> Layout:
    """Another player's boards from the same calls."""
    bag = [piece for board in layout.boards for piece in board.cells.values() if piece]
    dice.shuffle(bag)
    boards = [
        Board(_played_well(dice, _filled(list(b.cells), bag)), b.place) for b in layout.boards
    ]
    return replace(layout, boards=boards)


def wiped(dice: Dice, layout: Layout, count: int) -> Layout:
    """With this many tiles of the main board lost in glare."""
    main, *others = layout.boards
    pieces = {place: piece for place, piece in main.cells.items() if piece}
    lost = {place: replace(pieces[place], wiped=True) for place in dice.sample(list(pieces), count)}
    return replace(layout, boards=[replace(main, cells=main.cells | lost), *others])


def with_a_stray(dice: Dice, layout: Layout) -> Layout:
    """A spare tile is dropped on the board, often nearly in line with the tile beneath it."""
    main = layout.boards[0]
    if not (filled := [cell for cell, piece in main.cells.items() if piece]):
        return layout
    *spares, stray = layout.spares
    heading, off = dice.uniform(0, 360), dice.uniform(0.12, 0.55)
    turn = dice.gauss(0, 6) if dice.chance(0.6) else dice.uniform(0, 360)
    shift = pose(degrees=heading) @ pose(off, 0, turn - heading)
    place = main.place @ pose(*dice.choice(filled).centre) @ shift
    return replace(layout, spares=spares, strays=(*layout.strays, (stray, place)))


def as_burley_marks_them(layout: Layout) -> Layout:
    """Written apart from the package's own table, so that the exams check one against the other."""

    def marked(piece: Piece) -> Piece:
        ranks = np.unravel_index(EASY.index(piece.numbers), (3, 3, 3))
        return replace(piece, symbol="ms"[int(sum(ranks)) % 2])

    (board,) = layout.boards
    cells = {cell: piece and marked(piece) for cell, piece in board.cells.items()}
    return Layout([Board(cells)], list(map(marked, layout.spares)))


def spoiled(dice: Dice, layout: Layout) -> Layout:
    """With some tiles missing, turned, face down, covered or lost in glare."""
    missing = dice.choice([0, 0, 0, 0, 0, 0, 0.05, 0.05, 0.15, dice.uniform(0.3, 1)])
    scrambled = dice.chance(0.05)  # any numeral anywhere, so that a foreign tile reads as foreign

    def spoil(piece: Piece | None) -> Piece | None:
        if piece is None or dice.chance(missing):
            return None
        return replace(
            piece,
            numbers=tuple(dice.choices(range(1, 13), k=3)) if scrambled else piece.numbers,
            turn=dice.randint(1, 5) if dice.chance(0.02) else 0,
            face_down=dice.chance(0.003),
            covered=dice.chance(0.012),
            wiped=dice.chance(0.008),
        )

    boards = [Board({c: spoil(p) for c, p in b.cells.items()}, b.place) for b in layout.boards]
    return replace(layout, boards=boards)
