"""Ranks a round's players."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scorecam.core.game import Game, Sheet, player_of, ranks
from scorecam.core.results import Entry, Standing, Status
from scorecam.core.words import name_key
from scorecam.pipeline import advising


def standings(
    entries: Sequence[Entry], sheets: Sequence[Sheet], game: Game[Any] | None
) -> list[Standing]:
    """The players' standings, the best first. In a game of turns, their entries are added up."""
    players: dict[str, list[Entry]] = {}
    for entry, sheet in zip(entries, sheets, strict=True):
        if player_of(game, entry.name, sheet) is not None:
            players.setdefault(name_key(entry.name), []).append(entry)
    unranked = list(map(_added_up, players.values()))
    turns = zip(entries, sheets, strict=True)
    if any(sheet.skips and not entry.ruling for entry, sheet in turns):
        unranked = [replace(player, status=Status.CHECK) for player in unranked]
    totals = [player.total for player in unranked]
    places = ranks(totals, lowest_wins=game is not None and game.lowest_wins)
    if winners := {name_key(sheet.player) for sheet in sheets if sheet.wins and sheet.player}:
        places = [1 if name_key(player.name) in winners else 2 for player in unranked]
    placed = (
        replace(p, rank=rank if game else None) for p, rank in zip(unranked, places, strict=True)
    )
    return sorted(placed, key=lambda player: (player.rank is None, player.rank))


def _added_up(entries: Sequence[Entry]) -> Standing:
    totals = [entry.total for entry in entries if entry.total is not None]
    status = Status.worst(entry.status for entry in entries)
    if totals and status is Status.REFUSED:
        status = Status.CHECK
    share = advising.share((e.total or 0, e.best.total) for e in entries if e.best)
    return Standing(entries[0].name, status, sum(totals) if totals else None, share=share)


def with_ranks(entries: Sequence[Entry], players: Sequence[Standing]) -> tuple[Entry, ...]:
    by_name = {name_key(player.name): player.rank for player in players}
    return tuple(
        entry if entry.total is None else replace(entry, rank=by_name.get(name_key(entry.name)))
        for entry in entries
    )
