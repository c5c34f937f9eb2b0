import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.page.cameras import HELD_BY_THE_TEST, aim_at, from_afar
from tests.page.fingers import has_total, look, photograph, tap

IS_OFF = "stream.getTracks().every((track) => track.readyState === 'ended')"


@pytest.fixture
def board(samples):
    return Image.open(samples / "take-it-easy.jpg")


def test_it_advises_and_shoots_only_once_all_is_well(phone, board):
    page = phone(before=HELD_BY_THE_TEST, has_viewfinder=True)
    aim_at(page, Image.new("RGB", (640, 480), "grey"))
    tap(page, "Open the camera")
    advice = page.get_by_role("dialog").get_by_role("status")
    expect(advice).to_have_text("Point the camera at the whole board or pad, from above.")
    tap(page, "Switch the camera")
    page.wait_for_function("() => opened.join() === 'back,front'")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert page.evaluate(IS_OFF)

    aim_at(page, from_afar(board))
    tap(page, "Open the camera")
    expect(advice).to_have_text("Move closer.")
    expect(page.locator(".viewfinder polygon")).to_have_attribute("points", re.compile(r"\d,\d"))
    look(page, "viewfinder")
    aim_at(page, board)
    has_total(page, 165)
    assert page.evaluate(IS_OFF)


def test_a_camera_that_is_refused_leaves_the_other_ways(phone, samples):
    refusal = "async () => { throw new DOMException('', 'NotAllowedError'); }"
    page = phone(before=f"navigator.mediaDevices.getUserMedia = {refusal}", has_viewfinder=True)
    tap(page, "Open the camera")
    expect(page.get_by_role("dialog")).to_contain_text("or use the camera app")
    expect(page.get_by_role("button", name="Take it now")).to_be_hidden()
    photograph(page.get_by_role("dialog"), "Use the camera app", samples / "take-it-easy.jpg")
    has_total(page, 165)

    over_plain_http = phone()
    expect(over_plain_http.get_by_role("button", name="Take a photo")).to_be_visible()
    expect(over_plain_http.get_by_role("button", name="Open the camera")).to_have_count(0)


def test_it_does_not_shoot_the_board_that_it_has_scored(phone, samples):
    page = phone(before=HELD_BY_THE_TEST, has_viewfinder=True)
    anna, ben = (Image.open(samples / f"tournament/1/{name}.jpg") for name in ("anna", "ben"))
    aim_at(page, anna)
    tap(page, "Open the camera")
    has_total(page, 118)
    aim_at(page, anna.rotate(4))
    tap(page, "Next player")
    for _ in range(3):  # two frames are enough for a photo
        page.wait_for_event("requestfinished", lambda request: "/aim" in request.url)
    expect(page.get_by_role("dialog")).to_contain_text("has been scored already")
    look(page, "viewfinder-scored")
    aim_at(page, ben)
    has_total(page, 71)
    expect(page.locator("[data-key^=board] b")).to_have_text(["118", "71"])


def test_it_takes_a_pad_as_well(phone, samples):
    page = phone(before=HELD_BY_THE_TEST, has_viewfinder=True)
    aim_at(page, Image.open(samples / "pad.jpg"))
    tap(page, "Open the camera")
    expect(page.locator(".line.player > b")).to_contain_text(["40", "214"])
