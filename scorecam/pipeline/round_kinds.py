"""How the inputs, corrections and claims of a round find their entries, for each kind of round."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scorecam.core import tags
from scorecam.core.claims import Slip
from scorecam.core.game import Game, Sheet
from scorecam.core.options import Options
from scorecam.core.results import Entry, Standing
from scorecam.core.round_kinds import TURNS
from scorecam.core.words import listed, name_key, say
from scorecam.pads import claims as pad_claims
from scorecam.pads import turns as pad_turns
from scorecam.pipeline import claims
from scorecam.pipeline.entrants import Entrant
from scorecam.pipeline.parsing import ParsedInput

Claims = int | Mapping[str, int] | None

_TURN_FILE = re.compile(r"\d{1,3}-(.+)")
_TURN_NUMBER = re.compile(r"\d{1,3}(?!\d)")


class EntryPerPlayer:
    """For boards, hands and pads."""

    pad_remarks: Callable[..., list[pad_claims.ClaimCheck]] = staticmethod(pad_claims.check_boards)

    def input_names(self, options: Options) -> Sequence[str]:
        """The names that go to the inputs in their order."""
        return options.players

    def entrants(self, named: Sequence[tuple[str, ParsedInput]]) -> list[Entrant]:
        """Inputs with one name are one player's."""
        table: dict[str, Entrant] = {}
        for name, parsed in named:
            table.setdefault(name_key(name), Entrant(name)).parsed_inputs.append(parsed)
        return list(table.values())

    def meant(
        self, name: str, table: Sequence[Entrant], game: Game[Any] | None, options: Options
    ) -> list[Entrant]:
        """Those that a correction or a claim means by this name."""
        return [entrant for entrant in table if name_key(entrant.name) == name_key(name)]

    def choices(self, table: Sequence[Entrant]) -> str:
        """The names that `meant` takes, for a message."""
        return listed((entrant.name for entrant in table), "or")

    def claimant(self, meant: Sequence[Entrant]) -> Entrant | None:
        """Which of these a claim is about, if that is clear."""
        return meant[0] if len(meant) == 1 else None

    def mix_ups(self, number: int, entries: Sequence[Entry]) -> Iterator[Slip]:
        """The other numbers of the round that could have been claimed for this entry."""
        entry = entries[number]
        return claims.neighbours(
            entry.total, [(e.name, e.total) for e in entries if e is not entry]
        )

    def claims_of_entries(self, claimed: Claims, claimed_total: Claims) -> Sequence[Claims]:
        """A player's one entry is their whole total."""
        return claimed, claimed_total

    def with_claimed_totals(
        self,
        claimed: Claims,
        entries: list[Entry],
        sheets: Sequence[Sheet],
        ranking: list[Standing],
    ) -> tuple[list[Entry], list[Standing]]:
        """Checks the claims that are about no single entry."""
        return entries, ranking


@dataclass(frozen=True)
class EntryPerTurn(EntryPerPlayer):
    """`first` is the number of the first table: 0 if that is a starter, and otherwise 1."""

    first: int
    pad_remarks = staticmethod(pad_turns.check_turns)

    def input_names(self, options: Options) -> Sequence[str]:
        """The players are the order of play, which the rules apply."""
        return ()

    def entrants(self, named: Sequence[tuple[str, ParsedInput]]) -> list[Entrant]:
        """One for each input. A ruling alone is about the turn before it, if by that player."""
        table: list[Entrant] = []
        for name, parsed in named:
            given = parsed.name if parsed.number else parsed.input.name or parsed.name
            given = given or (name if tags.only(parsed.tags) else None)
            if table and _is_about(parsed, given, table[-1]):
                table[-1].parsed_inputs.append(parsed)
            else:
                numbered = None if given else _TURN_FILE.fullmatch(name)
                table.append(
                    Entrant(numbered[1] if numbered else name, [parsed], named=bool(given))
                )
        return table

    def meant(
        self, name: str, table: Sequence[Entrant], game: Game[Any] | None, options: Options
    ) -> list[Entrant]:
        """A turn answers to its number, or else to its file's or its player's name."""
        key = name_key(name)
        if numbered := [
            one for n, one in enumerate(table, self.first) if key in (str(n), f"{n:02}")
        ]:
            return numbered
        if by_file := [entrant for entrant in table if key in _file_names(entrant)]:
            return by_file
        takers = [entrant.name for entrant in table]
        if game and options.players:  # who took a turn depends on what happened before it
            sheets = game.score([entrant.player for entrant in table], options)
            takers = [sheet.player or "" for sheet in sheets]
        return [e for e, taker in zip(table, takers, strict=True) if name_key(taker) == key]

    def choices(self, table: Sequence[Entrant]) -> str:
        return say(
            "the turn's number from {first} to {last}",
            first=self.first,
            last=self.first + len(table) - 1,
        )

    def claimant(self, meant: Sequence[Entrant]) -> Entrant | None:
        """The latest turn."""
        return meant[-1] if meant else None

    def mix_ups(self, number: int, entries: Sequence[Entry]) -> Iterator[Slip]:
        return claims.running_totals(entries[: number + 1])

    def claims_of_entries(self, claimed: Claims, claimed_total: Claims) -> Sequence[Claims]:
        return (claimed,)

    def with_claimed_totals(
        self,
        claimed: Claims,
        entries: list[Entry],
        sheets: Sequence[Sheet],
        ranking: list[Standing],
    ) -> tuple[list[Entry], list[Standing]]:
        if claimed is None:
            return entries, ranking
        return claims.of_the_sums(claimed, entries, sheets, ranking, self.first)


def of(game: Game[Any] | None) -> EntryPerPlayer:
    return EntryPerTurn(game.first_turn) if game and game.round_kind is TURNS else EntryPerPlayer()


def _file_names(entrant: Entrant) -> set[str]:
    paths = [parsed.input.path for parsed in entrant.parsed_inputs if parsed.input.path]
    return {name_key(name) for path in paths for name in (path.stem, path.name)}


def _is_about(parsed: ParsedInput, player: str | None, turn: Entrant) -> bool:
    paths = filter(None, (parsed.input.path, turn.parsed_inputs[0].input.path))
    numbers = {int(number[0]) for path in paths if (number := _TURN_NUMBER.match(path.name))}
    same_player = not player or name_key(player) == name_key(turn.name)
    return bool(parsed.ruling) and not parsed.state and same_player and len(numbers) < 2
