"""Finds names that may be one player's, and keeps a person's answers in a file."""

import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from scorecam.core.results import UsageError
from scorecam.core.words import name_key, say
from scorecam.events import spreadsheet
from scorecam.events.model import Name
from scorecam.report.spreadsheets import as_csv

FILE = "names.csv"
COLUMNS = ("player", "other", "same")

_ANSWERS = {
    **dict.fromkeys(("yes", "y", "ja", "j", "x", "true", "wahr", "1"), True),
    **dict.fromkeys(("no", "n", "nein", "false", "falsch", "0"), False),
    "": None,
}
_SPELT_OUT = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "æ": "ae", "å": "aa", "ł": "l"}
)
_SHORTEST_TYPO = 5
"""Shorter names, such as Jan and Jana, often differ by one letter and are two people's."""


class SpellingQuestion(NamedTuple):
    """Whether two names are the `same` player. If so, the season uses the spelling `player`."""

    player: Name
    other: Name
    same: bool | None = None


def near(evenings: Sequence[Collection[Name]]) -> Iterator[SpellingQuestion]:
    """Pairs of similar names, the commoner first. Two names at one evening are never a pair."""
    present, alike = defaultdict(set), defaultdict(list)
    for number, players in enumerate(evenings):
        for player in players:
            present[player].add(number)
    for player in sorted(present, key=lambda name: (-len(present[name]), name.key)):
        for form in _forms(player):
            alike[form].append(player)
    pairs = {pair for players in alike.values() for pair in itertools.combinations(players, 2)}
    for first, second in sorted(pairs, key=lambda pair: (pair[0].key, pair[1].key)):
        if present[first].isdisjoint(present[second]):
            yield SpellingQuestion(first, second)


def _forms(name: Name) -> set[str]:
    """Variants to compare: without accents or punctuation, words sorted, or one letter dropped."""
    found = set()
    for text in (name.key, name.key.translate(_SPELT_OUT)):
        words = re.findall(
            r"[^\W_]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
        )
        found |= {"".join(words), "".join(sorted(words))} - {""}
    long = (form for form in found if len(form) >= _SHORTEST_TYPO)
    return found | {f[:n] + f[n + 1 :] for f in long for n in range(len(f)) if f[n].isalpha()}


def merged(questions: Sequence[SpellingQuestion]) -> Mapping[Name, Name]:
    """Maps each spelling that was merged to the spelling that the season uses."""
    stands_for: dict[Name, Name] = {}
    for player, other, _ in (question for question in questions if question.same):
        kept, gone = stands_for.get(player, player), stands_for.get(other, other)
        stands_for = {name: kept if now == gone else now for name, now in stands_for.items()}
        stands_for[gone] = kept
    return stands_for


def read(path: Path) -> list[SpellingQuestion]:
    """Raises `UsageError`, naming the line of a mistake."""
    if not path.exists():
        return []
    if (rows := spreadsheet.headed(path, "same", say("the answers about names"), COLUMNS)) is None:
        columns = ",".join(COLUMNS)
        raise UsageError(say("{file} needs the columns {columns}", file=path, columns=columns))
    found = []
    for number, row in rows:
        player, other, answer = (row.get(column, "") for column in COLUMNS)
        if name_key(answer) not in _ANSWERS or bool(player) != bool(other):
            where = say("{file}, line {number}", file=path, number=number)
            raise UsageError(say("{where}: write two names, and then yes or no", where=where))
        if player:
            found.append(SpellingQuestion(Name(player), Name(other), _ANSWERS[name_key(answer)]))
    return found


def as_file(questions: Sequence[SpellingQuestion]) -> bytes:
    words = {True: "yes", False: "no", None: ""}
    return as_csv(COLUMNS, ((q.player.text, q.other.text, words[q.same]) for q in questions))
