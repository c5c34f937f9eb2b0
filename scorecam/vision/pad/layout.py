"""Arranges a page's numbers in rows and columns, with the words that head them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scorecam.pads.cells import NOTHING, STROKE, UNKNOWN, GridPlace
from scorecam.pads.grid import BLANK, Margin, Number, PadGrid, Word, check_size
from scorecam.pads.results import Outline
from scorecam.vision.geometry import SQUARE, Floats, as_outline, project
from scorecam.vision.pad import grouping, ink, lines, spelling
from scorecam.vision.pad.glyphs import Glyphs
from scorecam.vision.pad.grouping import FlatPage, GlyphGroup
from scorecam.vision.pad.ink import GlyphKind

_ROW_REACH, _LONE_COLUMN, _FIRST_ROW = 0.8, 2.5, 2.6
"""In digit heights: how far apart two things in one row may lie, or in a pad's only column, and how
far beyond the other rows a further one may lie."""
_AMONG_WORDS, _AMONG_NUMBERS = 60, 0.05
"""The factors for an item being a word, in a line of words and in a line of numbers."""
_GAP = 1.55
"""A step between rows is a gap if it is this many times the usual step."""
_SHAKY = 0.15
"""A mark that is at least this likely to be nothing counts only if it lines up with others."""
_BESIDE = 2.0
"""The widest gap between a struck-out number and its correction, in digit heights."""
_STRUCK_ROW, _CORRECTED = 4.0, 2.0
"""What is added to a number's logit of being struck out if the rest of its row is, and if another
number stands close beside it, or alone above or below it."""
_PERHAPS_A_SCORE = 0.4
"""The probability that a word right under a column stands for a score."""


class _Writing(NamedTuple):
    """A number or a word, with its middle and half its width in digit heights.

    `word` is how many times likelier it is a word than a number, `faint` the probability that even
    its clearest glyph is nothing, and `struck` the logit that it is struck out.
    """

    x: float
    y: float
    half: float
    word: float
    faint: float
    number: Number
    struck: float

    @property
    def is_plain(self) -> bool:
        """Whether it is clearly a number, so that it can define a row or a column."""
        return self.faint < _SHAKY and self.number.readings.get(STROKE, 0) < 0.5


def grid(glyphs: Glyphs, to_photo: Floats) -> PadGrid | None:
    """The page's grid, or None if it has no number. `to_photo` maps the glyphs' pixels."""
    page = grouping.flattened(glyphs)
    groups = grouping.groups(page)
    hints = _hints_at_strokes(page, groups)
    items = [_item(page, *pair, to_photo) for pair in zip(groups, hints, strict=True)]
    items = [item for item in _corrected(items) if item.number.readings.get(NOTHING, 0) < 0.97]
    wordy = _are_words(items)
    wordy |= _are_among_headings(items, wordy)
    numbers = _near_others(
        [item for item, is_word in zip(items, wordy, strict=True) if not is_word]
    )
    if not numbers:
        return None
    words = [item for item, is_word in zip(items, wordy, strict=True) if is_word]
    numbers += _in_a_scores_place(words, numbers)
    places = _places(numbers)
    check_size(*(1 + max(place[axis] for place in places) for axis in (0, 1)))
    rows, columns = _margins(dict(zip(places, numbers, strict=True)), words)
    placed = {place: item.number for place, item in zip(places, numbers, strict=True)}
    return PadGrid(_like_their_neighbours(placed), rows, columns)


def _like_their_neighbours(numbers: dict[GridPlace, Number]) -> dict[GridPlace, Number]:
    texts = {place: number.text for place, number in numbers.items()}

    def judged(place: GridPlace, number: Number) -> Number:
        if len(number.readings) < 2:
            return number
        both = ([t for at, t in texts.items() if at[n] == place[n] and at != place] for n in (0, 1))
        return replace(number, readings=spelling.as_long_as(number.readings, filter(None, both)))

    return {place: judged(place, number) for place, number in numbers.items()}


def _hints_at_strokes(page: FlatPage, groups: Sequence[GlyphGroup]) -> Floats:
    """For each group, what its neighbours add to its logit of being struck out."""
    x, y, struck, digit = (
        np.array([values[group.members].mean() for group in groups])
        for values in (page.x, page.y, ink.sigmoid(page.glyphs.struck), page.glyphs.digit)
    )
    halves = np.array([np.ptp(page.x[group.members]) / 2 + 0.3 for group in groups])
    in_row = (np.abs(y - y[:, None]) < _ROW_REACH) & (digit > 0.5) & ~np.eye(len(x), dtype=bool)
    others = in_row @ struck / in_row.sum(1).clip(1)
    close = in_row & (np.abs(x - x[:, None]) - halves - halves[:, None] < 1) & (struck < 0.1)
    is_extra = (digit > 0.9) & (struck < 0.1) & ~in_row.any(1) & in_row.any()
    close |= is_extra & (np.abs(x - x[:, None]) < 1) & (np.abs(y - y[:, None]) < _FIRST_ROW)
    return np.asarray(_STRUCK_ROW * others**2 + _CORRECTED * (close.any(1) & (struck > 0.4)))


def _in_a_scores_place(words: Sequence[_Writing], numbers: Sequence[_Writing]) -> list[_Writing]:
    """The words that lie among the scores, as unreadable numbers: they cannot be headings."""
    x, y, half = np.array([item[:3] for item in numbers if item.is_plain]).T
    found = []
    for word in (word for word in words if word.faint < _SHAKY):
        column = np.abs(x - word.x) < np.maximum(half, 0.6)
        below = word.y - y[column]
        if column.sum() < 2 or below.max() < _ROW_REACH or np.abs(below).min() < _ROW_REACH:
            continue
        in_a_row = (np.abs(y - word.y) < _ROW_REACH).any() or below.min() < 0
        if in_a_row or below.min() < _FIRST_ROW:
            there = 1 if in_a_row else _PERHAPS_A_SCORE
            readings = {UNKNOWN: 1.0} if in_a_row else {NOTHING: 1 - there, UNKNOWN: there}
            found.append(word._replace(number=replace(word.number, readings=readings)))
    return found


def _item(page: FlatPage, group: GlyphGroup, hint: float, to_photo: Floats) -> _Writing:
    own, glyphs = group.members, page.glyphs
    kinds, struck = glyphs.kinds[own], glyphs.struck[own] + hint
    absent = kinds[:, [GlyphKind.NOTHING, GlyphKind.POINT]].sum(1)
    there = absent < 0.5 if (absent < 0.5).any() else absent < 2
    kept = there & (struck < 0)
    inked, shown = own[there], own[kept if kept.any() else there]
    left, right = (page.x - page.halves)[inked].min(), (page.x + page.halves)[inked].max()
    number = Number(
        spelling.readings(kinds, struck, group.sure),
        _outline(glyphs[shown], to_photo),
        float(glyphs.ruled[shown].mean()),
    )
    x, y, half = (left + right) / 2, page.y[shown].mean(), (right - left) / 2
    return _Writing(
        x, y, half, spelling.word_ratio(kinds), absent.min(), number, struck[there].mean()
    )


def _corrected(items: Sequence[_Writing]) -> list[_Writing]:
    """Merges a struck-out number with its correction beside it, unless each has its own column."""
    found = list(items)
    x, y, half = np.array([item[:3] for item in items]).reshape(-1, 3).T
    standing = np.array([item.struck < 0 and item.faint < 0.5 for item in items], bool)
    for n in (n for n, item in enumerate(items) if item.struck > 0 and item.faint < 0.9):
        gaps = (
            np.abs(x - x[n]) - half - half[n] + 100 * (~standing | (np.abs(y - y[n]) > _ROW_REACH))
        )
        if gaps[k := int(gaps.argmin())] > _BESIDE:
            continue
        middle = (min(x[n] - half[n], x[k] - half[k]) + max(x[n] + half[n], x[k] + half[k])) / 2
        others = standing & (np.abs(y - y[n]) > _ROW_REACH)
        nearness = [np.exp(-((x[others] - at) ** 2)).sum() for at in (middle, x[k], x[n])]
        if nearness[0] > 0.6 * min(nearness[1:]):
            found[k] = items[k]._replace(x=middle if nearness[0] > nearness[1] else x[k])
            found[n] = items[n]._replace(number=BLANK)
    return found


def _outline(glyphs: Glyphs, to_photo: Floats) -> Outline:
    reach = np.stack([glyphs.widths, glyphs.heights], 1) / 2 + ink.MARGIN * glyphs.heights[:, None]
    low, high = (glyphs.centres - reach).min(0), (glyphs.centres + reach).max(0)
    return as_outline(project(to_photo, SQUARE * (high - low) + (low + high) / 2))


def _are_words(items: Sequence[_Writing]) -> Floats:
    """Whether each is a word. An initial such as B looks like a digit, so its neighbours count."""
    x, y, half, ratios = np.array([item[:4] for item in items]).reshape(-1, 4).T
    chance, shares = ratios / (1 + ratios), []
    for near in (
        np.abs(y - y[:, None]) < _ROW_REACH,
        np.abs(x - x[:, None]) < half + half[:, None],
    ):
        np.fill_diagonal(near, False)
        shares.append((near @ chance + 0.05) / (near.sum(1) + 0.3))
    gaps = np.abs(x - x[:, None]) - half - half[:, None]
    before = (np.abs(y - y[:, None]) < _ROW_REACH) & (x > x[:, None]) & (gaps < 1.2)
    among = np.max([*shares, (before * chance).max(1, initial=0)], 0)
    return np.asarray(
        ratios * np.interp(among, (0.1, 0.3, 0.6), (_AMONG_NUMBERS, 1, _AMONG_WORDS)) > 1
    )


def _are_among_headings(items: Sequence[_Writing], wordy: Floats) -> Floats:
    """Whether each is level with the columns' names or above them, as an S read as 5 may be."""
    x, y, half = np.array([item[:3] for item in items]).reshape(-1, 3).T
    numbers = ~wordy & np.array([item.is_plain for item in items], bool)
    in_column = (np.abs(x - x[:, None]) < half + half[:, None]) & numbers
    below, above = ((in_column & (way * (y - y[:, None]) > _ROW_REACH)).sum(1) for way in (1, -1))
    on_top, level = (below > 1) & (above == 0), np.abs(y - y[:, None]) < _ROW_REACH
    others = level & ~np.eye(len(x), dtype=bool)
    names, scores = ((others & kind).sum(1) for kind in (on_top & wordy, numbers))
    heading = y[on_top & wordy]
    beyond = y < (heading.min() - _ROW_REACH if len(heading) > 1 else -np.inf)
    return np.asarray((on_top & (names > scores)) | beyond)


def _near_others(items: Sequence[_Writing]) -> list[_Writing]:
    """Keeps the clear numbers, and the strokes and faint marks that line up with them."""
    plain = [item for item in items if item.is_plain]
    if not plain:
        return []
    x, y, half = np.array([item[:3] for item in plain]).T

    def belongs(item: _Writing) -> bool:
        column, row = np.abs(x - item.x) < half + item.half, np.abs(y - item.y) < 0.6
        if (column & (np.abs(y - item.y) < 0.95)).any():
            return False
        if column.any() and row.any():
            return True
        top = y.min() - _FIRST_ROW * (item.faint < _SHAKY)
        bottom = y.max() + _FIRST_ROW * (item.faint < _SHAKY / 3)
        within = column.any() and top < item.y < bottom
        beside = row.any() and not (row & (np.abs(x - item.x) < half + item.half + 0.8)).any()
        return bool(item.faint < 0.6 and (within or (beside and x.min() < item.x < x.max())))

    return [item for item in items if item.is_plain or belongs(item)]


def _places(items: Sequence[_Writing]) -> list[GridPlace]:
    x, y, half = np.array([item[:3] for item in items]).T
    y = lines.levelled(x, y, 0.3)
    x = lines.levelled(y, x, 0.9)
    overlap = np.abs(x - x[:, None]) < 0.7 * (half + half[:, None])
    rows = lines.assigned(x, y, overlap, _ROW_REACH)
    together = rows == rows[:, None]
    ahead = np.where(together & (x > x[:, None]), x - x[:, None], np.inf).min(1)
    steps = ahead[np.isfinite(ahead)]
    reach = max(0.6 * np.median(steps), 1) if len(steps) > len(x) / 4 else _LONE_COLUMN
    columns = lines.assigned(y, x, together, reach)
    return list(map(GridPlace, rows.tolist(), columns.tolist()))


def _margins(
    numbers: dict[GridPlace, _Writing], words: Sequence[_Writing]
) -> tuple[Margin, Margin]:
    places = np.array(list(numbers))
    spots = np.array([(item.y, item.x) for item in numbers.values()])
    middles = [np.bincount(places[:, n], spots[:, n]) / np.bincount(places[:, n]) for n in (0, 1)]
    margins = []
    for axis, own in enumerate(middles):
        steps = np.diff(own)
        usual = float(np.median(steps)) if len(steps) else 2 * _LONE_COLUMN
        start = np.quantile(spots[:, 1 - axis], 0.25, method="lower")
        headings: dict[int, Word] = {}
        for word in sorted(words, key=lambda word: (word.y, word.x)[1 - axis]):
            at, before = (word.y, word.x)[axis], (word.y, word.x)[1 - axis]
            nearest = int(np.abs(own - at).argmin())
            if before < start - 0.5 and abs(own[nearest] - at) < usual / 2:
                headings[nearest] = Word(outline=word.number.outline)
        apart = np.flatnonzero(steps > _GAP * usual) + 1
        margins.append(Margin(headings, frozenset(apart.tolist())))
    return margins[0], margins[1]
