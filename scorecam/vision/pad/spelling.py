"""From the kinds of a group's glyphs to the texts that it may be."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from scorecam.pads.cells import NOTHING, STROKE, UNKNOWN
from scorecam.vision.geometry import Floats
from scorecam.vision.pad.ink import Kind

_SIGNS = {Kind.DASH: "-", Kind.PLUS: "+", Kind.STROKE: "/", Kind.LETTER: "a"}
_CHARACTERS = [str(k.value) if k < 10 else _SIGNS.get(k, "") for k in Kind]
_LEAST, _MOST_TEXTS = 0.0003, 8
_LEADING_ZERO, _MISSPELT = 0.1, 0.02
"""The odds of `07`, and of what is no number at all, against a number."""
_ODD_LENGTH = 0.02
_LIKE_A_DIGIT = 0.12
"""How readily a letter in a word is taken for a digit."""


def is_word(kinds: Floats) -> float:
    """The odds of a word against a number."""
    letter = kinds[:, Kind.LETTER]
    blank = kinds[:, Kind.NOTHING]
    as_word = letter + _LIKE_A_DIGIT * (1 - letter - blank) + blank
    all_like_digits = _LIKE_A_DIGIT * (1 - letter - blank) + blank
    as_number = 1 - (1 - _MISSPELT) * letter
    return float((np.prod(as_word) - np.prod(all_like_digits)) / np.prod(as_number))


def readings(kinds: Floats, sure: float) -> dict[str, float]:
    """The likeliest first. `sure` is the probability that these glyphs are the whole number."""
    beam = {"": 1.0}
    for chances in kinds.tolist():
        longer = defaultdict[str, float](float)
        for character, chance in zip(_CHARACTERS, chances, strict=True):
            for text, weight in beam.items() if chance > _LEAST else ():
                longer[text + character] += weight * chance
        beam = dict(heapq.nlargest(2 * _MOST_TEXTS, longer.items(), key=lambda pair: pair[1]))
    texts = defaultdict[str, float](float)
    for spelled, weight in beam.items():
        text, odds = _meant(spelled)
        texts[text] += weight * odds
    whole = sum(texts.values())
    found = {text: sure * weight / whole for text, weight in texts.items()}
    found[UNKNOWN] = found.get(UNKNOWN, 0) + 1 - sure
    likeliest = heapq.nlargest(_MOST_TEXTS, found.items(), key=lambda pair: pair[1])
    return {text: chance for text, chance in likeliest if chance > _LEAST}


def as_long_as(own: Mapping[str, float], lines: Iterable[Sequence[str]]) -> dict[str, float]:
    """A number is likelier to have as many digits as the others in one of its `lines`."""
    lengths = [Counter(map(_digits, line)) for line in lines]

    def odds(text: str) -> float:
        shares = ((seen[_digits(text)] + 0.5) / (seen.total() + 1) for seen in lengths)
        return max(shares, default=1) + _ODD_LENGTH

    numbers = {text: chance * odds(text) for text, chance in own.items() if _digits(text)}
    scale = sum(own[text] for text in numbers) / (sum(numbers.values()) or 1)
    found = {**own, **{text: scale * weight for text, weight in numbers.items()}}
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text))


def _meant(spelled: str) -> tuple[str, float]:
    if spelled in ("", "+"):
        return NOTHING, 1
    if re.fullmatch(r"[-/]{1,2}", spelled):
        return STROKE, 1
    if re.fullmatch(r"[-+]?\d{1,6}", spelled):
        return str(int(spelled)), _LEADING_ZERO if re.match(r"\D?0\d|-0", spelled) else 1
    return UNKNOWN, _MISSPELT
