"""Reads `--claimed` and `--claimed-total`, and words what is wrong with a flag."""

import re
from collections.abc import Sequence

from scorecam.core.results import UsageError
from scorecam.core.words import either, joined, quoted, say

CLAIMED_TOTAL = "--claimed-total"


def about(flag: str, message: str) -> UsageError:
    return UsageError(either(joined(": ", [flag, message]), message))


def parse_claims(texts: Sequence[str], flag: str = "--claimed") -> int | dict[str, int] | None:
    claims: dict[str, int] = {}
    for text in texts:
        if not (parts := re.fullmatch(r"(?:(.*)[=:])?\s*(-?\d{1,6})\s*", text)):
            raise about(
                f"{flag} {quoted(text)}", say("write POINTS or NAME=POINTS, as in anna=181")
            )
        name, points = parts[1] or "", int(parts[2])
        if claims.setdefault(name, points) != points:
            raise about(f"{flag} {quoted(text)}", say("give one claim for each player or turn"))
    if "" in claims and len(texts) > 1:
        raise about(flag, say("say whose each score is, as in anna=181"))
    return claims.get("", claims or None)


def whose_claim(points: int, whose: str) -> str:
    return say("say whose score it is, as NAME={points}, with {whose}", points=points, whose=whose)
