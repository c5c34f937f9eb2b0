"""How often a slip in adding up is explained first, and a gap that is no slip explained at all.

Usage: python -m benchmarks.slips SCORES [--count N] [--seed S]

The slips are made here from a breakdown's items. Each kind that a score allows is as likely as any.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import typer

import scorecam
from benchmarks.advice import logged_games, rows
from scorecam import Claim, Entry, Item

_WIDEST_GAP = 60


class _Slip(NamedTuple):
    """`words` must all stand in its explanation."""

    kind: str
    change: int
    words: tuple[str, ...]


class _Case(NamedTuple):
    total: int
    slips: Sequence[_Slip]
    check: Callable[[int], Claim | None]


def _in_adding(terms: Sequence[int], others: Sequence[tuple[str, int]]) -> Iterator[_Slip]:
    total = sum(terms)
    text = str(total)
    for n in range(total < 0, len(text) - 1):
        if (other := text[:n] + text[n + 1] + text[n] + text[n + 2 :]).lstrip("-")[0] != "0":
            yield _Slip("swapped digits", int(other) - total, ("swapped digits",))
    for place in (10, 100):
        if sum(term % place for term in terms if term > 0) >= place:
            yield _Slip("dropped carry", -place, ("dropped carry",))
            yield _Slip("carry too many", place, ("carry too many",))
    for number in (total, *terms):
        for one in re.finditer("1", str(number)):
            wrong = int(f"{one.string[: one.start()]}7{one.string[one.end() :]}")
            yield _Slip("1 as 7", wrong - number, ("1 read as a 7",))
    for name, points in others:
        yield _Slip("neighbour's total", points - total, (f"total of {name}",))


def _of_a_board(entry: Entry) -> Iterator[_Slip]:
    for miss in entry.misses:
        yield _Slip("broken line", miss.points, ("broken line", miss.label))
    for item in entry.items:
        yield _Slip("forgotten", -item.points, (f"forgotten: {item.label}",))
        yield _Slip("added twice", item.points, (f"twice: {item.label}",))
        for change in (-1, 1) if item.kind == "line" else ():
            length = len(item.cells)
            words = f"length of {length + change} for {item.label}"
            yield _Slip("length", change * item.points // length, (words,))


def _of_a_turn(items: Sequence[Item]) -> Iterator[_Slip]:
    total, factor = sum(i.points for i in items), 2 ** sum(i.kind == "doubling" for i in items)
    yield _Slip("doubling", total, ("doubling too many",))
    if factor > 1:
        yield _Slip("doubling", -total // 2, ("no doubling",))
    for line in (item for item in items if item.kind == "line"):
        yield _Slip("forgotten", -factor * line.points, (f"forgotten: {line.label}",))
        yield _Slip("added twice", factor * line.points, (f"twice: {line.label}",))


def _of_a_hand(entry: Entry) -> Iterator[_Slip]:
    counts = {piece.cell: int(piece.piece) for piece in entry.pieces}
    for item in entry.items:
        (colour,) = item.cells
        if colour == "red":
            yield _Slip("red as 1", -counts[colour], ("red cards counted as 1",))
            yield _Slip("red as 4", 2 * counts[colour], ("face value",))
            yield _Slip("red left out", -item.points, ("red cards left out",))
        else:
            yield _Slip("majority", -item.points or counts[colour], (colour,))


def _round(
    sources: Sequence[str], own: Callable[[Entry], Iterator[_Slip]], **options: Any
) -> _Case:
    """About its first player."""
    named = dict(zip(("anna", "ben", "cem", "dee"), sources, strict=False))
    entry, *others = scorecam.score(named, **options).entries
    terms, totals = [i.points for i in entry.items], [(o.name, o.total or 0) for o in others]

    def check(claimed: int) -> Claim | None:
        return scorecam.score(named, claimed={"anna": claimed}, **options).entries[0].claim

    return _Case(sum(terms), [*own(entry), *_in_adding(terms, totals)], check)


def _dealt(dice: Random) -> list[str]:
    hands = [Counter[str]() for _ in range(4)]
    for card in dice.sample(["blue", "yellow", "green"] * 14 + ["red"] * 8, 42):
        dice.choice(hands)[card] += 1
    return ["".join(f"{colour}: {count}\n" for colour, count in hand.items()) for hand in hands]


def _cases(scores: Path) -> dict[str, Callable[[Random], _Case]]:
    played = [row["state"] for row in rows(scores, "take-it-easy") if "called" in row]
    limit, games = rows(scores, "take-it-to-the-limit"), list(logged_games(scores))

    @cache
    def turns(number: int) -> Sequence[Entry]:
        return scorecam.score(games[number], players=["anna", "ben"]).entries[1:]

    def easy(dice: Random) -> _Case:
        start = dice.randrange(0, len(played), 3)
        return _round(dice.sample(played[start : start + 3], 3), _of_a_board)

    def nexus(dice: Random) -> _Case:
        row = dice.choice(limit)
        return _round([row["state"]], _of_a_board, rules=row["rules"])

    def turn(dice: Random) -> _Case:
        entry = dice.choice([e for e in turns(dice.randrange(len(games))) if e.total])
        terms = [item.points for item in entry.items]

        def check(claimed: int) -> Claim | None:
            state = entry.state or ""
            return scorecam.score(state, played=entry.played, claimed=claimed).entries[0].claim

        # Lines are doubled after they are read, so only the total can be misread by itself.
        adding = [s for s in _in_adding(terms, ()) if s.kind != "1 as 7"]
        misread = [s for s in _in_adding([sum(terms)], ()) if s.kind == "1 as 7"]
        return _Case(sum(terms), [*_of_a_turn(entry.items), *adding, *misread], check)

    def whole(dice: Random) -> _Case:
        number = dice.randrange(len(games))
        own = {n: e for n, e in enumerate(turns(number), 1) if e.name == "anna" and e.total}
        other = sum(e.total or 0 for e in turns(number) if e.name == "ben")
        terms = [entry.total or 0 for entry in own.values()]
        slips = list(_in_adding(terms, [("ben", other)]))
        for n, entry in own.items():
            points = entry.total or 0
            slips += [
                _Slip("turn forgotten", -points, (f"forgotten: turn {n} ",)),
                _Slip("turn twice", points, (f"twice: turn {n} ",)),
                *(s._replace(words=(f"turn {n}:", *s.words)) for s in _of_a_turn(entry.items)),
            ]

        def check(claimed: int) -> Claim | None:
            sums = {"anna": claimed}
            result = scorecam.score(games[number], players=["anna", "ben"], claimed_total=sums)
            return next(player.claim for player in result.standings if player.name == "anna")

        return _Case(sum(terms), slips, check)

    def thirteen(dice: Random) -> _Case:
        return _round(_dealt(dice), _of_a_hand)

    return {"easy": easy, "nexus": nexus, "turn": turn, "game": whole, "thirteen": thirteen}


def main(scores: Path, count: int = 1000, seed: str = "exam", only: str = "") -> None:
    for name, make in _cases(scores).items():
        if only not in ("", name):
            continue
        dice, tally, missed = Random(seed), Counter[str](), Counter[str]()
        for _ in range(count):
            case = make(dice)
            slips = [slip for slip in case.slips if slip.change]
            kind = dice.choice(sorted({slip.kind for slip in slips}))
            slip = dice.choice([slip for slip in slips if slip.kind == kind])
            gap = dice.choice([-1, 1]) * dice.randint(1, _WIDEST_GAP)
            claim, random = (case.check(case.total + change) for change in (slip.change, gap))
            assert claim and random
            fits = [all(word in e[0] for word in slip.words) for e in claim.explanations]
            is_first = fits[:1] == [True]
            tally.update(first=is_first, listed=any(fits), random=bool(random.explanations))
            missed[kind] += not is_first
        shares = ", ".join(f"{key} {100 * number / count:.1f}%" for key, number in tally.items())
        print(f"{name}: {shares}; not first: {dict((+missed).most_common())}", flush=True)


if __name__ == "__main__":
    typer.run(main)
