"""The ways to fill a round: a board each, a hand each, a series of turns, or a pad.

A game names its own as `Game.round_kind`. What a kind needs beyond the standard library is in
`pipeline/round_kinds.py`.
"""


class RoundKind:
    """Each player hands in one finished board. The other kinds say how they differ from that."""

    name = "boards"
    numbers_inputs = False
    """Whether the inputs show one shared table at different times, so that each has a number."""
    admits_latecomers = True
    """Whether a player can still join a table at which something has been handed in."""
    ends_within_round = False
    """Whether a game that is not over goes on in the same round, and not with a further one."""
    pieces_stay_put = True
    """Whether two inputs of one player must show each piece in the same cell."""
    needs_totals = True
    """Whether each input has a total. The table at the start of a game of turns has none."""

    def player_of(self, name: str, taker: str | None) -> str | None:
        """Whose points an entry called `name` has. The rules may have named a turn's `taker`."""
        return name

    def __repr__(self) -> str:
        return f"scorecam.{self.name.upper()}"


class _Hands(RoundKind):
    """Each player hands in the pieces that they hold or took. Where those lie does not matter."""

    name = "hands"
    pieces_stay_put = False


class _PadRound(RoundKind):
    """A score pad has a column for each player. There are no pieces."""

    name = "pad"
    pieces_stay_put = False


class _Turns(RoundKind):
    """The players share one table, which is handed in at the start and after each turn."""

    name = "turns"
    numbers_inputs = True
    admits_latecomers = False
    ends_within_round = True
    needs_totals = False
    pieces_stay_put = False

    def player_of(self, name: str, taker: str | None) -> str | None:
        return taker or None


BOARDS = RoundKind()
HANDS: RoundKind = _Hands()
TURNS: RoundKind = _Turns()
PAD: RoundKind = _PadRound()
