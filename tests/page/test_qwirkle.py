"""An evening of a game whose first table is a player's turn."""

from playwright.sync_api import expect

from tests.page.fingers import (
    add_players,
    follow,
    has_total,
    look,
    more,
    photograph,
    piece,
    start_round,
    tap,
)


def test_the_first_turn_is_tapped_in_for_its_player(phone, folder):
    page = phone("#night")
    add_players(page, "Anna", "Ben")
    start_round(page, "Qwirkle")
    expect(page.get_by_label("First turn")).to_have_value("Anna")
    look(page, "qwirkle-first-turn")
    more(page, "Tap in")
    piece(page, "A1").click()
    look(page, "qwirkle-editor")
    tap(page.get_by_role("group", name="Colour"), "white")
    tap(page.get_by_role("group", name="Shape"), "clover")
    tap(page.get_by_role("dialog"), "Save")
    has_total(page, 1)
    follow(page, "Round 1")
    tap(page, "Pass")
    expect(page.get_by_label("Next turn")).to_have_value("Anna")
    assert sorted(path.name for path in (folder / "1").glob("*.txt")) == [
        "01-Anna.txt",
        "02-Ben.txt",
    ]


def test_tiles_are_drawn_by_their_shapes(phone, folder, shared):
    (folder / "1").mkdir(parents=True)
    (folder / "1/20-Anna.txt").write_text((shared / "photos/qwirkle/20.txt").read_text())
    page = phone("#board?file=1/20-Anna.txt&part=0")
    expect(page.locator(".figures .drawn path")).to_have_count(39)
    look(page, "qwirkle-table")


def test_the_first_photo_is_its_players_turn(phone, samples):
    page = phone("#night")
    add_players(page, "Anna", "Ben")
    start_round(page, "Qwirkle")
    for name, total in (("01-anna", 3), ("02-ben", 3), ("03-anna", 7)):
        photograph(page, "Take a photo", samples / f"qwirkle/{name}.jpg")
        has_total(page, total)
        look(page, "qwirkle-photo")
        follow(page, "Round 1")
    expect(page.get_by_role("link", name="Anna 10 so far")).to_be_visible()
    look(page, "qwirkle-turns")
