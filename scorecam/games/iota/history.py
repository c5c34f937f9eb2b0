"""Scores a whole game of IOTA, from its table after each turn."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from scorecam.core.game import Player, Sheet
from scorecam.core.options import Options
from scorecam.games.iota import ending
from scorecam.games.iota.cards import WILD, CardTable
from scorecam.games.iota.sheets import Turn
from scorecam.games.iota.turns import HAND
from scorecam.games.square import order
from scorecam.games.square.history import History


def sheets(inputs: Sequence[Player[CardTable]], options: Options) -> list[Sheet]:
    """If the inputs hold several games, settings such as `last` apply to the last one only."""
    history = History(Turn, HAND, WILD, options)
    for player in inputs:
        history.add(player.state)
    named = order.attributed(inputs, history.sheets, options.players)
    moments = [
        ending.Moment(sheet, history.turns.get(n), history.lost_counts.get(n, 0))
        for n, sheet in enumerate(named)
    ]
    found = []
    for start, stop in itertools.pairwise([0, *history.breaks, len(moments)]):
        said = options if stop == len(moments) else replace(options, given={})
        found += ending.ended(moments[start:stop], said)
    return found
