"""Applies `--fix` and `--claimed` to the entries that they are about."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from scorecam.core.game import Game
from scorecam.core.options import Options
from scorecam.core.words import quoted, reason, say
from scorecam.pipeline import round_kinds
from scorecam.pipeline.claim_flags import about, whose_claim
from scorecam.pipeline.entrants import Entrant

_FIX = re.compile(r"(?:(.*):)?\s*([^:=\s]+)\s*=(.+)", re.DOTALL)


def parse_fix(fix: str) -> tuple[str | None, str, str]:
    """Splits `NAME:CELL=PIECE` into its three parts. The name is None if it is left out."""
    if not (parts := _FIX.fullmatch(fix)):
        raise about(
            f"--fix {quoted(fix)}", say("write CELL=PIECE or NAME:CELL=PIECE, as in B2=568")
        )
    return parts[1], parts[2], parts[3]


def apply_fix(fix: str, table: Sequence[Entrant], game: Game[Any] | None, options: Options) -> None:
    """Applies one fix. If it names a piece in place of a cell, it applies to all turns that have
    that piece.
    """
    name, typed, piece = parse_fix(fix)
    kind = round_kinds.of(game)
    meant = table if name is None else kind.meant(name, table, game, options)
    holders = [
        entrant for entrant in meant if game and entrant.state and game.holds(entrant.state, typed)
    ]
    if len(meant) != 1 and not holders:
        advice = say(
            "say whose board it is, as NAME:{typed}=..., with {whose}",
            typed=typed,
            whose=kind.choices(table),
        )
        raise about(f"--fix {quoted(fix)}", advice)
    try:
        for entrant in holders or meant:
            if game:
                entrant.correct(game, typed, piece)
    except ValueError as error:
        raise about(f"--fix {quoted(fix)}", reason(error)) from None


def note_claims(
    claimed: int | Mapping[str, int],
    table: Sequence[Entrant],
    game: Game[Any] | None,
    options: Options,
) -> None:
    """Gives each claim to the board, hand or turn that it is about."""
    kind = round_kinds.of(game)
    named = claimed.items() if isinstance(claimed, Mapping) else [(None, claimed)]
    for name, points in named:
        if not isinstance(points, int):
            raise about(
                "--claimed", say("a claim is a whole number, not {points}", points=repr(points))
            )
        meant = table if name is None else kind.meant(name, table, game, options)
        if (claimant := kind.claimant(meant)) is None:
            raise about("--claimed", whose_claim(points, kind.choices(table)))
        claimant.claimed = points
