"""Sets the numbers of a page in rows and columns, with the words that head them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scorecam.pads.cells import NOTHING, STROKE, Place
from scorecam.pads.grid import Grid, Margin, Number, Word, check_size
from scorecam.pads.results import Outline
from scorecam.vision.geometry import SQUARE, Floats, as_outline, project
from scorecam.vision.pad import grouping, lines, spelling
from scorecam.vision.pad.glyphs import Glyphs
from scorecam.vision.pad.grouping import Group, Page
from scorecam.vision.pad.ink import Kind

_ROW_REACH, _LONE_COLUMN, _FIRST_ROW = 0.8, 2.5, 2.6
"""In digit heights."""
_AMONG_WORDS, _AMONG_NUMBERS = 60, 0.05
"""By how much the odds of a word change in a row or column of either."""
_GAP = 1.55
"""Times the usual step from one row to the next."""
_SHAKY = 0.15
"""The probability of no glyph from which a mark must be in line with others."""
_MARGIN = 0.16


class _Item(NamedTuple):
    """A number or a word, with its middle and half its width in digit heights.

    `word` is the odds of one, and `faint` the probability that its plainest glyph is none.
    """

    x: float
    y: float
    half: float
    word: float
    faint: float
    number: Number

    @property
    def is_plain(self) -> bool:
        """Whether it is a number that a row or a column may rest on."""
        return self.faint < _SHAKY and self.number.readings.get(STROKE, 0) < 0.5


def grid(glyphs: Glyphs, to_photo: Floats) -> Grid | None:
    """None without any number."""
    page = grouping.flattened(glyphs)
    items = [_item(page, group, to_photo) for group in grouping.groups(page)]
    items = [item for item in items if item.number.readings.get(NOTHING, 0) < 0.97]
    wordy = _are_words(items)
    wordy |= _are_among_headings(items, wordy)
    numbers = _near_others(
        [item for item, is_word in zip(items, wordy, strict=True) if not is_word]
    )
    if not numbers:
        return None
    places = _places(numbers)
    check_size(*(1 + max(place[axis] for place in places) for axis in (0, 1)))
    words = [item for item, is_word in zip(items, wordy, strict=True) if is_word]
    rows, columns = _margins(dict(zip(places, numbers, strict=True)), words)
    placed = {place: item.number for place, item in zip(places, numbers, strict=True)}
    return Grid(_like_their_neighbours(placed), rows, columns)


def _like_their_neighbours(numbers: dict[Place, Number]) -> dict[Place, Number]:
    texts = {place: number.text for place, number in numbers.items()}

    def judged(place: Place, number: Number) -> Number:
        if len(number.readings) < 2:
            return number
        both = ([t for at, t in texts.items() if at[n] == place[n] and at != place] for n in (0, 1))
        return replace(number, readings=spelling.as_long_as(number.readings, filter(None, both)))

    return {place: judged(place, number) for place, number in numbers.items()}


def _item(page: Page, group: Group, to_photo: Floats) -> _Item:
    own, glyphs = group.members, page.glyphs
    kinds = glyphs.kinds[own]
    gone = kinds[:, [Kind.NOTHING, Kind.STRUCK]].sum(1)
    there = gone < 0.5
    shown = own[there] if there.any() else own
    left, right = (page.x - page.halves)[shown].min(), (page.x + page.halves)[shown].max()
    number = Number(
        spelling.readings(kinds, group.sure),
        _outline(glyphs[shown], to_photo),
        float(glyphs.ruled[shown].mean()),
    )
    return _Item(
        (left + right) / 2,
        page.y[shown].mean(),
        (right - left) / 2,
        spelling.is_word(kinds),
        gone.min(),
        number,
    )


def _outline(glyphs: Glyphs, to_photo: Floats) -> Outline:
    reach = np.stack([glyphs.widths, glyphs.heights], 1) / 2 + _MARGIN * glyphs.heights[:, None]
    low, high = (glyphs.centres - reach).min(0), (glyphs.centres + reach).max(0)
    return as_outline(project(to_photo, SQUARE * (high - low) + (low + high) / 2))


def _are_words(items: Sequence[_Item]) -> Floats:
    """An initial such as B or S passes for a digit, but for names in line with it or after it."""
    x, y, half, odds = np.array([item[:4] for item in items]).reshape(-1, 4).T
    chance, shares = odds / (1 + odds), []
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
        odds * np.interp(among, (0.1, 0.3, 0.6), (_AMONG_NUMBERS, 1, _AMONG_WORDS)) > 1
    )


def _are_among_headings(items: Sequence[_Item], wordy: Floats) -> Floats:
    """However like a 5 an S is, it is no score if it is level with the columns' names, or above."""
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


def _near_others(items: Sequence[_Item]) -> list[_Item]:
    """A stroke or a faint mark counts where it is in line with numbers, and not on a rule."""
    plain = [item for item in items if item.is_plain]
    if not plain:
        return []
    x, y, half = np.array([item[:3] for item in plain]).T

    def belongs(item: _Item) -> bool:
        column, row = np.abs(x - item.x) < half + item.half, np.abs(y - item.y) < 0.6
        if (column & (np.abs(y - item.y) < 0.95)).any():
            return False
        if column.any() and row.any():
            return True
        top = y.min() - _FIRST_ROW * (item.faint < _SHAKY)
        within = column.any() and top < item.y < y.max()
        beside = row.any() and not (row & (np.abs(x - item.x) < half + item.half + 0.8)).any()
        return bool(item.faint < 0.6 and (within or (beside and x.min() < item.x < x.max())))

    return [item for item in items if item.is_plain or belongs(item)]


def _places(items: Sequence[_Item]) -> list[Place]:
    x, y, half = np.array([item[:3] for item in items]).T
    y = lines.levelled(x, y, 0.3)
    x = lines.levelled(y, x, 0.5)
    overlap = np.abs(x - x[:, None]) < 0.7 * (half + half[:, None])
    rows = lines.assigned(x, y, overlap, _ROW_REACH)
    together = rows == rows[:, None]
    ahead = np.where(together & (x > x[:, None]), x - x[:, None], np.inf).min(1)
    steps = ahead[np.isfinite(ahead)]
    reach = max(0.6 * np.median(steps), 1) if len(steps) > len(x) / 4 else _LONE_COLUMN
    columns = lines.assigned(y, x, together, reach)
    return list(map(Place, rows.tolist(), columns.tolist()))


def _margins(numbers: dict[Place, _Item], words: Sequence[_Item]) -> tuple[Margin, Margin]:
    places, spots = (
        np.array(list(numbers)),
        np.array([(item.y, item.x) for item in numbers.values()]),
    )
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
