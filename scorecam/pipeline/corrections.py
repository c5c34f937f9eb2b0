"""What a person says about a player's entry: `--fix` and `--claimed`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from scorecam.core.game import Game
from scorecam.core.options import Options
from scorecam.core.results import UsageError
from scorecam.core.words import either, joined, listed, name_key, quoted, reason, say
from scorecam.pipeline.entrants import Entrant

CLAIMED_TOTAL = "--claimed-total"

_FIX = re.compile(r"(?:(.*):)?\s*([^:=\s]+)\s*=(.+)", re.DOTALL)


def _meant(
    name: str | None, table: Sequence[Entrant], game: Game[Any] | None, options: Options | None
) -> list[Entrant]:
    """A turn answers to its number, from the starter's 0, else to its file's or player's name."""
    if name is None:
        return list(table)
    key = name_key(name)
    if not (game and game.in_turns):
        return [entrant for entrant in table if name_key(entrant.name) == key]
    if numbered := [entrant for n, entrant in enumerate(table) if key in (str(n), f"{n:02}")]:
        return numbered
    if by_file := [entrant for entrant in table if key in _file_names(entrant)]:
        return by_file
    takers = [entrant.name for entrant in table]
    if options and options.players:  # who took a turn depends on what happened before it
        sheets = game.score([entrant.player for entrant in table], options)
        takers = [sheet.player or "" for sheet in sheets]
    return [entrant for entrant, taker in zip(table, takers, strict=True) if name_key(taker) == key]


def _file_names(entrant: Entrant) -> set[str]:
    paths = [parsed.input.path for parsed in entrant.parsed_inputs if parsed.input.path]
    return {name_key(name) for path in paths for name in (path.stem, path.name)}


def _whose(table: Sequence[Entrant], game: Game[Any] | None) -> str:
    if game and game.in_turns:
        return say("the turn's number from 0 to {count}", count=len(table) - 1)
    return listed((entrant.name for entrant in table), "or")


def parse_fix(fix: str) -> tuple[str | None, str, str]:
    """The name if it has one, the cell, and the piece."""
    if not (parts := _FIX.fullmatch(fix)):
        raise about(
            f"--fix {quoted(fix)}", say("write CELL=PIECE or NAME:CELL=PIECE, as in B2=568")
        )
    return parts[1], parts[2], parts[3]


def apply_fix(
    fix: str, table: Sequence[Entrant], game: Game[Any] | None, options: Options | None = None
) -> None:
    """A piece that is named in place of its cell is corrected on every table meant that has it."""
    name, typed, piece = parse_fix(fix)
    meant = _meant(name, table, game, options)
    holders = [
        entrant for entrant in meant if game and entrant.state and game.holds(entrant.state, typed)
    ]
    if len(meant) != 1 and not holders:
        advice = say(
            "say whose board it is, as NAME:{typed}=..., with {whose}",
            typed=typed,
            whose=_whose(table, game),
        )
        raise about(f"--fix {quoted(fix)}", advice)
    try:
        for entrant in holders or meant:
            if game:
                entrant.correct(game, typed, piece)
    except ValueError as error:
        raise about(f"--fix {quoted(fix)}", reason(error)) from None


def about(flag: str, message: str) -> UsageError:
    return UsageError(either(joined(": ", [flag, message]), message))


def parse_claims(texts: Sequence[str], flag: str = "--claimed") -> int | dict[str, int] | None:
    claims: dict[str, int] = {}
    for text in texts:
        if not (parts := re.fullmatch(r"(?:(.*)[=:])?\s*(-?\d{1,6})\s*", text)):
            raise about(
                f"{flag} {quoted(text)}", say("write POINTS or NAME=POINTS, as in anna=181")
            )
        name, points = parts[1] or "", int(parts[2])
        if claims.setdefault(name, points) != points:
            raise about(f"{flag} {quoted(text)}", say("give one claim for each player or turn"))
    if "" in claims and len(texts) > 1:
        raise about(flag, say("say whose each score is, as in anna=181"))
    return claims.get("", claims or None)


def note_claims(
    claimed: int | Mapping[str, int],
    table: Sequence[Entrant],
    game: Game[Any] | None,
    options: Options | None = None,
) -> None:
    """A claim is about one board or one turn: the latest, where it could be about several."""
    named = claimed.items() if isinstance(claimed, Mapping) else [(None, claimed)]
    for name, points in named:
        if not isinstance(points, int):
            raise about(
                "--claimed", say("a claim is a whole number, not {points}", points=repr(points))
            )
        meant = _meant(name, table, game, options)
        if len(meant) != 1 and not (meant and game and game.in_turns):
            raise about("--claimed", whose_claim(points, _whose(table, game)))
        meant[-1].claimed = points


def whose_claim(points: int, whose: str) -> str:
    return say("say whose score it is, as NAME={points}, with {whose}", points=points, whose=whose)
