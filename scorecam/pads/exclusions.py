"""Finds rows and columns that do not look like scores: round numbers, headings, ranks and bids.

Each gives a variant of the table without them. The written sums decide between the variants, and if
there are no sums, a person does.
"""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence

from scorecam.pads import sum_search
from scorecam.pads.adding import ScorePrior
from scorecam.pads.cells import GridPlace
from scorecam.pads.labels import Meaning
from scorecam.pads.tables import PlayerTable

_SUSPECT = 1.0
"""The evidence for leaving out what looks like a heading, a rank or a bid."""
_NUMBERED, _LEAST = 0.03, -5
"""The prior probability of players headed 1, 2, 3, and the least evidence to consider that."""
_POSSIBLE = 0.05
"""The least probability of a reading that is taken into account here."""
_YEARS = range(1950, 2100)
_HIGHEST_BID, _CLOSE_PAIR = 20, 0.8
"""The highest usual bid, and the most that its distance to its own score may be, as a share of its
distance to the next player's."""


def variants(table: PlayerTable, prior: ScorePrior) -> list[PlayerTable]:
    """The table itself, and one for each combination of suspect lines left out."""
    found = [table]
    finders: list[Callable[[PlayerTable], Iterator[PlayerTable]]] = [
        lambda one: _without_round_numbers(one, prior),
        _without_what_is_above,
        lambda one: _without_numbered_headings(one, prior),
        _without_ranks,
        _without_odd_labels,
        _without_bids,
    ]
    for finder in finders:
        found += [less for one in found for less in finder(one) if less.lines and less.length]
    return found


def _is_open(table: PlayerTable, step: int) -> bool:
    """Whether neither a label nor a person has said what this step is."""
    index = table.step_line(step).number
    return index not in table.steps.uses and table.steps.meaning(index) is None


def _chances(table: PlayerTable, places: Sequence[GridPlace]) -> list[float]:
    """The probabilities that the first place holds 1, the second 2, and so on."""
    return [table.number(place).readings.get(str(n), 0) for n, place in enumerate(places, 1)]


def _as_a_count(chances: Sequence[float], prior: ScorePrior) -> float:
    """The evidence that these numbers count 1, 2, 3 and so on, rather than being scores."""
    return sum(math.log((p + 0.002) / prior.density(n)) for n, p in enumerate(chances, 1))


def _without_round_numbers(table: PlayerTable, prior: ScorePrior) -> Iterator[PlayerTable]:
    """The table without its first line, if that may number the rounds."""
    if len(table.lines) < 2 or table.heads[0] in table.players.uses:
        return
    chances = _chances(table, [place for place in table.lines[0] if table.is_filled(place)])
    if len(chances) < 3 or sum(chance < _POSSIBLE for chance in chances) > len(chances) // 5:
        return
    evidence = _as_a_count(chances, prior)
    ends_early = not table.is_filled(table.lines[0][-1])
    nameless = table.players.words and table.heads[0] not in table.players.words
    evidence += math.log(0.5 if ends_early or nameless else 0.002)
    yield table.without_players([0], "rounds", evidence)


def _without_what_is_above(table: PlayerTable) -> Iterator[PlayerTable]:
    """The table without a year above it or, in a photo, any lone number there, such as a date."""

    def is_above(step: int) -> bool:
        filled = [place for place in table.step(step) if table.is_filled(place)]
        is_alone = 2 * len(filled) <= len(table.lines)
        is_a_year = len(filled) == 1 and any(value in _YEARS for value in table.values(filled))
        return _is_open(table, step) and (is_a_year or (is_alone and table.grid.is_a_photo))

    count = next((n for n in range(min(table.length, 3)) if not is_above(n)), 0)
    if count:
        yield table.without_steps(range(count), "above", _SUSPECT)


def _without_numbered_headings(table: PlayerTable, prior: ScorePrior) -> Iterator[PlayerTable]:
    """The table without a first step that numbers the players, or may be misread initials."""
    count, named = len(table.lines), table.players.words.keys() & set(table.heads)
    if count < 2 or table.length < 2 or len(named) == count or not _is_open(table, 0):
        return
    chances = _chances(table, table.step(0))
    is_numbered = sum(chance < _POSSIBLE for chance in chances) <= (count > 2)
    evidence = _as_a_count(chances, prior) + math.log(_NUMBERED) if is_numbered else -math.inf
    is_short = all(len(table.number(place).text) == 1 for place in table.step(0))
    is_ruled_off = table.length > 2 and not table.across and (sum_search.ruled(table, 1) or 0) > 0.5
    if evidence > _LEAST or (is_short and is_ruled_off and not named):
        yield table.without_steps([0], "headings", max(evidence, _SUSPECT))


def _without_ranks(table: PlayerTable) -> Iterator[PlayerTable]:
    """The table without its last step, if that may be the players' ranks, with at most one tie."""
    count, last = len(table.lines), table.length - 1
    if count < 2 or last < 2 or not _is_open(table, last):
        return
    ranks = [str(n) for n in range(1, count + 1)]
    readings = (table.number(place).readings for place in table.step(last))
    found = [
        next((t for t, p in own.items() if t in ranks and p > _POSSIBLE), None) for own in readings
    ]
    seen = [rank for rank in found if rank]
    if (
        len(seen) >= count - (count > 3)
        and len(set(seen)) >= count - 1 - (count > 4)
        and "1" in seen
    ):
        yield table.without_steps([last], "places", _SUSPECT)


def _without_odd_labels(table: PlayerTable) -> Iterator[PlayerTable]:
    """The table without steps after a labelled total, and named ones among numbered rounds."""
    indices = [table.step_line(n).number for n in range(table.length)]
    meanings = list(map(table.steps.meaning, indices))
    end = max(
        (n for n, meaning in enumerate(meanings) if meaning is Meaning.SUM), default=table.length
    )
    has_rounds = meanings.count(Meaning.ROUND) > 1
    steps = [
        n
        for n, meaning in enumerate(meanings)
        if indices[n] not in table.steps.uses and meaning is not Meaning.ROUND
        if n > end or (has_rounds and meaning is Meaning.NAME)
    ]
    if steps and end:
        yield table.without_steps(steps, "labelled", _SUSPECT)


def _without_bids(table: PlayerTable) -> Iterator[PlayerTable]:
    """The table without every other line, if those have small numbers and another sign of bids."""
    if table.across or len(table.lines) < 4 or table.length < 2 or table.players.uses:
        return
    for first in (1, 0):
        players = range(first, len(table.lines), 2)
        bids, scores = (table.lines[n::2] for n in (first, 1 - first))
        small, large = (table.values(at for line in own for at in line) for own in (bids, scores))
        if not small or not large or min(small) < 0:
            continue
        most = statistics.quantiles([*small, *small], n=10)[-1]
        named = [
            sum(head in table.players.words for head in table.heads[n::2])
            for n in (first, 1 - first)
        ]
        signs = [
            statistics.median(map(abs, large)) > 2 * most,
            2 * named[0] < named[1],
            all(table.is_filled(line[-1]) for line in scores)
            and not any(table.is_filled(line[-1]) for line in bids),
            _stand_in_pairs(table),
        ]
        all_named = table.players.words.keys() >= set(table.heads)
        if (
            most <= _HIGHEST_BID
            and sum(small) < sum(map(abs, large))
            and any(signs)
            and not all_named
        ):
            yield table.without_players(players, "bids", _SUSPECT)


def _stand_in_pairs(table: PlayerTable) -> bool:
    gaps: tuple[list[float], list[float]] = [], []
    for n in range(len(table.lines) - 1):
        for pair in zip(table.lines[n], table.lines[n + 1], strict=True):
            if all(outlines := [table.number(place).outline for place in pair]):
                middles = (
                    [statistics.fmean(axis) for axis in zip(*o, strict=True)] for o in outlines
                )
                gaps[n % 2].append(math.dist(*middles))
    return all(gaps) and statistics.median(gaps[0]) < _CLOSE_PAIR * statistics.median(gaps[1])
