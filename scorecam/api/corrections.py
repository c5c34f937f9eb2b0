"""What a person says about a player's entry: `--fix` and `--claimed`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from scorecam.api.players import Seat
from scorecam.games.game import Game
from scorecam.games.words import listed, name_key
from scorecam.results import UsageError

_FIX = re.compile(r"(?:(.*):)?\s*([^:=\s]+)\s*=(.+)", re.DOTALL)


def _meant(name: str | None, table: Sequence[Seat], game: Game[Any] | None) -> list[Seat]:
    """A turn also answers to its number, counted from the starter's 0, and to its file's name."""
    if name is None:
        return list(table)
    key, in_turns = name_key(name), bool(game and game.in_turns)

    def aliases(number: int, seat: Seat) -> set[str]:
        files = (e.input.path.stem for e in seat.exhibits if e.input.path)
        return {seat.name, str(number), f"{number:02}", *files} if in_turns else {seat.name}

    return [seat for n, seat in enumerate(table) if key in map(name_key, aliases(n, seat))]


def _whose(table: Sequence[Seat], game: Game[Any] | None) -> str:
    if game and game.in_turns:
        return f"the turn's number from 0 to {len(table) - 1}"
    return listed((seat.name for seat in table), "or")


def apply_fix(fix: str, table: Sequence[Seat], game: Game[Any] | None) -> None:
    if not (parts := _FIX.fullmatch(fix)):
        raise UsageError(f"--fix {fix!r}: write CELL=PIECE or NAME:CELL=PIECE, as in B2=568")
    name, typed, piece = parts.groups()
    if len(meant := _meant(name, table, game)) != 1:
        advice = f"say whose board it is, as NAME:{typed}=..., with {_whose(table, game)}"
        raise UsageError(f"--fix {fix!r}: {advice}")
    (seat,) = meant
    if game and seat.state:  # otherwise the input's refusal is the thing to report
        try:
            cell = game.cell(seat.state, typed)
            seat.state = game.corrected(seat.state, cell, piece)
        except ValueError as error:
            raise UsageError(f"--fix {fix!r}: {error}") from None
        seat.corrected.add(cell)


def note_claims(
    claimed: int | Mapping[str, int], table: Sequence[Seat], game: Game[Any] | None
) -> None:
    """A claim without a name is about the only board, or about the latest turn."""
    named = claimed.items() if isinstance(claimed, Mapping) else [(None, claimed)]
    for name, points in named:
        if not isinstance(points, int):
            raise UsageError(f"--claimed takes a whole number, not {points!r}")
        meant = _meant(name, table, game)
        if len(meant) != 1 and not (meant and game and game.in_turns):
            advice = f"say whose score it is, as NAME={points}, with {_whose(table, game)}"
            raise UsageError(f"--claimed: {advice}")
        meant[-1].claimed = points
