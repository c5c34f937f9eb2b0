"""What a person says about a player's entry: `--fix` and `--claimed`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from scorecam.games.game import Game
from scorecam.games.options import Options
from scorecam.games.words import listed, name_key
from scorecam.pipeline.players import Seat
from scorecam.results import UsageError

_FIX = re.compile(r"(?:(.*):)?\s*([^:=\s]+)\s*=(.+)", re.DOTALL)


def _meant(
    name: str | None, table: Sequence[Seat], game: Game[Any] | None, options: Options | None
) -> list[Seat]:
    """A turn answers to its number, from the starter's 0, else to its file's or player's name."""
    if name is None:
        return list(table)
    key = name_key(name)
    if not (game and game.in_turns):
        return [seat for seat in table if name_key(seat.name) == key]
    if numbered := [seat for n, seat in enumerate(table) if key in (str(n), f"{n:02}")]:
        return numbered
    if by_file := [seat for seat in table if key in _file_names(seat)]:
        return by_file
    takers = [seat.name for seat in table]
    if options and options.players:  # who took a turn depends on what happened before it
        sheets = game.score([seat.player for seat in table], options)
        takers = [sheet.player or "" for sheet in sheets]
    return [seat for seat, taker in zip(table, takers, strict=True) if name_key(taker) == key]


def _file_names(seat: Seat) -> set[str]:
    paths = [parsed.input.path for parsed in seat.parsed_inputs if parsed.input.path]
    return {name_key(name) for path in paths for name in (path.stem, path.name)}


def _whose(table: Sequence[Seat], game: Game[Any] | None) -> str:
    if game and game.in_turns:
        return f"the turn's number from 0 to {len(table) - 1}"
    return listed((seat.name for seat in table), "or")


def apply_fix(
    fix: str, table: Sequence[Seat], game: Game[Any] | None, options: Options | None = None
) -> None:
    """A piece that is named in place of its cell is corrected on every table meant that has it."""
    if not (parts := _FIX.fullmatch(fix)):
        raise UsageError(f"--fix {fix!r}: write CELL=PIECE or NAME:CELL=PIECE, as in B2=568")
    name, typed, piece = parts.groups()
    meant = _meant(name, table, game, options)
    holders = [seat for seat in meant if game and seat.state and game.holds(seat.state, typed)]
    if len(meant) != 1 and not holders:
        advice = f"say whose board it is, as NAME:{typed}=..., with {_whose(table, game)}"
        raise UsageError(f"--fix {fix!r}: {advice}")
    for seat in holders or meant:
        if game and seat.state:  # otherwise the input's refusal is the thing to report
            try:
                cell = game.cell(seat.state, typed)
                seat.state = game.corrected(seat.state, cell, piece)
            except ValueError as error:
                raise UsageError(f"--fix {fix!r}: {error}") from None
            seat.corrected.add(cell)


def parse_claims(texts: Sequence[str]) -> int | dict[str, int] | None:
    claims: dict[str, int] = {}
    for text in texts:
        if not (parts := re.fullmatch(r"(?:(.*)[=:])?\s*(-?\d{1,6})\s*", text)):
            raise UsageError(f"--claimed {text!r}: write POINTS or NAME=POINTS, as in anna=181")
        name, points = parts[1] or "", int(parts[2])
        if claims.setdefault(name, points) != points:
            raise UsageError(f"--claimed {text!r}: give one claim for each player or turn")
    if "" in claims and len(texts) > 1:
        raise UsageError("--claimed: say whose each score is, as in anna=181")
    return claims.get("", claims or None)


def note_claims(
    claimed: int | Mapping[str, int],
    table: Sequence[Seat],
    game: Game[Any] | None,
    options: Options | None = None,
) -> None:
    """A claim is about one board or one turn: the latest, where it could be about several."""
    named = claimed.items() if isinstance(claimed, Mapping) else [(None, claimed)]
    for name, points in named:
        if not isinstance(points, int):
            raise UsageError(f"--claimed takes a whole number, not {points!r}")
        meant = _meant(name, table, game, options)
        if len(meant) != 1 and not (meant and game and game.in_turns):
            advice = f"say whose score it is, as NAME={points}, with {_whose(table, game)}"
            raise UsageError(f"--claimed: {advice}")
        meant[-1].claimed = points
