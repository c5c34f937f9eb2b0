"""Small helpers for names and messages."""

import itertools
import unicodedata
from collections.abc import Iterable

_LONGEST_QUOTE = 40
_LONGEST_LIST = 6


def listed(things: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = map(str, things)
    return f"{', '.join(most)} {last} {final}" if most else final


def some(things: Iterable[object]) -> str:
    """Like `listed`, but a long list ends in `and others`."""
    first = list(itertools.islice(things, _LONGEST_LIST + 1))
    return listed(first if len(first) <= _LONGEST_LIST else [*first[:-2], "others"])


def split_at_commas(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def name_key(name: str) -> str:
    """Equal for `Anna` and `anna `."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def counted(count: int, noun: str) -> str:
    """`1 sun`, `2 suns`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def quoted(text: str) -> str:
    """What the user typed, short enough for one line."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")
