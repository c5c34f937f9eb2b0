"""Groups glyphs into numbers and words, by their neighbours and by the layout of the whole page."""

from typing import NamedTuple

import numpy as np

from scorecam.vision.geometry import Floats
from scorecam.vision.pad import ink, lines
from scorecam.vision.pad.glyphs import Glyphs
from scorecam.vision.pad.ink import GlyphKind

_TIGHT, _WIDEST_GAP = 0.4, 1.3
"""A tight gap between the digits of one number, and the widest one, in digit heights."""
_LONGEST = 4
"""The most digits that are joined because of their spacing alone."""
_SOLID = 0.55
"""A glyph is grouped in the first round if its probability of being nothing is below this."""
_SET_APART, _CLOSER = 4.0, 2.2
"""The logit added to links among digits that are `_CLOSER` times nearer than other neighbours."""
_A_CELL_APART = 7.0
"""The logit taken from a link between digits that are as far apart as separate numbers are."""
_SPACED = 0.5
"""The least logit of a link between digits that are widely spaced within one column."""
_AS_IN_OTHER_ROWS = 6.0
"""The logit added to a link that all other rows have at the same position."""


class GlyphGroup(NamedTuple):
    """`members` are glyph indices, from the left. `sure` is the probability of this grouping."""

    members: Floats
    sure: float


class FlatPage(NamedTuple):
    """Glyphs, with the `x` and `y` that they would have on flat, level paper, in digit heights."""

    glyphs: Glyphs
    x: Floats
    y: Floats
    halves: Floats
    """Half of each glyph's width."""


def flattened(glyphs: Glyphs) -> FlatPage:
    unit = np.average(glyphs.heights, weights=glyphs.digit + 1e-6)
    x, y = glyphs.centres.T / unit
    level = lines.levelled(x, y, 0.3)
    return FlatPage(glyphs, lines.levelled(level, x, 0.35), level, glyphs.widths / unit / 2)


def groups(page: FlatPage) -> list[GlyphGroup]:
    """Groups the solid glyphs first, so that no faint one splits a number. Then adds the faint."""
    every, solid = _groups(page), np.flatnonzero(page.glyphs.kinds[:, GlyphKind.NOTHING] < _SOLID)
    if len(solid) in (0, len(page.x)):
        return every
    own = _groups(FlatPage(page.glyphs[solid], page.x[solid], page.y[solid], page.halves[solid]))
    members = [solid[group.members].tolist() for group in own]
    owners = {glyph: n for n, glyphs in enumerate(members) for glyph in glyphs}
    alone = []
    for group in every:
        if not (anchors := [glyph for glyph in group.members.tolist() if glyph in owners]):
            alone.append(group)
            continue
        for glyph in (glyph for glyph in group.members.tolist() if glyph not in owners):
            nearest = anchors[np.abs(page.x[anchors] - page.x[glyph]).argmin()]
            members[owners[nearest]].append(glyph)
    ordered = (np.array(glyphs)[np.argsort(page.x[glyphs])] for glyphs in members)
    return [*map(GlyphGroup, ordered, (group.sure for group in own)), *alone]


def _groups(page: FlatPage) -> list[GlyphGroup]:
    left, right = _neighbours(page)
    gaps = (page.x - page.halves)[right] - (page.x + page.halves)[left]
    logits = (page.glyphs.followed[left] + page.glyphs.follows[right]) / 2
    logits = logits.clip(-7, 7) + _SET_APART * _are_set_apart(left, right, gaps)
    logits -= 10 * (gaps - _WIDEST_GAP).clip(0)
    logits -= _A_CELL_APART * _are_a_cell_apart(page, left, right, logits > 0)
    own = logits = np.where(_are_spaced_out(page, left, right, gaps), logits.clip(_SPACED), logits)
    for _ in range(2):
        logits = own + _AS_IN_OTHER_ROWS * _in_other_rows(
            page, left, right, _chains(page, left, right, logits > 0)
        )
    labels = _chains(page, left, right, logits > 0)
    sure = np.ones(len(labels))
    for ends in (left, right):
        np.multiply.at(
            sure, labels[ends], ink.sigmoid(np.abs(logits) + 1) ** np.where(logits > 0, 0.5, 1)
        )
    members = (np.flatnonzero(labels == label) for label in np.unique(labels))
    return [
        GlyphGroup(own[np.argsort(page.x[own])], float(sure[labels[own[0]]])) for own in members
    ]


def _neighbours(page: FlatPage) -> tuple[Floats, Floats]:
    """The left and right indices of the pairs of glyphs that are each other's nearest in a row."""
    ahead, off = page.x - page.x[:, None], np.abs(page.y - page.y[:, None])
    cost = np.where((ahead > 0) & (off < 0.65), ahead + off, np.inf)
    left = np.argsort(page.x)
    right = cost.argmin(1)[left]
    mutual = (cost.argmin(0)[right] == left) & np.isfinite(cost[left, right])
    return left[mutual], right[mutual]


def _chains(page: FlatPage, left: Floats, right: Floats, linked: Floats) -> Floats:
    """For each glyph, the index of the leftmost glyph in its chain of links."""
    labels = np.arange(len(page.x))
    for a, b in zip(left[linked].tolist(), right[linked].tolist(), strict=True):
        labels[b] = labels[a]
    return labels


def _are_set_apart(left: Floats, right: Floats, gaps: Floats) -> Floats:
    """Whether each link is within a short run of glyphs that has much more room around it."""
    link_from = dict(zip(left.tolist(), range(len(left)), strict=True))
    found = np.zeros(len(left), bool)
    for first in set(link_from) - set(right.tolist()):
        row = [link_from[first]]
        while right[row[-1]] in link_from:
            row.append(link_from[right[row[-1]]])
        widths = [np.inf, *gaps[row].clip(0.15), np.inf]
        for start in range(1, len(row) + 1):
            for end in range(start + 1, min(start + _LONGEST, len(row) + 2)):
                if _CLOSER * max(widths[start:end]) < min(widths[start - 1], widths[end]):
                    found[row[start - 1 : end - 1]] = True
    return found


def _are_a_cell_apart(page: FlatPage, left: Floats, right: Floats, linked: Floats) -> Floats:
    """For each link, from 0 to 1: whether its digits are as far apart as separate numbers are.

    If most numbers have a single digit, a smaller distance is enough.
    """
    steps = page.x[right] - page.x[left]
    counted = np.minimum(*page.glyphs.digit[[left, right]]) > 0.9
    apart = steps[counted & ~linked]
    if len(apart) < 8:
        return np.zeros(len(left))
    least = np.interp(len(apart) / counted.sum(), (0.5, 0.7), (0.8, 0.45))
    return np.asarray(np.interp(steps / np.median(apart), (least, least + 0.3), (0, 1)))


def _are_spaced_out(page: FlatPage, left: Floats, right: Floats, gaps: Floats) -> Floats:
    """Whether each link is within a column, on a page with wide digits and much wider columns."""
    digits = page.glyphs.digit > 0.9
    among = gaps[digits[left] & digits[right]]
    if len(among) < _LONGEST or not _TIGHT < np.quantile(among, 0.15) < 1.5 * _WIDEST_GAP:
        return np.zeros(len(left), bool)
    x = np.sort(page.x[digits])
    gutters = x[:-1][np.diff(x) > _CLOSER * (np.median(among) + 2 * np.median(page.halves))] + 1
    columns = gutters.searchsorted(page.x)
    within = (columns[left] == columns[right]) & (gaps < _CLOSER * np.median(among))
    longest = np.bincount(_chains(page, left, right, within)).max()
    return np.asarray(within & (len(gutters) > 0) & (longest <= _LONGEST))


def _in_other_rows(page: FlatPage, left: Floats, right: Floats, labels: Floats) -> Floats:
    """For each link, whether the glyphs above and below it are separate (-1) or joined (1)."""
    usable = np.flatnonzero(page.glyphs.kinds[:, GlyphKind.LETTER] < 0.5)
    rows = lines.clustered(page.y, np.zeros((len(labels),) * 2, bool), 0.6)
    votes, voters = np.zeros(len(left)), np.zeros(len(left))
    for row in np.unique(rows[usable]):
        own = usable[rows[usable] == row]
        away = [np.abs(page.x[ends, None] - page.x[own]) for ends in (left, right)]
        first, second = (labels[own[distance.argmin(1)]] for distance in away)
        counts = (np.maximum(away[0].min(1), away[1].min(1)) < 0.6) & (rows[left] != row)
        votes += counts * np.where(first == second, 1, -1)
        voters += counts
    return votes / (voters + 1)
