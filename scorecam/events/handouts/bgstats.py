"""Writes plays as a `.bgsplay` file, which the app BG Stats imports.

Its Android version is reported to refuse a play that lacks a field, so even empty ones are written.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from scorecam import registry
from scorecam.events.model import Name
from scorecam.events.plays import FinishedPlay, identifier

_LOCATION = {"id": 1, "uuid": identifier("location"), "name": "scorecam"}
"""Every play must have a location, and scorecam keeps none."""


def as_values(plays: Iterable[FinishedPlay]) -> dict[str, Any]:
    distinct = {play.id: play for play in plays}.values()
    names = dict.fromkeys(Name(one.player) for play in distinct for one in play.finishers)
    players = {name: n for n, name in enumerate(names, 1)}
    examples = {play.game: play for play in distinct}
    games = {name: n for n, name in enumerate(examples, 1)}
    return {
        "players": [
            {"id": n, "uuid": identifier("player", p.key), "name": p.text, "isAnonymous": False}
            for p, n in players.items()
        ],
        "locations": [_LOCATION],
        "games": [_game(examples[name], n) for name, n in games.items()],
        "plays": [_play(play, games[play.game], players) for play in distinct],
        "userInfo": {"meRefId": 1},
    }


def as_file(plays: Iterable[FinishedPlay]) -> bytes:
    return json.dumps(as_values(plays), indent=1, ensure_ascii=False).encode(errors="replace")


def _game(play: FinishedPlay, number: int) -> dict[str, Any]:
    known = registry.find(play.game)
    return {
        "id": number,
        "uuid": identifier("game", play.game),
        "name": play.title,
        "bggId": known.bgg_id if known else 0,
        "bggYear": 0,
        "highestWins": not play.lowest_wins,
        "noPoints": play.finishers[0].score is None,
        "cooperative": False,
        "usesTeams": False,
    }


def _play(play: FinishedPlay, game: int, players: Mapping[Name, int]) -> dict[str, Any]:
    winners = set(play.winners)
    return {
        "uuid": play.id,
        "playDate": play.time.replace("T", " "),
        "gameRefId": game,
        "locationRefId": _LOCATION["id"],
        "durationMin": 0,
        "ignored": False,
        "manualWinner": play.finishers[0].score is None,
        "rounds": 0,
        "usesTeams": False,
        "scoringSetting": 0,
        "rating": 0,
        "playImages": "[]",
        "playerScores": [
            {
                "playerRefId": players[Name(one.player)],
                "score": "" if one.score is None else str(one.score),
                "winner": one.player in winners,
                "rank": one.rank,
                "seatOrder": seat,
                "startPlayer": False,
                "newPlayer": False,
            }
            for seat, one in enumerate(play.finishers, 1)
        ],
    }
