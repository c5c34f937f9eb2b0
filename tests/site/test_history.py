"""Evening after evening on one phone."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.page.cameras import HELD_BY_THE_TEST, aim_at
from tests.page.fingers import follow, look, photograph, tap
from tests.site.test_evening import call

pytestmark = pytest.mark.xdist_group("site")

OWN_CAMERA = """() => {
    clearInterval(window.filming);
    delete navigator.mediaDevices.getUserMedia;
    delete navigator.mediaDevices.enumerateDevices;
}"""
GROUP = ("Anna", "Ben", "Cem", "Dora")


def first_evening(page, players):
    call(page, "POST", "night/rounds", body={"game": "13", "only": players, "date": "2026-05-02"})
    for points, player in enumerate(players):
        fields = {"round": "1", "player": player, "input": f"ruling: total {points}"}
        page.evaluate("(fields) => site.post('night/boards', fields)", fields)
    follow(page, "History")
    expect(page.locator(".winner")).to_contain_text(players[0])


def test_on_a_second_evening_four_boards_take_nine_taps(page, samples):
    photos = [*sorted(samples.glob("tournament/1/*.jpg")), samples / "fourth-player.jpg"]
    first_evening(page, GROUP)
    follow(page, re.compile("^Score$"))
    page.evaluate("() => { window.taps = 0; window.onclick = () => { taps++; }; }")
    page.evaluate(f"() => {{ {HELD_BY_THE_TEST} }}")
    try:
        for n, (name, photo) in enumerate(zip(GROUP, photos, strict=True)):
            aim_at(page, Image.open(photo))
            tap(page, "Next player" if n else "Open the camera")
            expect(page.get_by_role("dialog")).to_have_count(1)
            expect(page.get_by_role("dialog")).to_have_count(0)
            tap(page.locator(".names"), name)
            expect(page.get_by_role("heading", level=1)).to_have_text(name)
    finally:
        page.evaluate(OWN_CAMERA)
    look(page, "site-four")
    tap(page, "Save the play")
    expect(page.locator(".night")).to_have_count(2)
    expect(page.locator(".winner")).to_contain_text("Take it Easy!")
    assert page.evaluate("taps") == 9
    look(page, "site-second-evening")


def test_an_export_is_offered_until_it_is_made(page):
    first_evening(page, GROUP[:2])
    reminder = page.locator(".warning", has_text="Keep a copy")
    with page.expect_download():
        tap(reminder, "Export")
    expect(reminder).to_have_count(0)


def test_a_night_is_named_and_deleted_and_one_that_is_there_twice_counts_once(page, tmp_path):
    first_evening(page, GROUP[:2])
    follow(page, "Tonight")
    tap(page, "Name this night")
    page.get_by_label("Name", exact=True).fill("At <Anna's>")
    tap(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("At <Anna's>")
    follow(page, "History")
    nights = page.get_by_role("group", name="At <Anna's>")
    with page.expect_download() as download:
        tap(nights, "Export")
    photograph(page, "Import", download.value.path())
    expect(page.get_by_role("heading", level=1)).to_have_text("At <Anna's>")
    follow(page, "History")
    expect(nights).to_have_count(2)
    expect(page.get_by_role("row", name="Anna")).to_contain_text("1 / 1")
    for left in (1, 0):
        tap(nights, "Delete")
        tap(page.get_by_role("dialog"), "Delete")
        expect(nights).to_have_count(left)
    expect(page.get_by_role("link", name="Score a game")).to_be_visible()


def test_a_play_goes_into_an_old_night_only_if_that_is_chosen(page, samples):
    first_evening(page, GROUP[:2])
    nights = page.locator(".night")
    for name, night in (("anna", None), ("ben", "Tonight"), ("cem", re.compile("^The night of"))):
        follow(page, re.compile("^Score$"))
        photograph(page, "Choose a photo", samples / f"tournament/1/{name}.jpg")
        tap(page.locator(".names"), "Anna")
        tap(page, "Save the play")
        if night:
            tap(page.get_by_role("dialog"), "Cancel")
            tap(page, "Save the play")
            tap(page.get_by_role("dialog"), night)
        tap(page, "They did not play" if name == "cem" else "Anna played alone")
        expect(nights).to_have_count(2)
        expect(nights.filter(has_text="Take it Easy!")).to_have_count(2 if name == "cem" else 1)
        tap(nights.last, "Open")
        expect(page.get_by_role("button", name="Start a new night")).to_be_visible()
    assert {one["date"][:10] for one in call(page, "GET", "night")["rounds"]} == {"2026-05-02"}
