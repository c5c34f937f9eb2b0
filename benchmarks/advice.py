"""How good the advice is, and how long it takes beside scoring a photo.

Usage: python -m benchmarks.advice best|limit|crowded SCORES PHOTO, turns SCORES, or cells
"""

import json
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import accumulate
from operator import or_
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import typer
from joblib import Parallel, delayed

import scorecam
from scorecam.core.reading import Reading
from scorecam.core.squaregrid import Place, top_left
from scorecam.games.iota import IOTA
from scorecam.games.iota.cards import DECK, WILD, Card, CardTable
from scorecam.games.take_it_easy import TAKE_IT_EASY, variants
from scorecam.games.take_it_easy.advice import hindsight

app = typer.Typer()

_EMPTY_PILE = 66 - 2 * 4
"""The cards on the table when two players hold all the others."""
_FULL_TABLE = range(57, 64)
"""Cards. Few logged tables have exactly 60, and a wild left for the hand."""


class LoggedTurn(NamedTuple):
    """`hand` has the cards that were given for wilds, and the others that were played."""

    table: str
    hand: list[str]
    score: int
    last: bool


def rows(scores: Path, game: str) -> list[dict[str, Any]]:
    return list(map(json.loads, (scores / f"{game}.jsonl").read_text("utf-8").splitlines()))


def _typed(cards: Mapping[Place, Card]) -> str:
    corner = top_left(list(cards))
    return IOTA.write(CardTable({at.minus(corner): Reading(card) for at, card in cards.items()}))


def _laid(logged: Mapping[str, str]) -> dict[Place, Card]:
    return {Place(*map(int, at.split(","))): IOTA.parse_piece(card) for at, card in logged.items()}


def logged_games(scores: Path) -> Iterator[list[str]]:
    """The starter, and the table after each turn."""
    for row in rows(scores, "iota"):
        steps = (turn["swapped"] | turn["placed"] for turn in row["turns"])
        yield [_typed(_laid(cards)) for cards in accumulate(steps, or_, initial=row["start"])]


def logged_turns(scores: Path) -> Iterator[LoggedTurn]:
    """Without passes. A turn's cards are taken for the whole hand, which may then end the game."""
    for row, tables in zip(rows(scores, "iota"), logged_games(scores), strict=True):
        for turn, table in zip(row["turns"], tables, strict=False):
            hand, given = [*turn["placed"].values()], [*turn["swapped"].values()]
            for _ in range(min(len(given), hand.count("W"))):
                hand.remove("W")
            is_empty = len(table.replace(".", "").split()) >= _EMPTY_PILE
            ends = is_empty and len(turn["placed"]) == len(hand + given)
            score = turn["score"] * (2 if ends and not turn["last"] else 1)
            if turn["placed"]:
                yield LoggedTurn(table, hand + given, score, is_empty)


def _seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def _against(photo: Path, jobs: list[Callable[[], object]]) -> str:
    """Each job takes turns with the photo, so that a busy machine slows both alike."""
    scorecam.score(photo)
    times = [(_seconds(job), _seconds(lambda: scorecam.score(photo))) for job in jobs]
    ours, plain = (statistics.median(column) for column in zip(*times, strict=True))
    ratios = f"{ours / plain:.2f} x, and the longest {max(times)[0] / plain:.2f} x"
    return f"median {1000 * ours:.0f} ms against {1000 * plain:.0f} ms: {ratios}"


@app.command()
def best(scores: Path, photo: Path) -> None:
    """Take it Easy's best boards. None is remembered from the one before."""

    def solved(row: Mapping[str, Any]) -> bool:
        hindsight.proof.cache_clear()
        found = scorecam.score(row["state"], best=True).entries[0].best
        return found is not None and found.proved and found.total == row["best"]

    boards = rows(scores, "take-it-easy")
    print(f"equalled and proved: {sum(map(solved, boards))} of {len(boards)}")
    for kind, own in (("all", boards), ("played", [row for row in boards if "called" in row])):
        print(f"{kind}:", _against(photo, [partial(solved, row) for row in own]))


@app.command()
def limit(scores: Path, photo: Path) -> None:
    """The Nexus boards of another program's hill climbing."""
    entries = list[scorecam.Entry]()

    def solve(row: Mapping[str, Any]) -> None:
        entries.extend(scorecam.score(row["state"], rules=row["rules"], best=True).entries)

    print(_against(photo, [partial(solve, row) for row in rows(scores, "take-it-to-the-limit")]))
    figures = [(e.total, e.best.total, e.best.bound) for e in entries if e.best]
    own, found, bound = map(statistics.mean, zip(*figures, strict=True))
    print(f"{len(figures)} boards, on average {own:.0f}, found {found:.0f}, bound {bound:.0f}")


@app.command()
def turns(scores: Path) -> None:
    """IOTA's hint for the cards of every logged turn."""
    tally = Counter[str]()
    for table, hand, score, last in logged_turns(scores):
        moves = scorecam.hint(table, hand=hand).moves
        for move in moves:
            ends = last and len(move.played) == len(hand)
            (entry,) = scorecam.score(move.state, played=move.played, last=ends).entries
            faults = {problem.code for problem in entry.problems} - {"unclear-end"}
            tally.update(moves=1, legal=not faults and entry.total == move.total)
        tally.update(turns=1, below=moves[0].total < score, above=moves[0].total > score)
    print(dict(tally))


@app.command()
def crowded(scores: Path, photo: Path) -> None:
    """The time for IOTA's hint near the end of a game, with three cards and a wild in hand."""
    jobs: list[Callable[[], object]] = []
    for table in (turn.table for turn in logged_turns(scores)):
        cards = [card for card in table.split() if card != "."]
        left = [str(card) for card in DECK if str(card) not in cards]
        if len(cards) in _FULL_TABLE and cards.count(str(WILD)) < 2:
            jobs.append(partial(scorecam.hint, table, hand=[*left[:3], str(WILD)]))
    print(f"{len(jobs)} tables of about 60 cards:", _against(photo, jobs))


def follow_the_hints(seed: int) -> int:
    """The total of one game of Take it Easy."""
    state, tiles = TAKE_IT_EASY.blank, TAKE_IT_EASY.tiles
    for tile in Random(seed).sample(tiles.all, variants.CALLS):
        state = scorecam.hint(state, tile=tiles.spell(tile), game=TAKE_IT_EASY.name).moves[0].state
    return scorecam.score(state).entries[0].total or 0


@app.command()
def cells(count: int = 1000) -> None:
    """Whole games of Take it Easy, in which each tile goes where the hint says."""
    totals = Parallel(n_jobs=-1)(delayed(follow_the_hints)(seed) for seed in range(count))
    error = statistics.stdev(totals) / count**0.5
    print(f"mean {statistics.mean(totals):.1f} +- {error:.1f}, from {min(totals)} to {max(totals)}")


if __name__ == "__main__":
    app()
