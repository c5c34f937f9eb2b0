"""Real photos of Take it Easy, and of UNO cards in place of 13's. Nothing is fitted to them."""

import pytest

import scorecam
from scorecam import evaluation

BOARDS = (
    "black-small-glare.png",
    "black-with-boxes.png",
    "brown-small-with-spares.png",
    "teal-turned.jpg",
)


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "photos" / "take-it-easy"


@pytest.fixture(scope="module")
def entries(folder):
    return {name: scorecam.score(folder / name).entries for name in BOARDS}


@pytest.mark.parametrize("name", BOARDS)
def test_every_tile_and_the_total_are_right(folder, entries, name):
    (entry,) = entries[name]
    (truth,) = scorecam.score((folder / name).with_suffix(".txt")).entries
    read = {piece.cell: piece.piece for piece in entry.pieces}
    likeliest = read | {doubt.cell: doubt.read for doubt in entry.doubts}
    assert likeliest == {piece.cell: piece.piece for piece in truth.pieces}
    assert entry.total == truth.total


def test_at_least_three_of_the_four_boards_are_ok(entries):
    assert [entry.status for (entry,) in entries.values()].count("ok") >= 3


@pytest.mark.parametrize("name", ["close-up-older-edition.png", "empty-board-loose-tiles.jpg"])
def test_a_photo_without_a_full_board_is_never_ok(folder, name):
    for entry in scorecam.score(folder / "no-score" / name).entries:
        assert entry.status != "ok"
        assert "unreadable-file" not in [problem.code for problem in entry.problems]


@pytest.mark.parametrize(("name", "right", "sure"), [("apart", 14, 12), ("overlapping", 3, 0)])
def test_cards_are_counted_and_never_miscounted_without_a_doubt(shared, name, right, sure):
    cases = evaluation.cases(shared / "photos" / "coloured-cards" / name)
    outcomes = [outcome for case in cases for outcome in evaluation.try_photo(*case)]
    assert sum(outcome.right for outcome in outcomes) >= right
    assert sum(not outcome.doubts for outcome in outcomes) >= sure
    assert all(outcome.right or outcome.doubts for outcome in outcomes)
