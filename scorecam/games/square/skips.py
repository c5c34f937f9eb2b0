"""Asks about a turn whose player was not due, since the table before it may be missing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorecam.core.game import Sheet
from scorecam.core.results import Problem
from scorecam.core.words import joined, name_key, say
from scorecam.games.square.order import ACCEPT

_MANY_TURNS = 3
"""Once somebody has had so many, everyone who really plays has had at least two."""
_ADVICE = say("check the names, add what is missing, or use {accept}", accept=ACCEPT)


def questioned(sheets: Sequence[Sheet], players: Sequence[str]) -> list[Sheet]:
    """One game's sheets, with a question wherever the names do not go round."""
    found = list(sheets)
    for number, finding in _findings(sheets, set(map(name_key, players))):
        problem = Problem("out-of-turn", joined("; ", [finding, _ADVICE]))
        obstacles = (*sheets[number].obstacles, problem)
        found[number] = replace(sheets[number], obstacles=obstacles, skips=True)
    return found


def _findings(sheets: Sequence[Sheet], listed: set[str]) -> Iterator[tuple[int, str]]:
    """A name that is neither `listed` nor used twice may be just a file's, or a typing mistake."""
    names = {name_key(sheet.player): sheet.player for sheet in sheets if sheet.player}
    turns = Counter(name_key(sheet.player) for sheet in sheets if sheet.player)
    unsure = {key for key in names if turns[key] == 1 and key not in listed}
    is_long = max(turns.values(), default=0) >= _MANY_TURNS
    expected = {key for key in names if key not in unsure or (len(names) == 2 and not is_long)}
    latest: dict[str, int] = {}  # each player's latest turn
    for number, sheet in enumerate(sheets):
        key = name_key(sheet.player or "")
        skipped = [other for other in expected if latest.get(other, -1) < latest.get(key, -1)]
        if key in unsure and is_long:
            yield number, say("{name} has no other turn in this game", name=names[key])
        elif skipped and not sheet.skips:
            name = names[min(skipped)]
            yield number, say("{name} has had no turn since this player's last", name=name)
            expected.remove(min(skipped))  # until their next turn, since they may have left
        if skipped or sheet.skips or not key or (key in unsure and is_long):
            latest.clear()
        latest[key] = number
        if key and key not in unsure:
            expected.add(key)
