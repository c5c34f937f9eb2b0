"""Chooses the numbers to ask a person about: those whose other readings would change a total."""

from collections.abc import Iterator, Sequence

from scorecam.core.results import Alternative, Doubt
from scorecam.pads.cells import NOTHING, UNKNOWN, GridPlace, is_a_number, value_of
from scorecam.pads.columns import SURE, PlayerColumn
from scorecam.pads.tables import PlayerTable

_RISK, _LARGEST = 0.06, 0.04
"""The highest allowed risk of a wrong total from all unasked numbers together, and from any one."""
_UNCHECKED = 2
"""The factor on a risk that no written sum checks, because the nets can be confidently wrong."""
_PERHAPS_WRITTEN = 0.1
"""A score that is this likely to be there is asked about even if the sum leaves it out, because
people overlook scores."""
_WORTH_NAMING, _MOST_NAMED = 0.004, 3
"""The least probability of an alternative reading that is offered, and how many are offered."""


def asked(table: PlayerTable, columns: Sequence[PlayerColumn]) -> dict[GridPlace, Doubt]:
    """The doubts to ask. Small risks add up, so the largest are asked until the rest are small."""
    # An object may hide more than was noticed, unless every player's sum shows that it does not.
    is_checked = all(column.is_confirmed and "score" in column.roles for column in columns)
    risks = [
        (risk, column, n) for column in columns for n, risk in _risks(table, column, is_checked)
    ]
    doubts, accepted = {}, 0.0
    for risk, column, n in sorted(risks, key=lambda one: one[0]):
        accepted += risk
        if risk > _LARGEST or accepted > _RISK:
            doubts[column.places[n]] = doubt(table, column, n)
    return doubts


def _risks(
    table: PlayerTable, column: PlayerColumn, is_checked: bool
) -> Iterator[tuple[int, float]]:
    """For each step, the probability that it is misread in a way that makes the total wrong.

    The risk is 1 if the cell is hidden, or if a sum or rule has dropped its number or chosen a
    reading that the photo hardly supports. A sum that is right only in a less likely reading has
    the risk of hiding a slip.
    """
    texts, whole = column.best.texts, sum(one.weight for one in column.hypotheses)
    others = [
        w
        for w in column.hypotheses
        if column.total is None or column.total_of(w.texts) != column.total
    ]
    caution = 1 if column.is_confirmed else _UNCHECKED
    for n, (place, role) in enumerate(zip(column.places, column.roles, strict=True)):
        number, value = table.number(place), value_of(texts[n])
        seen = next(iter(number.readings))
        is_changed = is_a_number(seen) and value_of(seen) != value
        support = sum(p for text, p in number.readings.items() if value_of(text) == value)
        written = sum(p for text, p in number.readings.items() if value_of(text))
        is_dropped = role == "score" and texts[n] == NOTHING and written > _PERHAPS_WRITTEN
        is_overruled = is_dropped or (is_changed and support < 1 - SURE)
        if role == "other":
            continue
        if is_overruled or (number.hidden and (texts[n] == UNKNOWN or not is_checked)):
            yield n, 1
        elif role == "score" or (n == column.final and "score" not in column.roles):
            misread = (one.weight for one in others if value_of(one.texts[n]) != value)
            yield n, 1 if texts[n] == UNKNOWN else caution * sum(misread) / whole
        elif is_changed or texts[n] == NOTHING:
            slips = (
                one.weight for one in column.hypotheses if one.wrong and one.texts[n] != texts[n]
            )
            yield n, sum(slips) / whole


def doubt(table: PlayerTable, column: PlayerColumn, n: int) -> Doubt:
    """The doubt about step `n`. The reader's own first choice is always among its readings."""
    texts, chances = column.best.texts, column.readings[n]
    seen = next(iter(table.number(column.places[n]).readings))
    likely = [text for text, chance in chances.items() if chance > _WORTH_NAMING]
    others = [
        t
        for t in dict.fromkeys([*likely[:_MOST_NAMED], seen, *likely])
        if t not in (texts[n], UNKNOWN)
    ]
    alternatives = (
        Alternative(
            t, round(chances.get(t, 0), 4), column.total_of([*texts[:n], t, *texts[n + 1 :]])
        )
        for t in others[:_MOST_NAMED]
    )
    return Doubt(column.places[n].name, texts[n], tuple(alternatives))


def spelled(one: Doubt) -> str:
    """`12|17`, or `12?` where the other reading is a blank or not known."""
    texts = [one.read, *(other.piece for other in one.alternatives)]
    written = [text for text in texts if text not in (NOTHING, UNKNOWN)]
    return "|".join(written) + "?" * (len(written) < max(len(texts), 2))
