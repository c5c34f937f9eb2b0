"""What a typed heading says about its row or column, in English or German."""

import re

_SUM = re.compile(
    r"(sub|grand |running )?tot(als?)?|sum|(zwischen|end)?summe|gesamt|ergebnis|out|in"
    r"|[=\u03c3\u2211]"
)
_ROUND = re.compile(r"(round|turn|hole|game|hand|no|runde|zug|spiel|nr|#)( ?\d+)?")


def says_sum(heading: str) -> bool:
    return bool(_SUM.fullmatch(_bare(heading)))


def counts_rounds(heading: str) -> bool:
    return bool(_ROUND.fullmatch(_bare(heading)))


def _bare(heading: str) -> str:
    return heading.casefold().strip(" .:")
