"""Qwirkle from photos: a real game, the rendered samples, and tables rendered here."""

import csv
import dataclasses

import cv2
import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import scorecam
from models.training.qwirkle import faces, scenes
from models.training.qwirkle.blocks import Tiles
from models.training.render import things
from models.training.render.chance import Dice
from models.training.render.stage import Stage, camera
from models.training.square.layout import Laid
from scorecam.cli import app
from scorecam.games.qwirkle import QWIRKLE
from scorecam.games.qwirkle.photos import PHOTOS
from scorecam.vision import assignment, inference
from scorecam.vision.geometry import SQUARE, pose
from tests.vision.scenes import SAMPLES, problems_of, tiles_of

TURNS = sorted(SAMPLES.glob("qwirkle/*.jpg"))
ROWS = ("Rc Oc Yc Gc Bc Pc", "Rs . . . Bx .", "Rd . . . Bp .", "Re Ye Oe . . .")
EDITION = faces.random_edition(Dice("sample-3"))


def laid(rows=ROWS):
    cells = [(x, y, name) for y, row in enumerate(rows) for x, name in enumerate(row.split())]
    return [Laid(name, pose(1.02 * x - 2.5, 1.02 * y - 1.5)) for x, y, name in cells if name != "."]


def photo(flat, raised=(), above=lambda stage: None, **options):
    """On a plain table."""
    stage = Stage(pose(320, 240, scale=48) @ camera(10, 25, 0, 16), 640, 480)

    def beneath(stage):
        if not options:
            stage.pixels[:] = (190, 160, 120)

    props = things.Props(beneath, above)
    return scenes.render(Dice("table"), EDITION, Tiles(flat, raised), stage, 0.2, props, **options)[
        0
    ]


def read(pixels):
    (entry,) = scorecam.read(pixels).entries
    return entry


def test_the_real_game_is_scored_from_its_photos(shared):
    folder = shared / "photos" / "qwirkle"
    result = scorecam.score(sorted(folder.glob("*.jpg")), players=["Anna", "Ben"])
    scores = [int(row["score"]) for row in csv.DictReader((folder / "scores.csv").open())]
    assert [entry.total for entry in result.entries] == scores
    assert sum(entry.status == "ok" for entry in result.entries) >= 19
    assert tiles_of(result.entries[-1]) == tiles_of(read(folder / "20.txt"))


def test_qwirkle_connect_is_known_by_its_board(shared):
    real = [*shared.glob("photos/other-things/qwirkle-*"), *shared.glob("photos/qwirkle-connect*")]
    assert len(real) == 4
    for given in (*real, photo(laid(), on_a_board=True)):
        assert "unfamiliar-game" in problems_of(read(given))


def test_the_samples_are_scored():
    result = scorecam.score(TURNS)
    assert (result.game, result.status) == ("qwirkle", "ok")
    assert [entry.total for entry in result.entries] == [3, 3, 7, 12]


@pytest.mark.parametrize("sixth", "PW")
def test_both_editions_are_read(sixth):
    rows = [row.replace("P", sixth) for row in ROWS]
    entry = read(photo(laid(rows)))
    assert (entry.status, tiles_of(entry)) == ("ok", tiles_of(read("\n".join(rows))))


def slip_of_paper(stage):
    things.mould(Dice("paper"), stage, laid()[-1].place, [SQUARE * 1.3], (240, 240, 235))


ACCIDENTS = {
    "stray-piece": lambda: photo(laid(), [Laid("Gs", laid()[2].place @ pose(0.3, 0.2, 20))]),
    "hidden-place": lambda: photo(laid(), above=slip_of_paper),
    "cut-off": lambda: photo(laid())[:, 230:],
    "unclear-board": lambda: photo([*laid(), Laid("Gs", pose(3.7, -0.5, 30))]),
}


@pytest.mark.parametrize("code", ACCIDENTS)
def test_an_accident_is_a_question(code):
    assert code in problems_of(read(ACCIDENTS[code]()))


def test_a_tile_that_lies_face_down_is_a_question():
    assert read(photo(laid([*ROWS[:3], "Re Ye back"]))).status == "check"


def test_a_clearly_seen_tile_is_not_overruled_by_its_line():
    entry = read(photo(laid([*ROWS[:2], "Od . . . Bp .", ROWS[3]])))
    assert (tiles_of(entry)["A3"], list(problems_of(entry))) == ("Od", ["illegal-line"])


def test_another_photo_settles_a_tile_that_a_thumb_hides():
    pixels = np.array(Image.open(TURNS[3]))
    (green,) = (piece for piece in read(pixels).pieces if piece.piece == "Gc")
    outline = np.array(green.outline)
    width = np.linalg.norm(outline[0] - outline[1])
    cv2.circle(
        pixels, outline.mean(0).astype(int).tolist(), round(0.7 * width), (200, 150, 120), -1
    )
    assert read(pixels).status == "check"
    assert scorecam.score([*TURNS[:3], pixels]).entries[-1].total == 12


def test_a_hand_is_read_from_its_photo():
    hand = photo(
        [Laid(name, pose(1.5 * n - 1.5, 0, 25 * n)) for n, name in enumerate(["Be", "Ys"])]
    )
    typed, seen = (scorecam.hint(TURNS[3].with_suffix(".txt"), hand=h) for h in ("Be,Ys", hand))
    assert seen.moves and seen.moves == typed.moves


def test_a_fourth_copy_gives_way_to_the_next_best_piece():
    evidence = np.log([[0.999, 0.001]] * 3 + [[0.7, 0.3]])
    shares = assignment.posteriors(evidence, np.zeros(2), np.array([3, 3]))
    assert shares.argmax(1).tolist() == [0, 0, 0, 1]


def test_an_edition_is_taught_without_its_seventh_colour(tmp_path):
    """The taught state swaps red and blue, which only teaching can then read so."""
    swap = str.maketrans("RB", "BR")
    rows = ["Rc Oc Yc Gc Bc Pc", "Rs . Yd . Bx Px", "Rd . Yp . Bp .", "Re Oe Ye Ge Be Pe"]
    Image.fromarray(photo(laid(rows))).save(taught := tmp_path / "table.jpg", quality=92)
    taught.with_suffix(".txt").write_text("\n".join(rows).translate(swap))
    assert CliRunner().invoke(app, ["teach", "odd", str(taught)]).exit_code == 0
    (entry,) = scorecam.read(photo(laid()), edition="odd").entries
    seen = {piece.cell: piece.read for piece in entry.pieces}
    assert seen == tiles_of(read("\n".join(ROWS).translate(swap)))


def test_a_game_can_bring_files_of_its_own(tmp_path, monkeypatch):
    def own(name):
        (path := tmp_path / f"own-{name}").write_bytes(inference.model_file(name))
        return path

    files = {
        key: own(getattr(PHOTOS, key)) for key in ("finder", "reader", "palette", "calibration")
    }
    recogniser = dataclasses.replace(
        PHOTOS, router=tuple(map(own, PHOTOS.router)), **files
    ).recogniser
    monkeypatch.setattr(type(QWIRKLE), "recogniser", lambda game: recogniser)
    asked, run = set(), inference.run
    monkeypatch.setattr(inference, "run", lambda net, *rest: asked.add(net) or run(net, *rest))
    assert len(read(TURNS[3]).pieces) == 10
    assert files["reader"] in asked
    assert not any(str(net).startswith("qwirkle") for net in asked)
