"""Which round a name or a number means, and in which order rounds were played."""

import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from scorecam.events.model import Name

_NUMBERED = re.compile(r"(\D*)(\d{1,6})(\D*)")
_ROUND_WORDS = ("", "r", "rd", "round", "runde", "game", "spiel")
"""Words that add nothing to a number: `R2`, `Round 2` and `Spiel 2` are all round 2."""
_STAGES = ("quarter|viertel", "semi|halb", "final")
"""Rounds with these words most likely come last, in this order."""


class _Numbered(NamedTuple):
    words: str
    number: int


def _numbered(name: Name) -> _Numbered | None:
    if not (parts := _NUMBERED.fullmatch(name.key)):
        return None
    words = re.sub(r"[\W_]", "", parts[1] + parts[3])
    return _Numbered("" if words in _ROUND_WORDS else words, int(parts[2]))


def matching(wanted: Name, rounds: Collection[Name]) -> Name | None:
    """The round called `wanted`, or else the only one with its number: `3` matches `Round 3`."""
    if wanted in rounds:
        return next(name for name in rounds if name == wanted)
    mine = _numbered(wanted)
    alike = [
        name
        for name in rounds
        if mine
        and (theirs := _numbered(name))
        and mine.number == theirs.number
        and (mine.words == theirs.words or "" in (mine.words, theirs.words))
    ]
    return alike[0] if len(alike) == 1 else None


def is_beyond(wanted: Name, rounds: Collection[Name]) -> bool:
    """Whether `wanted` has a higher number than all the `rounds`."""
    mine, others = _numbered(wanted), list(map(_numbered, rounds))
    return mine is not None and all(other and other.number < mine.number for other in others)


def by_name(rounds: Collection[Name]) -> tuple[list[Name], bool]:
    """The rounds in their likeliest order, and whether it is certain, as with numbers or dates."""
    numbered = {name: own for name in rounds if (own := _numbered(name))}
    if len(numbered) == len(rounds) and len({own.words for own in numbered.values()}) == 1:
        in_order = sorted(rounds, key=lambda name: (numbered[name].number, name.key))
        return in_order, len(set(numbered.values())) == len(rounds)
    in_order = sorted(rounds, key=lambda name: (_stage(name), name.natural))
    are_dated = all(re.match(r"20\d\d-\d\d-\d\d", name.key) for name in rounds)
    days = {name.key[: len("2026-05-02")] for name in rounds}
    return in_order, len(rounds) < 2 or (are_dated and len(days) == len(rounds))


def _stage(name: Name) -> int:
    return next((n for n, words in enumerate(_STAGES, 1) if re.search(words, name.key)), 0)


class RoundOrder(NamedTuple):
    """`begun` is in order, and includes the `unplanned`. `every` adds the `unplayed` rounds."""

    begun: Sequence[Name]
    unplayed: Sequence[Name]
    unplanned: Sequence[Name]
    is_known: bool
    every: Sequence[Name]


def planned(begun: Collection[Name], wanted: int | Sequence[str]) -> RoundOrder:
    """`wanted` is the setting `rounds`: a count, the rounds' names in order, or 0 for no plan."""
    in_order, is_known = by_name(begun)
    if isinstance(wanted, int):
        # With three rounds planned, `Round 2` implies `Round 1`, but `Round 9` begins at 9.
        is_from_one = all(one and one.number <= wanted for one in map(_numbered, begun))
        free = free_names(in_order, first=1 if is_from_one else None)
        unplayed = list(itertools.islice(free, max(wanted - len(begun), 0)))
        every = by_name([*begun, *unplayed])[0] if is_from_one and is_known else []
        unplanned = in_order[wanted:] if wanted else []
        return RoundOrder(in_order, unplayed, unplanned, is_known, every or [*in_order, *unplayed])
    listed = list(map(Name, wanted))
    others = [name for name in in_order if name not in listed]
    found = {name: matching(name, in_order if name in begun else others) for name in listed}
    own = list(dict.fromkeys(name for name in found.values() if name))
    unplanned = [name for name in in_order if name not in own]
    unplayed_names = [name for name, match in found.items() if match is None]
    every = list(dict.fromkeys([*(match or name for name, match in found.items()), *unplanned]))
    return RoundOrder([*own, *unplanned], unplayed_names, unplanned, is_known=True, every=every)


def free_names(rounds: Sequence[Name], first: int | None = None) -> Iterator[Name]:
    """Names for new rounds, in the style of the last: `Round 02` is followed by `Round 03`.

    They count from `first`, if it is given. Rounds without a number count too, so `Heat` is
    followed by `2`.
    """
    taken = {own.number for name in rounds if (own := _numbered(name))}
    parts = _NUMBERED.fullmatch(rounds[-1].text) if rounds and by_name(rounds)[1] else None
    before, digits, after = parts.groups() if parts else ("", "", "")
    width = len(digits) if digits.startswith("0") else 1
    highest = max([*taken, 0 if all(map(_numbered, rounds)) else len(rounds)])
    numbers = itertools.count(highest + 1 if first is None else first)
    return (Name(f"{before}{n:0{width}}{after}") for n in numbers if n not in taken)
