"""Small helpers for messages."""

from collections.abc import Iterable

_LONGEST_QUOTE = 40


def listed(things: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = map(str, things)
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    """`1 sun`, `2 suns`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def quoted(text: str) -> str:
    """What the user typed, short enough for one line."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")
