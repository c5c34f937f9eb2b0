"""Steps that set a game night up: its players, its rounds and their rules."""

import itertools
from pathlib import PurePosixPath
from typing import Any

from scorecam import games
from scorecam.games.options import choose
from scorecam.games.take_it_easy.tiles import parse_symbols
from scorecam.games.take_it_easy.variants import parse_calls
from scorecam.games.words import name_key
from scorecam.night import names
from scorecam.night.errors import ConflictError
from scorecam.night.folder import Night
from scorecam.night.steps import Draft

_TOP = PurePosixPath()


def add_player(night: Night, name: str) -> None:
    name, players = names.checked(name), night.settings_of().players
    if name_key(name) not in map(name_key, players):
        draft = Draft(night)
        draft.configure(_TOP, players=(*players, name))
        draft.take("add-player", name)


def remove_player(night: Night, name: str) -> None:
    key = name_key(name)
    if any(s.files and name_key(s.player or "") == key for s in night.tournament().scores):
        raise ConflictError("has-scores", f"{name} has scores; remove or rename those first")
    others = (player for player in night.settings_of().players if name_key(player) != key)
    draft = Draft(night)
    draft.configure(_TOP, players=tuple(others))
    draft.take("remove-player", name)


def start_round(night: Night, game: str) -> str:
    """Its name. It keeps the rules, symbols and edition of that game's previous round."""
    game, rounds = games.named(game).name, night.rounds()
    numbers = [int(known.name) for known in rounds if known.name.isdecimal()]
    candidates = map(str, itertools.count(max(numbers, default=0) + 1))
    name = next(n for n in candidates if not any((night.folder / n).glob("*")))
    like = next((r.settings for r in reversed(rounds) if r.game == game), night.settings_of())
    draft = Draft(night)
    kept = {"rules": tuple(like.rules_of(game)), "symbols": like.symbols, "edition": like.edition}
    draft.configure(PurePosixPath(name), game=game, **kept)
    draft.take("start-round", name)
    return name


def configure_round(night: Night, name: str, **changes: Any) -> None:
    """`changes` are fields of `Settings`. A mistake in them is refused before it is stored."""
    chosen = night.round(name)
    if chosen.game:
        choose(changes.get("rules", ()), games.named(chosen.game).rules, chosen.game)
    parse_calls(changes.get("called", ""))
    parse_symbols(changes.get("symbols", ""))
    if changes.get("edition"):
        from scorecam.vision.teaching import storage

        storage.existing(changes["edition"])
    draft = Draft(night)
    for home in chosen.homes:
        draft.configure(home, **changes)
    draft.take("change-rules", chosen.name)
