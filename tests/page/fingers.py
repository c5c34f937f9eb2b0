"""What a person does on the page."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.page.axe import serious_findings

PHONE = {"width": 390, "height": 844}


def idle(page):
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def tap(place, name):
    idle(getattr(place, "page", place))
    place.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()


def photograph(place, name, photo):
    with getattr(place, "page", place).expect_file_chooser() as chooser:
        tap(place, name)
    chooser.value.set_files(photo)


def piece(page, cell):
    idle(page)
    return page.locator(f'[data-key="piece {cell}"]')


def look(page, name):
    idle(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    if os.environ.get("SCORECAM_AXE"):
        page.wait_for_timeout(300)
        expect(page.locator("main.leaving")).to_have_count(0)
        assert not (findings := serious_findings(page)), (name, findings)
    if folder := os.environ.get("SCORECAM_SCREENSHOTS"):
        page.wait_for_timeout(500)
        page.screenshot(path=Path(folder, f"{name}.png"))


def choose_tile(page, tile):
    for legend, number in zip(("Vertical", "Rising", "Falling"), tile, strict=True):
        tap(page.get_by_role("group", name=legend), number)
    tap(page.get_by_role("dialog"), "Save")


def add_players(page, *names):
    for name in names:
        idle(page)
        page.get_by_label("New player").fill(name)
        tap(page, "Add")
        expect(page.get_by_role("listitem").filter(has_text=name).first).to_be_visible()


def photograph_by_sheet(page, name, photo):
    tap(page, name)
    photograph(page.get_by_role("dialog"), "Choose a photo", photo)


def option(page, name):
    """Takes one of the ways behind the small button at the foot of the page."""
    tap(page.locator(".actions"), "More")
    tap(page.get_by_role("dialog"), name)


def photograph_by_option(page, name, photo):
    option(page, name)
    photograph(page.get_by_role("dialog"), "Choose a photo", photo)


def tap_in(page, game):
    unfold(page, "Other ways to score")
    tap(page, game)


def start_round(page, game):
    tap(page, "Start a round")
    tap(page.get_by_role("dialog"), game)
    expect(page.get_by_role("dialog")).to_have_count(0)


def name_it(page, name):
    """Types the name of the board's player, on the first page."""
    tap(page, "+ Name")
    page.get_by_role("dialog").get_by_label("Name").fill(name)
    tap(page, "Done")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def more(place, way):
    """Takes one of the ways behind a waiting player's or a turn's small button."""
    tap(place, "More")
    tap(getattr(place, "page", place).get_by_role("dialog"), way)


def follow(page, name):
    idle(page)
    page.get_by_role("link", name=name).first.click()


def unfold(page, title):
    idle(page)
    summary = page.locator("summary", has_text=title)
    if summary.locator("..").get_attribute("open") is None:
        summary.click()


def has_total(page, total):
    expect(page.locator(".total")).to_have_text(str(total))
    idle(page)


def waits_for(place, *names):
    expect(place.locator(".waiting > :first-child")).to_have_text(list(names))
