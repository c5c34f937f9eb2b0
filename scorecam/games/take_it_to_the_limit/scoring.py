"""What the Limit adds to lines: bonus tiles, the ray, and the Scrapyard."""

import itertools
from collections.abc import Iterator, Sequence

from scorecam.games.hex.board import Cell, Part, names
from scorecam.games.hex.lines import Faces, Run, is_ray, line_items, runs, span
from scorecam.games.hex.tiles import SYMBOLS, Symbol
from scorecam.games.options import Options, Rule
from scorecam.games.take_it_to_the_limit.tiles import GOLD, NEXUS, ORCHID, SCRAPYARD, SILVER
from scorecam.games.words import counted, listed
from scorecam.results import Item

RAY = Rule("ray", ("run", "row"))
RAYS = Rule("rays", ("one", "each"))
SCRAPYARD_COUNT = Rule("scrapyard", ("best", "sum", "none"))
SCRAPYARD_PASS = Rule("scrapyard-pass", ("61", "60"))
ORCHID_RAY = Rule("orchid-ray")

RAY_POINTS_A_TILE = 10
SCRAPYARD_PENALTY = 60

_METALS = {GOLD: "gold", SILVER: "silver"}


def counts_scrapyard(options: Options) -> bool:
    return options.value(SCRAPYARD_COUNT) != "none"


def points(items: Sequence[Item]) -> int:
    return sum(item.points for item in items)


def breakdown(faces: Faces, options: Options) -> list[Item]:
    items = []
    for part in (NEXUS, ORCHID):
        if board := _on(part, faces):
            lines = runs(board)
            items += [*line_items(lines), *_bonuses(board, lines)]
            if part is NEXUS or options.on(ORCHID_RAY):
                items += _rays(board, lines, options)
    if (yard := _on(SCRAPYARD, faces)) and counts_scrapyard(options):
        items.append(_scrapyard(yard, options))
    return items


def _on(part: Part, faces: Faces) -> Faces:
    return {cell: face for cell, face in faces.items() if cell.part == part.name}


def _bonuses(faces: Faces, lines: Sequence[Run]) -> Iterator[Item]:
    """Half with two scoring lines through the tile, and all with three."""
    for cell, face in faces.items():
        through = [run for run in lines if face.bonus and run.number and cell in run.cells]
        if len(through) >= 2:
            share, worth = ("full", face.bonus) if len(through) == 3 else ("half", face.bonus // 2)
            crossing = listed(span(run.cells) for run in through)
            label = f"{cell.name}: {share} {_METALS[face.bonus]} {face.bonus}, on {crossing}"
            yield Item("bonus", label, worth, (cell.name,))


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
            label = f"{span(cells)}: ray of {counted(len(cells), symbol)} x {RAY_POINTS_A_TILE}"
            best.append(Item("ray", label, len(cells) * RAY_POINTS_A_TILE, names(cells)))
    return best if options.value(RAYS) == "each" else _highest(best, 1)


def _highest(items: Sequence[Item], count: int) -> list[Item]:
    return sorted(items, key=lambda item: -item.points)[:count]


def _scrapyard(faces: Faces, options: Options) -> Item:
    """Its points are never added; too few of them cost the penalty."""
    items = _scrapyard_items(faces, options)
    threshold = int(options.value(SCRAPYARD_PASS))
    passed = points(items) >= threshold
    label = f"Scrapyard: {points(items)} {'reaches' if passed else 'misses'} {threshold}"
    if working := "; ".join(f"{item.label} = {item.points}" for item in items):
        label += f" ({working})"
    return Item("scrapyard", label, 0 if passed else -SCRAPYARD_PENALTY, names(faces))


def _scrapyard_items(faces: Faces, options: Options) -> list[Item]:
    """What counts towards the threshold."""
    lines = runs(faces)

    def best_bonuses(metal: int, count: int) -> list[Item]:
        of_metal = {cell: face for cell, face in faces.items() if face.bonus == metal}
        return _highest(list(_bonuses(of_metal, lines)), count)

    best_lines, best_gold = _highest(line_items(lines), 3), best_bonuses(GOLD, 1)
    if options.value(SCRAPYARD_COUNT) == "sum":
        return best_lines + best_bonuses(SILVER, 1) + best_gold + _rays(faces, lines, options)
    return max(best_lines, best_bonuses(SILVER, 2), best_gold, key=points)
