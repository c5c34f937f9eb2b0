"""Scores a whole game from its table after each turn, or one turn from a single table."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from scorecam.core.game import Player, Sheet
from scorecam.core.options import Options
from scorecam.core.reading import P
from scorecam.core.results import Problem
from scorecam.core.squaregrid import Place, names
from scorecam.core.touching import islands
from scorecam.core.words import either, name_key, say
from scorecam.games.square import ending, order, skips
from scorecam.games.square.history import AFTER_A_GAP, History
from scorecam.games.square.rules import SquareRules
from scorecam.games.square.table import SquareTable
from scorecam.games.square.turns import Turn

_NO_TOTAL = say(
    "points belong to turns, so one table has no total; {advice}",
    advice=either(
        say("name a turn's pieces with --played, or give a photo after each turn"),
        say("tap a turn's pieces and mark them as played, or add the next turn"),
    ),
)


def of_a_game(
    game: SquareRules[P], inputs: Sequence[Player[SquareTable[P]]], options: Options
) -> list[Sheet]:
    """If the inputs hold several games, settings such as `last` apply to the last one only."""
    history = History(game, options)
    for player in inputs:
        history.add(player.state)
    if (first := _first_after_a_gap(history, inputs)) is not None:
        history.sheets[first] = replace(history.sheets[first].also(AFTER_A_GAP), skips=True)
    idle = (n for n, turn in history.turns.items() if not (turn.played or turn.swapped))
    repeats = [n for n in idle if inputs[n].has_a_photo and not history.sheets[n].problems]
    named = order.attributed(inputs, history.sheets, history.nobodys, repeats, options.players)
    moments = [
        ending.Moment(sheet, history.turns.get(n), history.lost_counts.get(n, 0))
        for n, sheet in enumerate(named)
    ]
    found = []
    for start, stop in itertools.pairwise([0, *history.breaks, len(moments)]):
        said = options if stop == len(moments) else replace(options, given={})
        sheets = ending.ended(game, moments[start:stop], said)
        found += skips.questioned(sheets, options.players)
    return found


def _first_after_a_gap(history: History[P], inputs: Sequence[Player[SquareTable[P]]]) -> int | None:
    """The first table's index, if it is mid-game and the ones before seem to have been forgotten.

    Two tables are a way to score one turn, and a game with a starter may be given from its middle.
    But a table that could be the first turn, and bears a player's name, was meant as that turn.
    """
    game, first = history.game, min(history.nobodys, default=None)
    if first is None or first in history.breaks or not (table := inputs[first].state):
        return None
    later = [player.name for player in inputs[first + 1 :]]
    is_a_players = name_key(inputs[first].name) in map(name_key, [*history.options.players, *later])
    if game.has_starter:
        return first if is_a_players and 1 < len(table.readings) <= 1 + game.hand else None
    return first if is_a_players or len(later) > 1 else None


def of_one_table(game: SquareRules[P], table: SquareTable[P], options: Options) -> Sheet:
    sheet = Turn(game, table, options).sheet()
    legal = () if sheet.problems or sheet.doubts else (say("the grid is legal"),)
    return replace(sheet, notes=(*legal, *sheet.notes, _NO_TOTAL))


def of_one_turn(whole: Turn[P], played: Sequence[Place]) -> Sheet:
    """The turn that `played` these pieces of the `whole` table, in an otherwise unknown game."""
    game, table, turn = whole.game, whole.table, replace(whole, played=played)
    sheet = turn.sheet().also(*whole.faults)
    earlier = {at: reading for at, reading in table.readings.items() if at not in played}
    is_possible = len(islands(earlier)) == 1 if earlier else not game.has_starter
    if sheet.total is not None and not is_possible:
        message = say("without the played pieces the grid falls apart, so they were not the last")
        return whole.sheet().also(Problem("illegal-move", message, names(played)))
    before = [ending.Moment[P](Sheet(state=SquareTable(earlier)))] if earlier else []
    return ending.ended(game, [*before, ending.Moment(sheet, turn)], whole.options)[-1]
