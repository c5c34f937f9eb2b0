"""Turns what the photos of a round show into states, with each board helping the others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scorecam import registry
from scorecam.core.game import Game
from scorecam.core.options import Options
from scorecam.pipeline.entrants import Entrant
from scorecam.pipeline.parsing import ParsedInput, of_game


def settled(table: Sequence[Entrant], game: Game[Any], options: Options) -> list[Entrant]:
    """The entrants, each with the state that its inputs combine to."""
    owners = [str(n) for n, entrant in enumerate(table) for _ in entrant.parsed_inputs]
    inputs = [of_game(parsed, game) for entrant in table for parsed in entrant.parsed_inputs]
    resolved = iter(_resolved(inputs, owners, game, options))
    found = [
        replace(e, parsed_inputs=[next(resolved) for _ in e.parsed_inputs], corrected=set())
        for e in table
    ]
    for entrant in found:
        entrant.settle(game)
    return found


def _resolved(
    parsed_inputs: Sequence[ParsedInput], players: Sequence[str], game: Game[Any], options: Options
) -> list[ParsedInput]:
    if not any(parsed.detection for parsed in parsed_inputs):
        return list(parsed_inputs)
    recogniser = registry.recognisers()[game]
    found = [
        replace(e, detection=e.detection and recogniser.in_play(e.detection, options))
        for e in parsed_inputs
    ]
    shown = [n for n, parsed in enumerate(found) if parsed.detection or parsed.state]
    # A photo that a person has corrected says nothing about the other boards.
    groups = [[n] for n in shown if found[n].superseded]
    for group in (*groups, [n for n in shown if not found[n].superseded]):
        inputs = [(players[n], found[n].detection or found[n].state) for n in group]
        for n, state in zip(group, recogniser.resolve(game, inputs, options), strict=True):
            found[n] = replace(found[n], state=state)
    return found
