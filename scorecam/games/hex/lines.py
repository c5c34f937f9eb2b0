"""Scoring lines: the rule that both hex games are built on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from scorecam.core import hexgrid
from scorecam.core.hexgrid import Direction
from scorecam.core.results import Item, Miss
from scorecam.core.words import say
from scorecam.games.hex.board import Cell, names
from scorecam.games.hex.tiles import Symbol


class Face(NamedTuple):
    """What a cell counts as.

    A known tile has one number in each direction. An empty cell has none, and a doubtful one
    at its best has several, so the same rules give both a total and its bounds.
    """

    numbers: tuple[frozenset[int], ...] = (frozenset(),) * 3
    symbols: frozenset[Symbol] = frozenset()
    bonus: int = 0


Faces: TypeAlias = Mapping[Cell, Face]


class NumberedLine(NamedTuple):
    """An edge-to-edge line, and the number that all its tiles share, or 0."""

    direction: Direction
    cells: tuple[Cell, ...]
    number: int

    @property
    def points(self) -> int:
        return len(self.cells) * self.number


def blend(faces: Sequence[Face], *, hopeful: bool) -> Face:
    """The best or the worst of several faces at once."""
    if len(faces) < 2:
        return faces[0] if faces else Face()
    combine = frozenset.union if hopeful else frozenset.intersection
    return Face(
        tuple(combine(*(face.numbers[d] for face in faces)) for d in Direction),
        combine(*(face.symbols for face in faces)),
        (max if hopeful else min)(face.bonus for face in faces),
    )


def span(cells: Sequence[Cell]) -> str:
    return f"{cells[0].name}-{cells[-1].name}"


def runs(faces: Faces) -> list[NumberedLine]:
    """Every line of one board."""
    by_place = {cell.place: cell for cell in faces}
    found = []
    for direction, places in hexgrid.lines(frozenset(by_place)):
        cells = tuple(by_place[place] for place in places)
        shared = frozenset.intersection(*(faces[cell].numbers[direction] for cell in cells))
        found.append(NumberedLine(direction, cells, max(shared, default=0)))
    return found


def line_items(lines: Iterable[NumberedLine]) -> list[Item]:
    return [_line_item(run) for run in lines if run.number]


def _line_item(run: NumberedLine) -> Item:
    label = say(
        "{line}: {count} x {number}", line=span(run.cells), count=len(run.cells), number=run.number
    )
    return Item("line", label, run.points, names(run.cells), run.number)


def is_ray(faces: Faces, cells: Iterable[Cell], symbol: Symbol) -> bool:
    return all(symbol in faces[cell].symbols for cell in cells)


def near_misses(faces: Faces) -> Iterator[Miss]:
    """The lines of one board that a single tile breaks."""
    for direction, cells, _ in runs(faces):
        shown = {cell: max(faces[cell].numbers[direction], default=0) for cell in cells}
        number, count = Counter(shown.values()).most_common(1)[0]
        if count == len(cells) - 1 > 1 and all(shown.values()):
            odd = next(cell for cell in cells if shown[cell] != number)
            label = say(
                "{line}: {count} x {number}, but {odd} has {shown}",
                line=span(cells),
                count=len(cells),
                number=number,
                odd=odd.name,
                shown=shown[odd],
            )
            yield Miss(label, len(cells) * number, names(cells), odd.name, number)
