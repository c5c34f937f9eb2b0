"""What the Limit adds to lines: bonus tiles, the ray, and the Scrapyard."""

import itertools
from collections.abc import Iterator, Sequence

from scorecam.games.hex.board import Cell, Part, names
from scorecam.games.hex.lines import Faces, Run, is_ray, line_items, runs, span
from scorecam.games.hex.tiles import SYMBOLS, Symbol
from scorecam.games.options import Options, Rule
from scorecam.games.take_it_to_the_limit.tiles import GOLD, NEXUS, ORCHID, SCRAPYARD, SILVER
from scorecam.games.words import listed
from scorecam.results import Item

RAY = Rule("ray", ("run", "row"))
RAYS = Rule("rays", ("one", "each"))
SCRAPYARD_COUNT = Rule("scrapyard", ("best", "sum", "none"))
SCRAPYARD_PASS = Rule("scrapyard-pass", ("61", "60"))
ORCHID_RAY = Rule("orchid-ray")

RAY_POINTS_A_TILE = 10
SCRAPYARD_PENALTY = 60

_METALS = {GOLD: "gold", SILVER: "silver"}


def breakdown(faces: Faces, options: Options) -> list[Item]:
    items = []
    for part in (NEXUS, ORCHID):
        if board := _on(part, faces):
            lines = runs(board)
            items += [*line_items(lines), *_bonuses(board, lines)]
            if part is NEXUS or options.on(ORCHID_RAY):
                items += _rays(board, lines, options)
    if (yard := _on(SCRAPYARD, faces)) and options.value(SCRAPYARD_COUNT) != "none":
        items.append(_scrapyard(yard, options))
    return items


def _on(part: Part, faces: Faces) -> Faces:
    return {cell: face for cell, face in faces.items() if cell.part == part.name}


def _bonuses(faces: Faces, lines: Sequence[Run]) -> Iterator[Item]:
    """Half with two scoring lines through the tile, and all with three."""
    for cell, face in faces.items():
        through = [run for run in lines if face.bonus and run.number and cell in run.cells]
        if len(through) >= 2:
            share, points = ("full", face.bonus) if len(through) == 3 else ("half", face.bonus // 2)
            crossing = listed(span(run.cells) for run in through)
            label = f"{cell.name}: {share} {_METALS[face.bonus]} {face.bonus}, on {crossing}"
            yield Item("bonus", label, points, (cell.name,))


def _stretches(faces: Faces, line: Run, symbol: Symbol, options: Options) -> list[tuple[Cell, ...]]:
    if options.value(RAY) == "row":
        return [line.cells] if is_ray(faces, line.cells, symbol) else []
    split = itertools.groupby(line.cells, lambda cell: symbol in faces[cell].symbols)
    return [tuple(cells) for shows_it, cells in split if shows_it]


def _rays(faces: Faces, lines: Sequence[Run], options: Options) -> list[Item]:
    best = []
    for symbol in SYMBOLS:
        rays = (ray for line in lines for ray in _stretches(faces, line, symbol, options))
        if cells := max(rays, key=len, default=()):
            label = f"{span(cells)}: ray of {len(cells)} {symbol}s x {RAY_POINTS_A_TILE}"
            best.append(Item("ray", label, len(cells) * RAY_POINTS_A_TILE, names(cells)))
    return best if options.value(RAYS) == "each" else _highest(best, 1)


def _highest(items: Sequence[Item], count: int) -> list[Item]:
    return sorted(items, key=lambda item: -item.points)[:count]


def _points(items: Sequence[Item]) -> int:
    return sum(item.points for item in items)


def _scrapyard(faces: Faces, options: Options) -> Item:
    """Its points are never added; too few of them cost the penalty."""
    lines = runs(faces)
    best_lines = _highest(line_items(lines), 3)
    silver, gold = (
        list(_bonuses({c: f for c, f in faces.items() if f.bonus == metal}, lines))
        for metal in (SILVER, GOLD)
    )
    if options.value(SCRAPYARD_COUNT) == "sum":
        counted = (
            best_lines + _highest(silver, 1) + _highest(gold, 1) + _rays(faces, lines, options)
        )
    else:
        counted = max(best_lines, _highest(silver, 2), _highest(gold, 1), key=_points)
    threshold = int(options.value(SCRAPYARD_PASS))
    passed = _points(counted) >= threshold
    label = f"Scrapyard: {_points(counted)} {'reaches' if passed else 'misses'} {threshold}"
    if counted:
        label += f" ({'; '.join(f'{item.label} = {item.points}' for item in counted)})"
    return Item("scrapyard", label, 0 if passed else -SCRAPYARD_PENALTY, names(faces))
