"""What a person does on the page."""

import os
from pathlib import Path

from playwright.sync_api import expect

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
