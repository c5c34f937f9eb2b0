import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.page.cameras import HELD_BY_THE_TEST, aim_at, from_afar
from tests.page.fingers import has_total, look, tap

IS_OFF = "stream.getTracks().every((track) => track.readyState === 'ended')"


@pytest.fixture
def board(samples):
    return Image.open(samples / "take-it-easy.jpg")


def test_it_advises_and_shoots_only_once_all_is_well(phone, board):
    page = phone(before=HELD_BY_THE_TEST)
    aim_at(page, Image.new("RGB", (640, 480), "grey"))
    tap(page, "Viewfinder")
    advice = page.get_by_role("dialog").get_by_role("status")
    expect(advice).to_have_text("Point the camera at the whole board, from above.")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert page.evaluate(IS_OFF)

    aim_at(page, from_afar(board))
    tap(page, "Viewfinder")
    expect(advice).to_have_text("Move closer.")
    expect(page.locator(".viewfinder polygon")).to_have_attribute("points", re.compile(r"0\.\d"))
    look(page, "viewfinder")
    aim_at(page, board)
    has_total(page, 165)
    assert page.evaluate(IS_OFF)


def test_a_camera_that_is_refused_leaves_the_other_ways(phone):
    refusal = "async () => { throw new DOMException('', 'NotAllowedError'); }"
    page = phone(before=f"navigator.mediaDevices.getUserMedia = {refusal}")
    tap(page, "Viewfinder")
    expect(page.get_by_role("dialog")).to_contain_text("or use Take a photo")
    expect(page.get_by_role("button", name="Take it now")).to_be_hidden()

    over_plain_http = phone(before="delete Navigator.prototype.mediaDevices")
    expect(over_plain_http.get_by_role("button", name="Take a photo")).to_be_visible()
    expect(over_plain_http.get_by_role("button", name="Viewfinder")).to_have_count(0)
