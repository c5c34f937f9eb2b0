"""Tells the page what the games are made of, and its words."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from scorecam.app.state import Values
from scorecam.core import language, textform
from scorecam.core.game import Game
from scorecam.events.plan.regulations import RANKINGS, SEATINGS, TIEBREAKS
from scorecam.events.plan.seating import TableLimits
from scorecam.forms import files


def catalogue(spoken: str, games: Sequence[Game[Any]]) -> Values:
    forms = {name: form.title for name, form in files.shipped().items()}
    forms |= {game.name: game.title for game in games}
    choices = {"ranking": RANKINGS, "tiebreaks": TIEBREAKS, "seating": SEATINGS}
    return {
        "games": list(map(_described, games)),
        "forms": [{"name": name, "title": title} for name, title in forms.items()],
        "regulations": {key: list(words.items()) for key, words in choices.items()},
        "words": language.catalogue(spoken),
    }


def _described(game: Game[Any]) -> Values:
    hints = adviser.hints if (adviser := game.adviser()) else None
    return {
        "name": game.name,
        "title": game.title,
        "bgg_id": game.bgg_id,
        "rules": [
            {
                "name": r.name,
                "label": r.label,
                "meanings": None if r.is_switch else list(r.meanings.items()),
            }
            for r in game.rules
        ],
        "settings": [
            {
                "name": s.name,
                "label": s.label,
                "example": s.example,
                "of_cells": s.of_cells,
                "lasting": s.lasting,
            }
            for s in game.settings
        ],
        "has_best": adviser is not None,
        "hints": hints and {key: getattr(hints, key) for key in ("holds", "label", "most")},
        "has_photos": game.recogniser() is not None,
        "round_kind": game.round_kind.name,
        "nobody": next(iter(game.nobody), None),
        "first_turn": game.first_turn,
        "table_size": {"fewest": TableLimits.of(game).fewest, "most": game.most_players},
        "lowest_wins": game.lowest_wins,
        "faces": list(game.faces.items()),
        "looks": asdict(game.looks),
        "wording": asdict(game.wording),
        "blank": textform.compose(game.name, None, game.blank, None),
    }
