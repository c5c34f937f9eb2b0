"""Real photos of Take it Easy, and of UNO cards in place of 13's. Nothing is fitted to them."""

import pytest

import scorecam
from scorecam.evaluation import boards as evaluation
from scorecam.evaluation.cases import in_folder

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


def test_all_four_boards_are_ok(entries):
    assert [entry.status for (entry,) in entries.values()] == ["ok"] * 4


@pytest.mark.parametrize("name", ["close-up-older-edition.png", "empty-board-loose-tiles.jpg"])
def test_a_photo_without_a_full_board_is_never_ok(folder, name):
    for entry in scorecam.score(folder / "no-score" / name).entries:
        assert entry.status != "ok"
        assert "unreadable-file" not in [problem.code for problem in entry.problems]


@pytest.mark.parametrize(("name", "right", "sure"), [("apart", 15, 13), ("overlapping", 5, 3)])
def test_cards_are_counted_and_never_miscounted_without_a_doubt(shared, name, right, sure):
    cases = in_folder(shared / "photos" / "coloured-cards" / name).boards
    outcomes = [outcome for case in cases for outcome in evaluation.try_photo(*case)]
    assert sum(outcome.right for outcome in outcomes) >= right
    assert sum(not outcome.doubts for outcome in outcomes) >= sure
    assert all(outcome.right or outcome.doubts for outcome in outcomes)


def test_the_face_down_cards_are_asked_about_and_other_hands_stay_ok(shared):
    photos = sorted((shared / "photos" / "coloured-cards" / "apart").glob("*.jpg"))
    entries = {photo.stem: scorecam.read(photo).entries[0] for photo in photos}
    asked = {name for name, e in entries.items() if "face-down" in [p.code for p in e.problems]}
    assert {"03", "07", "09"} <= asked
    assert sum(entry.status == "ok" for entry in entries.values()) >= 7


def test_paper_on_a_card_is_a_question(shared):
    (entry,) = scorecam.read(shared / "faults" / "thirteen-paper-on-a-card.jpg").entries
    assert "hidden-place" in [problem.code for problem in entry.problems]


def after_an_accident(shared, name):
    """The entry for the photo, and for its true state. IOTA's follow the table a turn earlier."""
    photo = shared / "photos" / "accidents" / f"{name}.jpg"
    before = [path for path in [photo.with_suffix(".before.txt")] if path.exists()]
    inputs = (photo, photo.with_suffix(".txt"))
    return [scorecam.score([*before, given]).entries[-1] for given in inputs]


@pytest.mark.parametrize(
    "name",
    ["hex-fingertip", "hex-glare-spot", "iota-crumb", "thirteen-amber-light", "thirteen-fan"],
)
def test_a_harmless_accident_does_no_harm(shared, name):
    photo = shared / "photos" / "accidents" / f"{name}.jpg"
    (outcome,) = evaluation.try_photo(photo, photo.with_suffix(".txt"))
    assert (outcome.right, outcome.status) == (True, "ok")


def test_a_crumb_on_a_pip_leaves_the_total_right(shared):
    entry, truth = after_an_accident(shared, "iota-crumb")
    assert entry.total == truth.total == 10


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("hex-spare-on-top", "stray-piece"),
        ("iota-arm", "hidden-place"),
        ("iota-cut-by-frame", "cut-off"),
        ("thirteen-neighbour", "separate-group"),
        ("thirteen-stacks", "stacked-cards"),
    ],
)
def test_an_accident_that_hides_or_adds_a_piece_is_named(shared, name, code):
    entry, _ = after_an_accident(shared, name)
    assert entry.status == "check"
    assert code in [problem.code for problem in entry.problems]


def test_photos_of_other_things_are_refused(shared):
    photos = sorted((shared / "photos" / "other-things").iterdir())
    statuses = [scorecam.read(photo).status for photo in photos if "qwirkle" not in photo.name]
    assert "ok" not in statuses
    assert statuses.count("refused") >= 14
