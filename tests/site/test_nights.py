"""Several nights on one phone: nothing goes to the wrong one, and none is lost."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.page.fingers import add_players, follow, has_total, photograph, tap
from tests.site.test_evening import call, take_in, totals

pytestmark = pytest.mark.xdist_group("site")

ANOTHER_TAB_STARTS_A_NIGHT = "async () => (await (await site.module('nights.js')).begin()).id"
SIZES = "async () => (await (await site.module('nights.js')).all()).map(({ size }) => size)"
FULL = """() => {
    self.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
FREED = "() => { IDBObjectStore.prototype.put = self.put; }"


def annas_round(page):
    call(page, "POST", "night/rounds", body={"game": "take-it-easy"})
    follow(page, "Tonight")
    add_players(page, "Anna")
    follow(page, "Round 1")


def test_a_photo_stays_in_its_night_when_another_tab_switches(page, samples):
    annas_round(page)
    with page.expect_file_chooser() as camera:
        tap(page, "Take a photo")
    page.evaluate(ANOTHER_TAB_STARTS_A_NIGHT)
    camera.value.set_files(samples / "take-it-easy.jpg")
    has_total(page, 165)
    newer, annas = page.evaluate(SIZES)
    assert newer == 0 < (samples / "take-it-easy.jpg").stat().st_size / 2 < annas


def test_an_unsent_photo_goes_to_its_night_from_any_tab(page, samples):
    annas_round(page)
    page.workers[0].evaluate(FULL)
    photograph(page, "Take a photo", samples / "take-it-easy.jpg")
    expect(page.locator("#notice")).to_contain_text("storage is full")
    page.workers[0].evaluate(FREED)
    page.evaluate(
        "(id) => { sessionStorage.night = id; }", page.evaluate(ANOTHER_TAB_STARTS_A_NIGHT)
    )
    assert totals(page) == {}
    tap(page, "Send again")
    has_total(page, 165)
    assert page.evaluate(SIZES)[0] == 0


def test_an_earlier_night_is_exported_and_opened_with_the_storage_full(page):
    call(page, "POST", "night/players", body={"name": "Anna"})
    follow(page, "History")
    tap(page, "Start a new night")
    expect(page.get_by_role("heading", level=1)).to_have_text("Game night")
    for place in (page, page.workers[0]):
        place.evaluate(FULL)
    try:
        follow(page, "History")
        with page.expect_download() as download:
            tap(page.get_by_role("listitem"), "Export")
        assert b"Anna" in zipfile.ZipFile(download.value.path()).read("game-night/scorecam.toml")
        tap(page, "Open")
        expect(page.get_by_role("heading", level=1)).to_have_text("Game night")
        assert call(page, "GET", "night")["players"] == ["Anna"]
    finally:
        for place in (page, page.workers[0]):
            place.evaluate(FREED)


def test_a_zip_file_of_other_things_is_no_night(page, tmp_path):
    with zipfile.ZipFile(file := tmp_path / "holiday.zip", "w") as archive:
        archive.writestr("holiday/packing.txt", "towels and sun cream")
    take_in(page, file)
    expect(page.locator("#notice")).to_contain_text("holds no game night")
    assert not any(page.evaluate(SIZES))
