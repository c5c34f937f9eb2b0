"""Lists every way to score on the Limit's boards, with an upper bound for the total."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scorecam.core.hexgrid import Direction
from scorecam.games.hex.advice.fitting import Goal, bits
from scorecam.games.hex.advice.layouts import Stock
from scorecam.games.hex.tiles import SYMBOLS
from scorecam.games.take_it_to_the_limit import scoring, tiles
from scorecam.games.take_it_to_the_limit.tiles import GOLD, NEXUS, ORCHID, SCRAPYARD


class Objective(NamedTuple):
    """It brings `points` if all its `goals` are reached. Only one of each `kind` counts."""

    kind: object
    goals: tuple[Goal, ...]
    points: int


class Objectives(NamedTuple):
    """`bonuses` has each tile's. `yards` are the ways to escape the Scrapyard's penalty."""

    lines: tuple[Objective, ...]
    rays: tuple[Objective, ...]
    yards: tuple[Objective, ...]
    bonuses: tuple[int, ...]
    bound: int


def of(stock: Stock) -> Objectives:
    part = (NEXUS if stock.board.has(NEXUS) else ORCHID).name
    lines, bonuses = stock.lines(part), tuple(map(tiles.bonus, stock.tiles))
    stripes = [goal for line in lines for goal in stock.stripes(*line)]
    has_rays = part == NEXUS.name or stock.options.on(scoring.ORCHID_RAY)
    rays = sorted(_rays(stock, part) if has_rays else (), key=lambda ray: -ray.points)
    bound = sum(bonuses) + sum({ray.kind: ray.points for ray in reversed(rays)}.values())
    for direction in Direction:
        lengths = tuple(len(cells) for own, cells in lines if own == direction)
        numbers = [tile[direction] for tile in stock.tiles]
        bound += _most(lengths, tuple(sorted(numbers)))
    scoring_lines = tuple(Objective(goal.cells, (goal,), goal.points) for goal in stripes)
    return Objectives(scoring_lines, tuple(rays), tuple(_yards(stock)), bonuses, bound)


def _most(lengths: Sequence[int], numbers: Sequence[int]) -> int:
    """What lines of one direction can score with these numbers, whatever the other stripes show."""
    kinds = sorted(set(numbers))

    @cache
    def after(line: int, left: tuple[int, ...]) -> int:
        if line == len(lengths):
            return 0
        length, options = lengths[line], [after(line + 1, left)]
        for n in (n for n, count in enumerate(left) if count >= length):
            rest = (*left[:n], left[n] - length, *left[n + 1 :])
            options.append(kinds[n] * length + after(line + 1, rest))
        return max(options)

    return after(0, tuple(map(numbers.count, kinds)))


def _rays(stock: Stock, part: str) -> Iterator[Objective]:
    whole, each = stock.options.value(scoring.RAY) == "row", stock.options.value(scoring.RAYS)
    for symbol in SYMBOLS:
        showing = bits(tiles.symbol(tile) == symbol for tile in stock.tiles)
        for _, line in stock.lines(part):
            for start, end in itertools.combinations(range(len(line) + 1), 2):
                length = end - start
                if length <= showing.bit_count() and (length == len(line) or not whole):
                    goal = Goal(line[start:end], showing, length * scoring.RAY_POINTS_A_TILE)
                    yield Objective(symbol if each == "each" else "ray", (goal,), goal.points)


def _yards(stock: Stock) -> Iterator[Objective]:
    """Three lines that are enough, or three through a gold tile. Both count under any reading."""
    if not (stock.board.has(SCRAPYARD) and scoring.counts_scrapyard(stock.options)):
        return
    threshold = int(stock.options.value(scoring.SCRAPYARD_PASS))
    gold = bits(tiles.bonus(tile) == GOLD for tile in stock.tiles)
    for lines in itertools.combinations(stock.lines(SCRAPYARD.name), 3):
        crossing = set.intersection(*(set(cells) for _, cells in lines))
        for goals in itertools.product(*itertools.starmap(stock.stripes, lines)):
            on_gold = crossing and goals[0].tiles & goals[1].tiles & goals[2].tiles & gold
            if on_gold or sum(goal.points for goal in goals) >= threshold:
                yield Objective(SCRAPYARD.name, goals, scoring.SCRAPYARD_PENALTY)
