"""Whose turn each table is, and how many play."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorecam.core.game import Player, Sheet
from scorecam.core.reading import P
from scorecam.core.results import Problem
from scorecam.core.textform import PASS
from scorecam.core.words import either, name_key, say
from scorecam.games.square.table import SquareTable

MISSED_PHOTO = "missed-photo"
ACCEPT = either(say("`ruling: accept`"), say('"{label}"', label=say("Accept as shown")))

_UNCHANGED = Problem(
    "unchanged-table",
    say(
        "nothing has changed since the table before; if this is a second photo of that turn, "
        "take it out; if it is a pass, say so with {accept}",
        accept=ACCEPT,
    ),
)


class Seats(NamedTuple):
    """`known` has the keys of the sure players' names. `sizes` are the possible player counts."""

    known: list[str]
    sizes: range

    def of(self, player: str | None) -> int | None:
        key = name_key(player or "")
        return self.known.index(key) if key in self.known else None


def seats(
    takers: Sequence[str], players: Sequence[str], allowed: tuple[int, int], *, is_whole: bool
) -> Seats:
    """Who plays, judged by the name on each turn (`takers`) and by the listed `players`.

    `allowed` is the fewest and the most players that the rules allow.
    A name that is neither listed nor used twice may be just a file's. Whoever is listed, but has
    no turn in a game that `is_whole` from its beginning, plays elsewhere.
    """
    fewest_allowed, most_allowed = allowed
    turns, listed = Counter(map(name_key, takers)), set(map(name_key, players))
    known = [name for name in turns if name in listed or turns[name] > 1]
    if len(known) > most_allowed or len(listed.union(known)) < fewest_allowed:
        known = []
    everyone = min(len(listed.union(turns)), most_allowed)
    if len(known) == len(turns) >= fewest_allowed and min(turns.values()) > 1:
        fewest, most = len(known), len(known) if is_whole else everyone
    elif fewest_allowed <= len(listed) <= most_allowed:
        fewest, most = max(len(known), len(listed)), everyone
    else:
        fewest, most = max(len(known), fewest_allowed), most_allowed
    return Seats(known, range(fewest, most + 1))


def attributed(
    inputs: Sequence[Player[SquareTable[P]]],
    found: Sequence[Sheet],
    nobodys: Collection[int],
    repeats: Collection[int],
    players: Sequence[str],
) -> Iterator[Sheet]:
    """The sheets with their `player` set, but for the tables that are `nobodys` turn.

    Turns rotate, and continue from any named player. `repeats` are photos that show nothing new.
    """
    first = next((n for n, player in enumerate(inputs) if not _passes(player)), None)
    takers = [player.name for n, player in enumerate(inputs) if n != first or n not in nobodys]
    order = _as_they_sat(takers, players)
    keys, due = list(map(name_key, order)), 0
    for number, (player, sheet) in enumerate(zip(inputs, found, strict=True)):
        codes = {problem.code for problem in sheet.problems}
        if number in nobodys or (_passes(player) and not order and player.name == PASS):
            yield sheet  # nobody's turn, or nobody's that we know of
            continue
        if name_key(player.name) in keys:
            due = keys.index(name_key(player.name))
        elif order and MISSED_PHOTO in codes:
            note = say(
                "taken for two turns, the first of them {first}'s", first=order[due % len(order)]
            )
            sheet, due = sheet.noted(note), due + 1
        name = player.name if player.named or not order else order[due % len(order)]
        is_by_order = order and not player.named and name_key(player.name) not in keys
        if is_by_order and number in repeats and number + 1 < len(inputs):
            # If it is no pass, every later turn goes to the wrong player.
            sheet = replace(sheet, obstacles=(*sheet.obstacles, _UNCHANGED))
        yield replace(sheet, player=name)
        due += 1


def _as_they_sat(takers: Sequence[str], players: Sequence[str]) -> Sequence[str]:
    """`players` as listed, unless the named turns more often go round in another order."""
    keys, size = list(map(name_key, players)), len(players)
    named = list(map(name_key, takers))
    rounds = {n: named[n : n + size] for n in range(len(named))}
    rounds = {n: one for n, one in rounds.items() if keys and sorted(one) == sorted(keys)}
    cycles = {n: _begun_at(one, one.index(keys[0])) for n, one in rounds.items()}
    votes = Counter(cycles.values())
    usual = max(cycles, key=lambda n: votes[cycles[n]], default=None)
    if usual is None or votes[cycles[usual]] == votes[tuple(keys)]:
        return players
    return [players[keys.index(key)] for key in _begun_at(rounds[usual], -usual % size)]


def _begun_at(cycle: Sequence[str], first: int) -> tuple[str, ...]:
    return (*cycle[first:], *cycle[:first])


def _passes(player: Player[SquareTable[P]]) -> bool:
    return player.state is not None and not player.state.readings
