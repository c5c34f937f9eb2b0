"""What the Limit adds to lines: bonus tiles, the ray, and the Scrapyard."""

import itertools
from collections.abc import Iterator, Sequence

from scorecam.core.options import Options, Rule
from scorecam.core.results import Item
from scorecam.core.words import listed, say, term
from scorecam.games.hex.board import Cell, Part, names
from scorecam.games.hex.lines import Faces, NumberedLine, is_ray, line_items, runs, span
from scorecam.games.hex.tiles import SYMBOLS, Symbol
from scorecam.games.take_it_to_the_limit.tiles import GOLD, NEXUS, ORCHID, SCRAPYARD, SILVER

RAY = Rule("ray", say("a ray is"), {"run": say("any unbroken run"), "row": say("a whole row")})
RAYS = Rule(
    "rays", say("rays that count"), {"one": say("the longest"), "each": say("one sun and one moon")}
)
SCRAPYARD_COUNT = Rule(
    "scrapyard",
    say("the Scrapyard counts"),
    {"best": say("its best"), "sum": say("everything"), "none": say("not at all")},
)
SCRAPYARD_PASS = Rule("scrapyard-pass", say("the Scrapyard must reach"), {"61": "61", "60": "60"})
ORCHID_RAY = Rule("orchid-ray", say("the Orchid scores a ray"))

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


def _bonuses(faces: Faces, lines: Sequence[NumberedLine]) -> Iterator[Item]:
    """Half with two scoring lines through the tile, and all with three."""
    for cell, face in faces.items():
        through = [run for run in lines if face.bonus and run.number and cell in run.cells]
        if len(through) >= 2:
            full, metal = len(through) == 3, term(_METALS[face.bonus])
            share, worth = (say("full"), face.bonus) if full else (say("half"), face.bonus // 2)
            crossing = listed(span(run.cells) for run in through)
            label = say(
                "{cell}: {share} {metal} {bonus}, on {crossing}",
                cell=cell.name,
                share=share,
                metal=metal,
                bonus=face.bonus,
                crossing=crossing,
            )
            yield Item("bonus", label, worth, (cell.name,), face.bonus)


def _stretches(
    faces: Faces, line: NumberedLine, symbol: Symbol, options: Options
) -> list[tuple[Cell, ...]]:
    if options.value(RAY) == "row":
        return [line.cells] if is_ray(faces, line.cells, symbol) else []
    split = itertools.groupby(line.cells, lambda cell: symbol in faces[cell].symbols)
    return [tuple(cells) for shows_it, cells in split if shows_it]


def _rays(faces: Faces, lines: Sequence[NumberedLine], options: Options) -> list[Item]:
    best = []
    for symbol in SYMBOLS:
        rays = (ray for line in lines for ray in _stretches(faces, line, symbol, options))
        if cells := max(rays, key=len, default=()):
            symbols, each = term(symbol + "s" * (len(cells) > 1)), RAY_POINTS_A_TILE
            label = say(
                "{line}: ray of {count} {symbols} x {each}",
                line=span(cells),
                count=len(cells),
                symbols=symbols,
                each=each,
            )
            best.append(Item("ray", label, len(cells) * RAY_POINTS_A_TILE, names(cells)))
    return best if options.value(RAYS) == "each" else _highest(best, 1)


def _highest(items: Sequence[Item], count: int) -> list[Item]:
    return sorted(items, key=lambda item: -item.points)[:count]


def _scrapyard(faces: Faces, options: Options) -> Item:
    """Its points are never added; too few of them cost the penalty."""
    items = _scrapyard_items(faces, options)
    threshold = int(options.value(SCRAPYARD_PASS))
    working = tuple(say("{item} = {points}", item=item.label, points=item.points) for item in items)
    if (total := points(items)) >= threshold:
        label, cost = (
            say("Scrapyard: {total} reaches {threshold}", total=total, threshold=threshold),
            0,
        )
    else:
        label, cost = (
            say("Scrapyard: {total} misses {threshold}", total=total, threshold=threshold),
            SCRAPYARD_PENALTY,
        )
    return Item("scrapyard", label, -cost, names(faces), working=working)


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
