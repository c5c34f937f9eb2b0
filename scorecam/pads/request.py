"""The options that a person can give for a play, apart from corrections."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from scorecam.forms.form import Form, Wins
from scorecam.pads.sum_search import Sums

Columns: TypeAlias = Literal["players", "rounds", "games"]
"""What a sheet's columns are. With `rounds`, each player has a row."""

NO_GAME = "none"
"""The game name which says that the sheet is a plain pad, and none of the forms."""


@dataclass(frozen=True)
class PadRequest:
    """A blank among `players` leaves that one unnamed. With `is_plain`, no form is looked for."""

    players: Sequence[str] = ()
    form: Form | None = None
    is_plain: bool = False
    sums: Sums | None = None
    wins: Wins | None = None
    columns: Columns | None = None
