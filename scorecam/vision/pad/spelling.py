"""Turns a group's glyph probabilities into the probabilities of the texts that it may spell."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from scorecam.pads import numerals
from scorecam.pads.cells import NOTHING, STROKE, UNKNOWN
from scorecam.vision.geometry import Floats
from scorecam.vision.pad.ink import GlyphKind

_SIGNS = {
    GlyphKind.DASH: "-",
    GlyphKind.PLUS: "+",
    GlyphKind.STROKE: "/",
    GlyphKind.POINT: ".",
    GlyphKind.HALF: numerals.HALF,
    GlyphKind.SYMBOL: "*",
    GlyphKind.LETTER: "a",
}
_CHARACTERS = [str(k.value) if k < 10 else _SIGNS.get(k, "") for k in GlyphKind]
_LEAST, _MOST_TEXTS = 0.0003, 8
"""The least probability of a text that is kept, and the most texts that are kept."""
_LEADING_ZERO, _MISSPELT, _SYMBOL, _POINT_FIVE, _ODD_DECIMALS = 0.1, 0.02, 0.2, 0.25, 0.02
"""The weights of `07`, of a non-number, a symbol, `14.5` and `14.3`, relative to a plain number."""
_PARTLY_STRUCK = 0.1
"""The weight of only some digits of a number being struck out, relative to all or none."""
_ODD_LENGTH = 0.02
_LIKE_A_DIGIT = 0.12
"""The probability that a letter in a word is classified as a digit."""


def word_ratio(kinds: Floats) -> float:
    """How many times likelier a word is than a number. `kinds` has a row for each glyph."""
    letter = kinds[:, GlyphKind.LETTER]
    blank = kinds[:, GlyphKind.NOTHING]
    as_word = letter + _LIKE_A_DIGIT * (1 - letter - blank) + blank
    all_like_digits = _LIKE_A_DIGIT * (1 - letter - blank) + blank
    as_number = 1 - (1 - _MISSPELT) * letter
    return float((np.prod(as_word) - np.prod(all_like_digits)) / np.prod(as_number))


def readings(kinds: Floats, struck: Floats, sure: float) -> dict[str, float]:
    """The probability of each text, the likeliest first. `kinds` has a row for each glyph.

    `struck` has each glyph's logit of being struck out, and `sure` is the probability that these
    glyphs are the whole number.
    """
    texts = defaultdict[str, float](float)
    for kept, share in _not_struck(struck, kinds):
        own = _texts(kinds[kept])
        whole = sum(own.values())
        for text, weight in own.items():
            texts[text] += share * weight / whole * (sure if kept.any() else 1)
        texts[UNKNOWN] += share * (1 - sure) * bool(kept.any())
    likeliest = heapq.nlargest(_MOST_TEXTS, texts.items(), key=lambda pair: pair[1])
    return {text: chance for text, chance in likeliest if chance > _LEAST}


def _not_struck(struck: Floats, kinds: Floats) -> Iterator[tuple[Floats, float]]:
    """Each mask of the glyphs that may remain, with its probability. Either end may be struck."""
    count, steps = len(struck), np.arange(len(struck))
    ways = np.array(
        [*(steps >= n for n in range(count + 1)), *(steps < n for n in range(1, count))]
    )
    there = 1 - kinds[:, [GlyphKind.NOTHING, GlyphKind.POINT]].sum(1)
    # The glyphs of one number see the same stroke, so their evidence does not simply add up.
    logits = ~ways @ (struck * there - 3 * (1 - there)) / np.sqrt(count)
    weights = np.exp(logits.clip(-30, 30)) * np.where(ways.all(1) | ~ways.any(1), 1, _PARTLY_STRUCK)
    shares = weights / weights.sum()
    return (
        (way, share) for way, share in zip(ways, shares.tolist(), strict=True) if share > _LEAST
    )


def _texts(kinds: Floats) -> dict[str, float]:
    beam = {"": 1.0}
    for chances in kinds.tolist():
        longer = defaultdict[str, float](float)
        for character, chance in zip(_CHARACTERS, chances, strict=True):
            for text, weight in beam.items() if chance > _LEAST else ():
                longer[text + character] += weight * chance
        beam = dict(heapq.nlargest(2 * _MOST_TEXTS, longer.items(), key=lambda pair: pair[1]))
    texts = defaultdict[str, float](float)
    for spelled, weight in beam.items():
        text, factor = _meant(spelled)
        texts[text] += weight * factor
    return texts


def as_long_as(own: Mapping[str, float], lines: Iterable[Sequence[str]]) -> dict[str, float]:
    """Reweights readings towards the digit count of the other numbers in their row or column."""
    lengths = [Counter(map(_digits, line)) for line in lines]

    def length_factor(text: str) -> float:
        shares = ((seen[_digits(text)] + 0.5) / (seen.total() + 1) for seen in lengths)
        return max(shares, default=1) + _ODD_LENGTH

    numbers = {text: chance * length_factor(text) for text, chance in own.items() if _digits(text)}
    scale = sum(own[text] for text in numbers) / (sum(numbers.values()) or 1)
    found = {**own, **{text: scale * weight for text, weight in numbers.items()}}
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text.partition(".")[0]))


def _meant(spelled: str) -> tuple[str, float]:
    """The text that these characters mean, and its weight. A point at either end is ignored."""
    bare = spelled.strip(".")
    if bare in ("", "+"):
        return NOTHING, 1
    if re.fullmatch(r"[-/]{1,2}", bare):
        return STROKE, 1
    if re.fullmatch(r"\d{1,2}[./]\d{1,2}[./]\d*", spelled):
        return UNKNOWN, 1  # a date
    if (number := numerals.spelled(bare)) is None:
        return UNKNOWN, _SYMBOL if "*" in bare else _MISSPELT
    if re.search(r"\.\d\d?$", bare):
        return number, _POINT_FIVE if bare.endswith(".5") else _ODD_DECIMALS
    return number, _LEADING_ZERO if re.match(r"\D?0\d|-0$", bare) else 1
