"""From a round's detections to its states."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scorecam.games.game import Game
from scorecam.games.options import Options
from scorecam.pipeline.parsing import ParsedInput


def resolved(
    parsed_inputs: Sequence[ParsedInput], players: Sequence[str], game: Game[Any], options: Options
) -> list[ParsedInput]:
    """With a state for each sighting, settled against everything else in the round."""
    if not any(parsed.detection for parsed in parsed_inputs):
        return list(parsed_inputs)
    from scorecam.registry import REGISTRY

    recogniser = REGISTRY[game].recogniser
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
