"""The Limit's advice: a good board from the same tiles, and a total that none can beat."""

from collections.abc import Sequence
from dataclasses import replace

from scorecam.core.adviser import Adviser
from scorecam.core.game import Sheet
from scorecam.core.options import Options
from scorecam.core.results import Best
from scorecam.games.hex.advice import layouts
from scorecam.games.hex.advice.layouts import Stock
from scorecam.games.take_it_to_the_limit import TAKE_IT_TO_THE_LIMIT
from scorecam.games.take_it_to_the_limit.advice import annealing, objectives


def _best(seat: int, sheets: Sequence[Sheet], options: Options) -> Best | None:
    sheet, game = sheets[seat], TAKE_IT_TO_THE_LIMIT
    readings = sheet.state.readings.values()
    if len(readings) > len(game.tiles.all) or any(reading.empty for reading in readings):
        return None
    offered = (game.tiles.parse(a.piece) for doubt in sheet.doubts for a in doubt.alternatives)
    board, notes = layouts.supposed(game, sheet.state, offered)
    stock = Stock(game, board, options)
    wanted = objectives.of(stock)
    layout = max(stock.layout(annealing.search(wanted)), stock.as_played, key=stock.total)
    return replace(layouts.best(stock, layout, wanted.bound), notes=tuple(notes))


ADVISER = Adviser(_best)
