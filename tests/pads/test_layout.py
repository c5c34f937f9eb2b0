"""From glyphs to a grid, with made-up glyphs in place of the nets'."""

import numpy as np
import pytest

from scorecam.vision.geometry import pose, project
from scorecam.vision.pad import layout, lines, merging, outliers
from scorecam.vision.pad.glyphs import Glyphs
from scorecam.vision.pad.ink import GlyphKind

HEIGHT = 18
SIGNS = {
    "-": GlyphKind.DASH,
    "a": GlyphKind.LETTER,
    "#": GlyphKind.EIGHT,
    ",": GlyphKind.POINT,
    "h": GlyphKind.HALF,
    "*": GlyphKind.SYMBOL,
}


def written(*rows, step=0.7, link=6.0):
    """Each character takes `step` digit heights. `link` is the nets' logit for neighbours."""
    marks = [(x, y, c) for y, row in enumerate(rows) for x, c in enumerate(row) if c != " "]
    kinds = np.full((len(marks), len(GlyphKind)), 1e-7)
    kinds[range(len(marks)), [SIGNS.get(c) or int(c) for _, _, c in marks]] = 1
    taken = {(x, y) for x, y, _ in marks}
    links = (np.array([link if (x + n, y) in taken else -6 for x, y, _ in marks]) for n in (-1, 1))
    centres = np.array([(step * x, 2 * y) for x, y, _ in marks]) * HEIGHT
    heights = np.full(len(marks), float(HEIGHT))
    struck = np.array([12.0 if c == "#" else -12 for _, _, c in marks])
    return Glyphs(centres, heights, 0.55 * heights, kinds, *links, np.zeros(len(marks)), struck)


def texts(glyphs):
    numbers = layout.grid(glyphs, np.eye(3)).numbers
    rows, columns = np.max(list(numbers), 0) + 1
    cells = [[numbers.get((y, x)) for x in range(columns)] for y in range(rows)]
    return [",".join(cell.text if cell else "" for cell in row) for row in cells]


def test_words_and_struck_out_digits_are_left_out():
    page = written("aaa   aaaa", "12    -7", "#3    140", "      9", "15    142")
    assert texts(page) == ["12,-7", "3,140", ",9", "15,142"]


def test_commas_halves_and_thousands_are_read_and_a_full_stop_is_none():
    assert texts(written("64,5    1,200", "12h     3,", "7       14,3,26")) == [
        "64.5,1200",
        "12.5,3",
        "7,?",
    ]


def test_a_word_or_a_symbol_among_the_scores_is_a_cell_that_cannot_be_read():
    assert texts(written("12    7", "aaa   14", "3     *", "15    9")) == [
        "12,7",
        "?,14",
        "3,?",
        "15,9",
    ]


def test_a_faint_stroke_counts_where_the_rest_of_its_row_is_struck():
    page = written("12   7    30", "##   4    ##", "15   9    11")
    page.struck[7] = 0
    assert texts(page) == ["12,7,30", "15,9,11"]


def test_an_initial_that_looks_like_a_digit_is_a_heading():
    page = written("aaa   5    aa", "12    7    3", "4     10   8", "16    17   11")
    assert texts(page) == ["12,7,3", "4,10,8", "16,17,11"]


def test_a_label_before_the_first_row_does_not_make_that_a_heading():
    assert texts(written("aaa   5", "aa    7", "aaa   12")) == ["5", "7", "12"]


def test_digits_that_are_spaced_out_make_numbers_by_the_gaps_between_columns():
    page = written("123    147", "456    213", "789    572", step=1.7, link=-4)
    assert texts(page) == ["123,147", "456,213", "789,572"]


def test_two_players_with_single_digits_stay_two():
    assert texts(written("12", "45", "78", "31", step=1.7, link=-6)) == ["1,2", "4,5", "7,8", "3,1"]


def test_neighbouring_cells_of_a_card_stay_apart_although_the_nets_link_them():
    page = written(*["123412345"] * 3, step=1.3, link=-6)
    page.followed[7::9] = page.follows[8::9] = 4
    assert texts(page) == ["1,2,3,4,1,2,3,4,5"] * 3


def test_a_faint_mark_is_a_doubt_in_a_column_and_nothing_beside_the_table():
    page = written("12", "7", "30", "", "", "        1")
    page.kinds[[2, 5]] *= 0.6
    page.kinds[[2, 5], GlyphKind.NOTHING] = 0.4
    assert texts(page) == ["12", "7", "30"]
    assert layout.grid(page, np.eye(3)).numbers[1, 0].readings["7"] == pytest.approx(0.6, abs=0.01)


@pytest.mark.parametrize("degrees", [-20, -7, 0, 13])
def test_the_tilt_of_a_table_is_found(degrees):
    page = written(*["12    345   67"] * 5)
    x, y = project(pose(degrees=degrees), page.centres / HEIGHT).T
    assert lines.tilt(x, y) == pytest.approx(degrees, abs=1.5)


def test_where_two_looks_differ_both_readings_are_kept():
    first, closer = written("17", "1 ", "52"), written("17", "11", "62")
    closer.centres[:] *= 2
    closer.heights[:] *= 2
    closer.widths[:] *= 2
    numbers = layout.grid(merging.merged(first, closer, pose(scale=0.5)), np.eye(3)).numbers
    likely = [{t for t, p in numbers[y, 0].readings.items() if p > 0.04} - {"?"} for y in range(3)]
    assert likely == [{"17"}, {"1", "11"}, {"52", "62"}]


def test_a_mark_in_another_ink_is_strange_but_a_second_player_with_her_own_pen_is_not():
    page = written(*["1    2    3"] * 6)
    crops = np.full((len(page), 40, 40, 3), 230, np.uint8)
    crops[:, 10:30, 19:22] = (30, 40, 150)
    crops[2::3, 10:30, 19:22] = (190, 30, 30)
    crops[7, 10:30, 19:22] = 205
    odds = outliers.outlier_logits(page.centres, page.heights, crops, np.ones(len(page)))
    assert np.flatnonzero(odds > 0).tolist() == [7]
