"""What a typed label says about its row or column, in English or German."""

import re
from enum import Enum, auto

LEFT_OUT, CUT_OFF = "left out", "cut off?"
"""The labels that an exported CSV uses for a line that does not count, and for a cut-off photo."""


class Meaning(Enum):
    SUM = auto()
    ROUND = auto()
    """One round, as `R1` or `Hole 3`."""
    ROUNDS = auto()
    """The heading of the rounds' numbers or labels, as `Round`."""
    PLAYERS = auto()
    """The heading of the names."""
    NO_SCORE = auto()
    NAME = auto()
    """Anything else: a player, or a kind of points."""


_ROUND = "r|rd|rnd|round|turn|hole|game|hand|deal|no|runde|zug|spiel|loch|bahn|durchgang|nr|#"
_PATTERNS = {
    Meaning.NO_SCORE: rf"""(final |end)?(place|placing|rank|ranking|pos|position)
        | (end)?(platz|platzierung|rang) | (total )?(average|avg|mean)( score| points)? | median
        | (durch)?schnitt | mittel(wert)? | [\u00f8\u2300] | par | hcp | handicap | vorgabe
        | (stroke )?index | length | yards | yds | meters? | metres | l\u00e4nge | net | netto
        | putts? | gir | s\.?i | table | tisch | startn(r|ummer) | (spiel)?wert | (game )?value
        | bids? | ansage | date | datum | year | jahr | diff(erence|erenz)? | {LEFT_OUT}""",
    Meaning.SUM: r"""(.* )?((sub)?tot(als?)?|sums?)( .*)? | .*(summe|gesamt|ergebnis).*
        | (zwischen|end)?stand | results? | final( score)? | gross | brutto | out | in
        | (front|back) (9|nine) | [=\u03c3\u2211]""",
    Meaning.ROUND: rf"({_ROUND})\.? ?\d+ | \d+(st|nd|rd|th|\.)? ?({_ROUND})?",
    Meaning.ROUNDS: r"""(round|turn|hole|game|hand|deal)s? | no | nr | \# | runden? | zug | spiel
        | loch | bahn | durchgang | category | kategorie | weeks? | woche""",
    Meaning.PLAYERS: r"names? | namen | players? | teams? | spieler(in|innen)?",
}
_MEANINGS = {
    meaning: re.compile(re.sub(r"\s+\|\s+", "|", pattern)) for meaning, pattern in _PATTERNS.items()
}


def meaning(label: str) -> Meaning:
    bare = label.casefold().strip(" .:")
    return next((m for m, pattern in _MEANINGS.items() if pattern.fullmatch(bare)), Meaning.NAME)
