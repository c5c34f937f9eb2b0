"""What a finished board could have been: the best one, the best swap, and the costliest call."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from scorecam.core.game import Sheet
from scorecam.core.hexgrid import Direction
from scorecam.core.options import Options
from scorecam.core.results import Best, Placement, Swap
from scorecam.core.words import say
from scorecam.games.hex.advice import layouts
from scorecam.games.hex.advice.fitting import Goal, bits
from scorecam.games.hex.advice.layouts import Layout, Stock
from scorecam.games.hex.advice.proving import Family, prove
from scorecam.games.hex.tiles import SYMBOLS, Symbol, Tile
from scorecam.games.take_it_easy import BOARD, TAKE_IT_EASY, variants
from scorecam.games.take_it_easy.advice import touching
from scorecam.games.take_it_easy.tiles import TILES

STRIPES_ALONE = say("expected points count the stripes alone, and know of no variant")

_NEGLIGIBLE = 0.5
"""Expected points. The value net is no surer than this."""

proof = lru_cache(64)(prove)
"""All boards of a round ask the same question."""


def best(seat: int, sheets: Sequence[Sheet], options: Options) -> Best | None:
    sheet, game = sheets[seat], TAKE_IT_EASY
    if any(reading.empty for reading in sheet.state.readings.values()):
        return None
    called = variants.parse_calls(options.text(variants.CALLED))
    offered = (TILES.parse(a.piece) for doubt in sheet.doubts for a in doubt.alternatives)
    board, notes = layouts.supposed(game, sheet.state, [*called, *offered])
    others = [s.state for s in sheets if s is not sheet and s.state and game.contested(options)]
    stock = Stock(game, board, options, list(map(game.as_read, others)))
    if sorted(called) != stock.tiles:  # which the entry reports, if there are any
        called = []
    fit, bound = proof(tuple(_families(stock)), len(stock.tiles), _order(stock, called))
    own = [stock.as_played] if _is_legal(stock, stock.as_played, called) else []
    layout = max([stock.layout(fit), *own], key=stock.total)
    swap, replay = _swap(stock, called), tuple(_replay(stock, called))
    if stock.total(stock.as_played) < stock.total(layout):
        notes.append(_of_the_swap(stock, swap))
    if replay:
        notes += [_of_the_replay(replay), *[STRIPES_ALONE] * any(map(options.on, game.rules))]
    return replace(layouts.best(stock, layout, bound), swap=swap, notes=tuple(notes), replay=replay)


def _families(stock: Stock) -> Iterator[Family]:
    """Rays come first, since a few of them settle much."""
    lines, legend, on = stock.lines(BOARD.name), stock.legend, stock.options.on
    showing = {s: bits(legend.get(tile) == s for tile in stock.tiles) for s in SYMBOLS}
    if prized := [symbol for symbol in SYMBOLS if on(variants.BEST_RAY[symbol])]:
        yield tuple(tuple(_prizes(stock, symbol, showing[symbol])) for symbol in prized)
    if rays := [symbol for symbol in SYMBOLS if on(variants.RAYS[symbol])]:
        yield tuple(
            tuple(Goal(cells, showing[s], len(cells) * variants.POINTS_A_TILE[s]) for s in rays)
            for _, cells in lines
        )
    for direction in Direction:
        yield tuple(stock.stripes(*line) for line in lines if line[0] == direction)


def _prizes(stock: Stock, symbol: Symbol, showing: int) -> Iterator[Goal]:
    """Each line that would win the best ray against the other boards as they lie, or share it."""
    for direction, cells in stock.lines(BOARD.name):
        for number, goal in zip(
            TILES.numbers[direction], stock.stripes(direction, cells), strict=True
        ):
            if winners := variants.ray_winners((len(cells), number), stock.rivals, symbol):
                yield Goal(cells, goal.tiles & showing, variants.BEST_RAY_PRIZE // winners)


def _order(stock: Stock, called: Sequence[Tile]) -> touching.Order | None:
    bound = touching.bound_calls(called, stock.legend, stock.options)
    calls = tuple(zip(map(stock.tiles.index, called), bound, strict=True))
    return touching.Order(calls) if any(bound) else None


def _is_legal(stock: Stock, layout: Layout, called: Sequence[Tile]) -> bool:
    return not any(variants.call_problems(stock.laid(layout), called, stock.options))


def _swap(stock: Stock, called: Sequence[Tile]) -> Swap | None:
    total = stock.total(stock.as_played)
    gains = [
        Swap((stock.cells[first].name, stock.cells[second].name), gain)
        for (first, second), layout in layouts.swapped(stock.as_played)
        if (gain := stock.total(layout) - total) > 0 and _is_legal(stock, layout, called)
    ]
    return max(gains, key=lambda swap: swap.gain, default=None)


def _of_the_swap(stock: Stock, swap: Swap | None) -> str:
    if swap is None:
        return say("no swap of two tiles would have gained anything")
    held = {cell.name: tile for cell, tile in zip(stock.cells, stock.as_played, strict=True)}
    first, second = (say("{card} in {cell}", card=TILES.spell(held[c]), cell=c) for c in swap.cells)
    return say(
        "the best swap, of {first} and {second}, would have gained {gain}",
        first=first,
        second=second,
        gain=swap.gain,
    )


def _replay(stock: Stock, called: Sequence[Tile]) -> Iterator[Placement]:
    """Each call as it looked then, against the cells that the rules allowed."""
    if not called:
        return
    from scorecam.games.take_it_easy.advice import foresight  # NumPy takes longer than all the rest

    so_far: list[Tile | None] = [None] * len(stock.cells)
    bound = touching.bound_calls(called, stock.legend, stock.options)
    for tile, must in zip(called, bound, strict=True):
        values, filled = foresight.values(so_far, tile), [n for n, t in enumerate(so_far) if t]
        own = stock.cells[place := stock.as_played.index(tile)]
        allowed = (c for c in values if not must or touching.touches(stock.cells.index(c), filled))
        better = max([own, *allowed], key=values.__getitem__)
        cost = round(values[better] - values[own], 1)
        yield Placement(TILES.spell(tile), own.name, better.name, cost)
        so_far[place] = tile


def _of_the_replay(replay: Sequence[Placement]) -> str:
    worst = max(replay, key=lambda placement: placement.cost)
    if worst.cost < _NEGLIGIBLE:
        return say("each tile went where it promised most at the time")
    return say(
        "call {number} cost most: {tile} in {cell} promised {cost} points less than in {better}",
        number=replay.index(worst) + 1,
        tile=worst.piece,
        cell=worst.cell,
        cost=worst.cost,
        better=worst.better,
    )
