"""Odd boards in one photo: each is read rightly, or says what is wrong with it."""

from dataclasses import replace

import numpy as np
import pytest

import scorecam
from scorecam.core.options import Options
from scorecam.games.hex.photos import boards
from scorecam.pipeline import recognising
from scorecam.vision.hex.crops import TileContent
from scorecam.vision.hex.reader import TilePrediction
from tests.vision.scenes import (
    SAMPLES,
    TABLE,
    problems_of,
    sample,
    scored,
    side_by_side,
    tiles_of,
)

YARD = ("X1", "X2", "Y1", "Y2", "Y3", "Z1", "Z2")


def columns(scene, letters):
    return [cell for cell in scene.tiles if cell[0] in letters]


@pytest.mark.parametrize("name", ["take-it-easy", "sun-and-moon", "nexus", "orchid"])
def test_each_sample_is_read_as_its_true_state(name):
    entry, truth = scored(SAMPLES / f"{name}.jpg"), scored(SAMPLES / f"{name}.txt")
    assert (entry.total, entry.status) == (truth.total, "ok")
    seen = tiles_of(entry)
    assert seen.keys() == tiles_of(truth).keys()
    for cell, tile in tiles_of(truth).items():  # a symbol may go unread, but is never misread
        assert seen[cell] in (tile, tile.rstrip("sm"))


@pytest.mark.parametrize("cell", ["A1", "C3", "E2"])
def test_an_empty_cell_is_reported(board, cell):
    entry = scored(board.without(cell).pixels)
    assert tiles_of(entry) == {**board.tiles, cell: "."}
    assert (entry.status, problems_of(entry)) == ("check", {"empty-cell": (cell,)})


@pytest.mark.parametrize("cell", ["A1", "C3", "E2"])
def test_a_covered_tile_is_not_guessed(board, cell):
    entry = scored(board.covered(cell).pixels)
    assert tiles_of(entry) in ({**board.tiles, cell: "?"}, {**board.tiles, cell: "."})
    assert (entry.status, list(problems_of(entry).values())) == ("check", [(cell,)])


def test_a_tile_cut_off_by_the_frame_is_a_doubt(board):
    entry = scored(board.pixels[round(board.centre("C1")[1]) :])
    assert entry.status == "check"
    assert "C1" in problems_of(entry)["cut-off"]
    assert "C1" in [doubt.cell for doubt in entry.doubts]
    assert all(tiles_of(entry)[cell] == board.tiles[cell] for cell in ("A3", "C3", "C5", "E3"))


@pytest.mark.parametrize("sixths", [1, 2, 3])
def test_a_turned_tile_is_marked_and_scored_as_if_upright(board, sixths):
    entry = scored(board.holding("E3", "E3", sixths=sixths).pixels)
    assert tiles_of(entry) == {**board.tiles, "E3": "528!"}
    assert (entry.status, problems_of(entry)) == ("check", {"turned-piece": ("E3",)})
    assert entry.total == scored(SAMPLES / "take-it-easy.txt").total


@pytest.mark.parametrize(("cell", "origin"), [("B2", "D3"), ("C2", "C4")])
def test_a_real_duplicate_is_reported_and_not_rewritten(board, cell, origin):
    twice = board.holding(cell, origin)
    entry = scored(twice.pixels)
    assert tiles_of(entry) == twice.tiles
    assert (entry.status, problems_of(entry)) == ("check", {"duplicate-piece": (cell, origin)})


def test_a_mirrored_photo_is_read_as_the_board_really_lies(board):
    entry = scored(board.pixels[:, ::-1])
    assert tiles_of(entry) == board.tiles
    assert (entry.status, problems_of(entry)) == ("check", {"mirrored-photo": ()})


def test_boards_in_one_photo_are_numbered_or_named_from_the_left(board):
    other = board.swapped("A1", "C3")
    photo = side_by_side(board.pixels, other.pixels)
    numbered = scorecam.score({"photo": photo}).entries
    assert [(e.name, tiles_of(e), e.status) for e in numbered] == [
        ("photo#1", board.tiles, "ok"),
        ("photo#2", other.tiles, "ok"),
    ]
    named = scorecam.score(photo, players=["anna", "ben"]).entries
    assert [(e.name, tiles_of(e)) for e in named] == [("anna", board.tiles), ("ben", other.tiles)]


def test_a_few_tiles_are_no_board(board):
    entry = scored(board.around(["C2", "C3", "B2", "D2"]))
    assert (entry.status, entry.total, problems_of(entry)) == ("refused", None, {"no-board": ()})


def test_a_doubt_survives_read_and_then_score(board):
    photo = board.glared("C3").pixels
    direct, typed = scored(photo), scored(scorecam.read(photo).state)
    assert [doubt.cell for doubt in typed.doubts] == ["C3"]
    assert (typed.status, typed.total, typed.range) == ("check", direct.total, direct.range)


def test_a_nexus_and_its_scrapyard_may_come_in_two_photos(nexus):
    alone, yard = nexus.painted(YARD, TABLE, 1.3).pixels, nexus.around(YARD)
    entry = scored([("anna", yard), ("anna", alone)])
    assert (tiles_of(entry), entry.status) == (nexus.tiles, "ok")
    assert problems_of(scored(alone)) == {"missing-scrapyard": ()}
    assert problems_of(scored(yard)) == {"missing-board": ()}


@pytest.mark.parametrize("letters", ["ABC", "DEFG", "EFG"])
def test_a_half_covered_nexus_is_never_a_take_it_easy_board(nexus, letters):
    photo = nexus.painted(YARD, TABLE, 1.3).painted(columns(nexus, letters), TABLE, 1.1).pixels
    result = scorecam.score(photo, rules=["scrapyard=none"])
    assert result.game != "take-it-easy"
    assert result.status != "ok"


def test_the_middle_of_a_nexus_is_not_a_take_it_easy_board(nexus):
    photo = nexus.painted(YARD, TABLE, 1.3)
    for letter in "ABCDEFG":
        column = columns(nexus, letter)
        for cell in column if letter in "AG" else (column[0], column[-1]):
            photo = photo.painted([cell], TABLE, 1.05)
    result = scorecam.score(photo.pixels)
    assert result.game != "take-it-easy"
    assert result.status != "ok"


def test_of_two_scrapyards_the_one_with_turned_tiles_is_a_heap_of_spares(nexus):
    heap = nexus.holding("X1", "X1", sixths=2).holding("Z2", "Z2", sixths=1)
    entry = scored(side_by_side(nexus.around(YARD), heap.pixels))
    assert (tiles_of(entry), entry.status) == (nexus.tiles, "ok")


@pytest.mark.parametrize("heaps", [1, 2])
def test_spare_tiles_do_no_harm_where_there_is_no_scrapyard(nexus, heaps):
    heap = nexus.holding("X1", "X1", sixths=2).holding("Z2", "Z2", sixths=1)
    photo = side_by_side(heap.pixels, *[heap.around(YARD)] * (heaps - 1))
    entry = scored(photo, rules=["scrapyard=none"])
    truth = scored(SAMPLES / "nexus.txt", rules=["scrapyard=none"])
    assert (entry.total, entry.status) == (truth.total, "ok")


def test_an_orchid_with_a_covered_tile_is_not_ok():
    orchid = sample("orchid")
    assert scored(orchid.covered("B3").pixels).status == "check"
    assert scored(np.rot90(orchid.covered("F1").pixels)).status == "check"


def orchid_with(odds):
    """Resolves the sample Orchid, whose first tile is seen as a neighbour of the other symbol."""
    (seen,) = recognising.detect(sample("orchid").pixels, None, None)
    first, *others = seen.observations
    true = int(first.evidence.argmax())
    shares = np.full(len(first.evidence), 1e-9)
    shares[[true, true ^ 1]] = 1 / (1 + odds), odds / (1 + odds)
    seen = replace(seen, observations=(replace(first, evidence=np.log(shares)), *others))
    (board,) = seen.game.recogniser().resolve(seen.game, [("", seen)], Options())
    return board.readings[first.cell], seen.game.tiles.all[true], seen.game.tiles.all[true ^ 1]


def test_an_orchids_symbol_settles_a_doubtful_tile():
    reading, true, _ = orchid_with(odds=2)
    assert reading.sure == true


def test_an_orchids_symbol_does_not_overrule_a_clear_tile():
    reading, _, other = orchid_with(odds=10_000)
    assert reading.piece == other


@pytest.mark.parametrize(("likeliest", "is_a_gap"), [(1 / 12, True), (0.8, False)])
def test_a_pale_place_is_a_gap_only_if_no_numeral_shows(likeliest, is_a_gap):
    content = np.full(len(TileContent), 0.05)
    content[TileContent.BARE] = 0.75
    numerals = np.full((3, 12), (1 - likeliest) / 11)
    numerals[:, 0] = likeliest
    seen = TilePrediction(np.log(content), np.log(numerals), np.zeros(3), np.zeros((3, 4)), 210, 15)
    assert boards._is_a_gap(seen, has_a_peak=True) == is_a_gap
