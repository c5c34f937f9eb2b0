"""Backs of cards and slips of paper, painted onto a rendered hand of 13."""

import cv2
import numpy as np
import pytest
from PIL import Image

import scorecam
from scorecam.core.tags import Tag
from scorecam.report import tags
from tests.vision.scenes import SAMPLES, problems_of

HANDS = sorted(SAMPLES.glob("thirteen/*.jpg"))
WHITE = (235, 235, 228)
HEIGHT, WIDTH = 300, 200


def framed(inside):
    picture = np.full((HEIGHT, WIDTH, 3), WHITE, np.uint8)
    picture[14:-14, 14:-14] = inside[14:-14, 14:-14]
    return picture


def plain(colour):
    return np.full((HEIGHT, WIDTH, 3), colour, np.uint8)


def titled():
    picture = cv2.ellipse(plain((20, 20, 25)), (100, 150), (65, 110), 20, 0, 360, (200, 30, 30), -1)
    return framed(cv2.putText(picture, "ABC", (35, 170), 0, 2.2, (250, 220, 40), 9))


def chequered(colour):
    y, x = np.mgrid[:HEIGHT, :WIDTH] // 20
    return framed(np.where(((x + y) % 2)[..., None], plain(colour), plain(colour) // 2))


BACKS = {
    "a title": titled(),
    "chequered in a suit's colour": chequered((40, 90, 210)),
    "chequered in another": chequered((150, 110, 70)),
    "plain": framed(plain((70, 40, 60))),
}


def laid(photo, picture, outline):
    height, width = picture.shape[:2]
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    warp = cv2.getPerspectiveTransform(corners, np.float32(outline))
    return cv2.warpPerspective(
        picture, warp, photo.shape[1::-1], photo.copy(), borderMode=cv2.BORDER_TRANSPARENT
    )


def read(photo):
    return scorecam.read(photo).entries[0]


@pytest.fixture(scope="module")
def hand():
    """The photo, with bare table added on its right."""
    photo = np.array(Image.open(HANDS[1]).convert("RGB"))
    table = np.median(photo[:, -20:], (0, 1)).astype(np.uint8)
    photo = np.hstack([photo, np.full((len(photo), 900, 3), table)])
    assert read(photo).status == "ok"
    return photo


@pytest.fixture(scope="module")
def outlines(hand):
    return np.array([mark.outline for mark in read(hand).marks])


@pytest.fixture(scope="module")
def lone(outlines):
    """The card that lies furthest from any other."""
    apart = np.linalg.norm(outlines.mean(1)[:, None] - outlines.mean(1), axis=2)
    return outlines[np.sort(apart)[:, 1].argmax()]


def beside(outlines, gap, size=(1, 1.5)):
    """An upright outline to the right of the cards. Lengths are in card widths."""
    width = np.median(np.linalg.norm(outlines[:, 0] - outlines[:, 1], axis=1))
    rightmost = max(outlines.reshape(-1, 2), key=lambda corner: corner[0])
    return rightmost + width * (
        np.array([(0, -0.5), (1, -0.5), (1, 0.5), (0, 0.5)]) * size + (gap, 0)
    )


def is_marked(entry, label, outline):
    reach = np.linalg.norm(outline[0] - outline[1]) / 2
    return any(
        np.linalg.norm(np.mean(mark.outline, 0) - outline.mean(0)) < reach
        for mark in entry.marks
        if mark.doubtful and mark.label == label
    )


@pytest.mark.parametrize("back", BACKS)
def test_a_card_that_is_face_down_is_asked_about_and_marked(hand, lone, back):
    entry = read(laid(hand, BACKS[back], lone))
    assert entry.status == "check"
    assert "face-down" in problems_of(entry)
    assert is_marked(entry, "face-down", lone)


def test_a_face_down_card_beside_the_others_leaves_the_tables_majorities_open(hand, outlines):
    photo = laid(hand, BACKS["a title"], beside(outlines, 1))
    anna, ben, _ = scorecam.score([HANDS[0], photo, HANDS[2]]).entries
    assert "face-down" in problems_of(ben)
    assert "depends-on-doubt" in problems_of(anna)


def test_a_draw_pile_far_away_is_no_question(hand, outlines):
    place = beside(outlines, 3)
    for step in range(4):
        hand = laid(hand, BACKS["a title"], place + 0.05 * step * (place[3] - place[0]))
    assert read(hand).status == "ok"


@pytest.mark.parametrize("gap", [0.4, 1])
def test_a_name_tag_beside_the_cards_is_no_question(hand, outlines, gap):
    printed = cv2.resize(tags.picture(Tag("Ben")), None, None, 0.3, 0.3, cv2.INTER_AREA)
    entry = read(laid(hand, printed, beside(outlines, gap, (1.57, 1.5))))
    assert (entry.name, entry.status) == ("Ben", "ok")


@pytest.mark.parametrize("size", [1.15, 1.4])
def test_a_slip_of_paper_that_just_hides_a_card_is_asked_about_and_marked(hand, lone, size):
    slip = lone.mean(0) + size * (lone - lone.mean(0))
    entry = read(laid(hand, plain(WHITE), slip))
    assert "hidden-place" in problems_of(entry)
    assert is_marked(entry, "hidden card", slip)
    assert [mark.label for mark in entry.marks].count("hidden card") == 1
