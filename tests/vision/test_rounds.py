"""The boards of one draw confirm each other, but never overrule what is clearly seen."""

import pytest

import scorecam
from tests.vision.scenes import SAMPLES, problems_of, sample, tiles_of


def round_of(*scenes):
    return scorecam.score([scene.pixels for scene in scenes]).entries


def candidates(doubt):
    return {doubt.read, *(alternative.piece for alternative in doubt.alternatives)} - {"?"}


@pytest.fixture
def others(board):
    return board.swapped("A1", "C3"), board.swapped("B2", "E3")


@pytest.mark.parametrize("cell", ["A1", "C3", "D4"])
def test_one_tile_lost_in_glare_is_recovered(board, others, cell):
    entries = round_of(board.glared(cell), *others)
    assert [tiles_of(entry) for entry in entries] == [s.tiles for s in (board, *others)]
    assert [entry.status for entry in entries] == ["ok"] * 3


def test_a_nexus_tile_lost_in_glare_is_recovered_from_a_typed_board(nexus):
    entry, _ = scorecam.score([nexus.glared("D4").pixels, SAMPLES / "nexus.txt"]).entries
    assert (tiles_of(entry), entry.status) == (nexus.tiles, "ok")


@pytest.mark.parametrize("cells", [("B2", "D3"), ("C2", "C3")])
def test_two_tiles_lost_in_glare_are_doubts_between_the_two_missing_tiles(board, others, cells):
    entry, *rest = round_of(board.glared(cells[0]).glared(cells[1]), *others)
    missing = {board.tiles[cell] for cell in cells}
    choices = {doubt.cell: candidates(doubt) for doubt in entry.doubts}
    assert choices == dict.fromkeys(cells, missing)
    assert [e.status for e in (entry, *rest)] == ["check", "ok", "ok"]


def test_two_boards_settle_each_other(board):
    other = board.swapped("A1", "C3")
    entries = round_of(board.glared("B2"), other.glared("D3"))
    assert [(tiles_of(e), e.status) for e in entries] == [(board.tiles, "ok"), (other.tiles, "ok")]


def test_a_tile_that_no_board_shows_stays_a_doubt(board):
    for entry in round_of(board.glared("B2"), board.swapped("B2", "E3").glared("E3")):
        assert (entry.status, len(entry.doubts)) == ("check", 1)


def test_a_tile_hidden_by_an_object_is_never_ok(board, others):
    entry, *_ = round_of(board.covered("C3"), *others)
    assert (entry.status, list(problems_of(entry).values())) == ("check", [("C3",)])


@pytest.mark.parametrize("shade", [128, 200])
def test_a_plain_object_is_not_taken_for_glare(board, shade):
    photo = board.painted(["C3"], shade, 1.05).pixels
    entry, _ = scorecam.score([photo, SAMPLES / "take-it-easy.txt"]).entries
    assert (entry.status, list(problems_of(entry).values())) == ("check", [("C3",)])


def test_boards_from_different_draws_never_settle_each_other(board):
    entry, stranger = round_of(board.glared("C3"), sample("sun-and-moon"))
    assert tiles_of(entry) == {**board.tiles, "C3": "?"}
    assert "different-draw" in problems_of(entry).keys() & problems_of(stranger).keys()


def test_a_tile_that_nobody_else_has_is_reported_with_its_cell(board, others):
    odd = board.holding("C3", "A1", sample("sun-and-moon"))
    entry, *rest = round_of(odd, *others)
    assert tiles_of(entry) == {**board.tiles, "C3": "123"}
    assert problems_of(entry) == {"uncalled-piece": ("C3",)}
    assert [e.status for e in (entry, *rest)] == ["check", "ok", "ok"]
