"""What happens on real tables, painted onto the rendered photos in samples/."""

import cv2
import numpy as np
import pytest
from PIL import Image

import scorecam
from models.training.render.stage import camera
from scorecam.games.iota.photos.reader import CardReader
from scorecam.games.iota.photos.recogniser import PHOTOS
from scorecam.vision.geometry import pose
from scorecam.vision.grid import layout, search
from scorecam.vision.grid.surroundings import Sight
from scorecam.vision.photo import Photo
from scorecam.vision.probability import sign_of
from scorecam.vision.regions import Region, Regions
from tests.vision.scenes import SAMPLES, TABLE, problems_of, sample, scored, side_by_side, tiles_of

SKIN, PAPER, CRUST = (222, 168, 140), (240, 240, 232), (190, 160, 90)
TURNS = sorted(SAMPLES.glob("iota/*.jpg"))
HANDS = sorted(SAMPLES.glob("thirteen/*.jpg"))


def pixels(path):
    return np.array(Image.open(path).convert("RGB"))


def capsule(photo, start, end, radius, colour):
    ends = [tuple(np.round(point).astype(int).tolist()) for point in (start, end)]
    return cv2.line(photo.copy(), *ends, colour, round(2 * radius), cv2.LINE_AA)


def pasted(photo, outline, shift):
    """With a copy of what lies in the outline, moved by `shift`."""
    move = np.array([[1, 0, shift[0]], [0, 1, shift[1]]], float)
    mask = cv2.fillPoly(np.zeros(photo.shape[:2], np.uint8), [np.int32(outline + shift)], 1)
    return np.where(mask[..., None], cv2.warpAffine(photo, move, photo.shape[1::-1]), photo)


def width_of(outline):
    return np.hypot(*(outline[0] - outline[1]))


@pytest.mark.parametrize(("cell", "towards"), [("B2", "C3"), ("D3", "C3"), ("A1", "B2")])
def test_a_spare_tile_on_top_is_a_question_whose_range_holds_the_truth(board, cell, towards):
    spare = board.holding(cell, "A1", sample("sun-and-moon")).pixels
    shift = 0.3 * (board.centre(towards) - board.centre(cell))
    moved = pasted(spare, board.outlines[cell], shift)
    entry = scored(np.where(moved != spare, moved, board.pixels))
    assert entry.status == "check"
    assert cell in problems_of(entry)["stray-piece"]
    assert entry.range[0] <= scored(SAMPLES / "take-it-easy.txt").total <= entry.range[1]


class Grid:
    """The photo after one turn of the rulebook's game, and each card's corners."""

    def __init__(self, turn):
        self.turn, self.pixels = turn, pixels(TURNS[turn])
        self.outlines = {p.piece: np.array(p.outline) for p in scored(self.pixels).pieces}

    def covered(self, card, beside, colour=SKIN):
        """By an arm that comes from the side away from another card."""
        at, other = (self.outlines[name].mean(0) for name in (card, beside))
        away, radius = at - other, 0.68 * width_of(self.outlines[card])
        return capsule(self.pixels, at + 0.1 * away, at + 9 * away, radius, colour)

    def in_the_game(self, photo):
        """The entries from its own on."""
        photos = [photo if n == self.turn else path for n, path in enumerate(TURNS)]
        return scorecam.score(photos).entries[self.turn :]


@pytest.mark.parametrize("colour", [SKIN, PAPER, (30, 40, 90)])
def test_a_hidden_place_is_not_taken_for_an_empty_one(colour):
    entry = scored(Grid(2).covered("Rc3", "Gc2", colour))
    assert entry.status == "check"
    assert problems_of(entry).keys() & {"hidden-place", "covered-piece"}


def test_a_card_that_was_hidden_is_not_scored_for_the_next_player():
    grid = Grid(2)
    hidden, following, last = grid.in_the_game(grid.covered("Rc3", "Gc2"))
    assert (hidden.status, following.status) == ("check", "check")
    assert (last.total, last.status) == (208, "ok")


@pytest.mark.parametrize("showing", [0, 0.2, 0.4])
def test_a_grid_that_the_frame_cuts_may_go_on(showing):
    grid = Grid(2)
    top = min(grid.outlines.values(), key=lambda outline: outline[:, 1].mean())
    entry = scored(grid.pixels[round(top[:, 1].mean() + (0.5 - showing) * width_of(top)) :])
    assert "cut-off" in problems_of(entry)


@pytest.mark.parametrize("colour", [(255, 255, 255), CRUST])
def test_no_card_goes_missing_under_a_reflection_or_a_coin(colour):
    grid = Grid(2)
    for card, outline in grid.outlines.items():
        middle = outline.mean(0)
        entry = scored(capsule(grid.pixels, middle, middle, 0.42 * width_of(outline), colour))
        assert entry.status == "check" or {*tiles_of(entry).values()} == {*grid.outlines}, card


def test_a_card_on_top_of_the_grid_is_a_question():
    grid = Grid(4)
    spare, beneath = grid.outlines["Rt2"], grid.outlines["Yc1"]
    shift = beneath.mean(0) - spare.mean(0) + 0.25 * (beneath[1] - beneath[0])
    assert "stray-piece" in problems_of(scored(pasted(grid.pixels, spare, shift)))


def lone_card(photo):
    """The corners of the card that lies furthest from any other."""
    outlines = np.array([mark.outline for mark in scored(photo).marks])
    apart = np.linalg.norm(outlines.mean(1)[:, None] - outlines.mean(1), axis=2)
    return outlines[np.sort(apart)[:, 1].argmax()]


def round_with(photo):
    return scorecam.score([HANDS[0], photo, HANDS[2]]).entries


def test_a_stack_is_a_question_for_the_whole_table():
    photo = pixels(HANDS[1])
    card = lone_card(photo)
    step = 0.07 * (card[3] - card[0])
    anna, ben, _ = round_with(pasted(pasted(photo, card, step), card + step, step))
    assert "stacked-cards" in problems_of(ben)
    assert "depends-on-doubt" in problems_of(anna)


def test_an_arm_among_the_cards_is_a_question():
    photo = pixels(HANDS[1])
    card = lone_card(photo)
    away = card.mean(0) - np.mean([mark.outline for mark in scored(photo).marks], axis=(0, 1))
    _, ben, _ = round_with(
        capsule(photo, card.mean(0), card.mean(0) + 9 * away, width_of(card), SKIN)
    )
    assert "hidden-place" in problems_of(ben)


def test_a_neighbours_cards_are_a_question_whose_range_holds_the_truth():
    photo = pixels(HANDS[1])
    _, ben, _ = round_with(side_by_side(photo, photo[:, :1].repeat(400, 1), photo))
    assert "separate-group" in problems_of(ben)
    assert ben.range[0] <= round_with(photo)[1].total <= ben.range[1]


@pytest.mark.parametrize("lamp", [(0.6, 0.42, 0.2), (0.5, 0.65, 0.9)])
@pytest.mark.parametrize("path", [HANDS[0], TURNS[4], SAMPLES / "take-it-easy.jpg"])
def test_colours_are_judged_under_the_photos_own_light(path, lamp):
    assert scorecam.read((pixels(path) * lamp).astype(np.uint8)).state == scorecam.read(path).state


@pytest.mark.parametrize(("cell", "towards"), [("B2", "C3"), ("D3", "C3"), ("A1", "B2")])
def test_a_spare_tile_that_leaves_only_a_rim_is_a_question(board, cell, towards):
    spare = board.holding(cell, "E1").pixels
    shift = 0.1 * (board.centre(towards) - board.centre(cell))
    moved = pasted(spare, board.outlines[cell], shift)
    entry = scored(np.where(moved != spare, moved, board.pixels))
    assert cell in problems_of(entry)["stray-piece"]


@pytest.mark.parametrize("degrees", [0, 60])
def test_cards_are_counted_from_a_steep_angle(degrees):
    photo = pixels(HANDS[0])
    height, width = photo.shape[:2]
    lens = camera(0, tilt=50, lean=degrees, distance=1.4 * width)
    view = pose(width, width) @ lens @ pose(-width / 2, -height / 2)
    slanted = cv2.warpPerspective(photo, view, (2 * width,) * 2, borderMode=cv2.BORDER_REPLICATE)
    seen, true = ([piece.read for piece in scored(one).pieces] for one in (slanted, photo))
    assert seen == true


def test_the_places_around_a_foreshortened_piece_are_all_looked_at():
    frame = pose(300, 300) @ np.diag([100, 45, 1])
    pieces, photo = [search.FoundPiece(frame, None, 1)], Photo(np.zeros((600, 600, 3), np.uint8))
    table = np.tile(np.eye(len(Region))[Region.TABLE], (600, 600, 1))
    (grid,), regions = layout.grids(frame[None]), Regions(table, photo.view(1).pixels, np.eye(3))
    sights = search._beside(PHOTOS.piece_reader(), photo, regions, pieces, grid, longest_line=4)
    assert list(sights.values()) == [Sight.TABLE] * 4


def test_a_card_that_only_the_second_look_sees_is_a_question(monkeypatch):
    grid, look = Grid(2), CardReader.signs_of_hiding

    def seeing_a_card(*arguments):
        signs = look(*arguments)
        signs[0, -1] = sign_of(0.95)
        return signs

    assert "hidden-place" not in problems_of(scored(grid.pixels))
    monkeypatch.setattr(CardReader, "signs_of_hiding", seeing_a_card)
    assert "hidden-place" in problems_of(scored(grid.pixels))


def test_cards_that_are_all_stacks_are_a_question():
    photo = pixels(HANDS[2])
    card = min(
        (np.array(mark.outline) for mark in scored(photo).marks), key=lambda o: o[:, 1].sum()
    )
    down, across = card[3] - card[0], card[1] - card[0]
    table = np.full_like(photo, TABLE)
    for shift in ((-130, 300), (110, 320), (-100, 600), (140, 620)):
        for depth in (2, 1, 0):
            moved = shift + depth * (0.05 * down + 0.03 * across)
            layer = pasted(photo, card, moved)
            inside = cv2.fillPoly(np.zeros(photo.shape[:2], np.uint8), [np.int32(card + moved)], 1)
            table = np.where(inside[..., None], layer, table)
    assert "stacked-cards" in problems_of(scored(table))
