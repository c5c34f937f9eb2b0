"""A score pad on the page. Its questions come from corrections, so no net has to be in doubt."""

import itertools
import json
import re

from PIL import Image
from playwright.sync_api import expect

from tests.page.fingers import (
    add_players,
    follow,
    idle,
    look,
    option,
    photograph,
    photograph_by_option,
    start_round,
    tap,
    unfold,
)

UNDO = "↶ Undo"


def open_pad(phone, samples):
    page = phone("#pad")
    photograph(page, "Take a photo", samples / "pad.jpg")
    has_totals(page, "40", "214")
    return page


def has_totals(page, *totals):
    expect(page.locator(".player b")).to_have_text(list(totals))
    idle(page)


def name(page, number):
    return page.get_by_label(f"Name of player {number}")


def correct(page, cell, number):
    idle(page)
    page.locator(f'[data-key="number 1 {cell}"]').click()
    look(page, "pad-editor")
    page.get_by_role("dialog").get_by_label("Number").fill(number)
    tap(page.get_by_role("dialog"), "Save")


def choose(page, opener, choice):
    tap(page, opener)
    tap(page.get_by_role("dialog"), choice)


def plays(page):
    return json.loads(page.evaluate("localStorage.pads"))


def reopen_with(page, kept):
    page.evaluate("(kept) => localStorage.pads = JSON.stringify(kept)", kept)
    page.reload()


def count_photos(page):
    return page.evaluate("""async () => {
        const { settled } = await import("./storage.js");
        const database = await settled(indexedDB.open("scorecam"));
        return settled(database.transaction("photos").objectStore("photos").count());
    }""")


def test_questions_come_one_at_a_time(phone, samples):
    page = open_pad(phone, samples)
    (play,) = plays(page)
    play["sheets"][0]["fixes"] = ["remove=3", "A1=6|8", "B1=6", "A2=34|39", "B2=208|203"]
    reopen_with(page, [play])
    question = page.get_by_role("region", name="Question")
    expect(question).to_contain_text("3 questions left")
    look(page, "pad-question")

    tap(question, "Later")
    # Two taps that the browser does not count as a double click, as on a phone.
    box = question.get_by_role("button", name="39", disabled=False).bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    page.wait_for_function("() => document.querySelector('.count').textContent.startsWith('2')")
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    idle(page)
    expect(question).to_contain_text("2 questions left")

    tap(question, "Change the sign")
    page.keyboard.type("64,5")
    tap(question, "Save")
    expect(question).to_contain_text("1 question left")
    tap(question, "8")
    has_totals(page, "47", "-58.5")
    tap(page, "The lowest total")
    expect(page.get_by_role("heading", name="Winner: player 2")).to_be_visible()
    expect(page.locator(".question")).to_have_count(0)


def test_numbers_rows_and_columns_are_corrected_and_kept(phone, server, samples):
    page = open_pad(phone, samples)
    labels, numbers = (
        page.locator(f"svg.pad .{kind}").evaluate_all(
            "(all) => all.map((one) => one.getBoundingClientRect().toJSON())"
        )
        for kind in ("label", "piece")
    )
    assert len(labels) == len(numbers) == 6
    for a, b in itertools.product(labels, numbers):
        assert min(a["right"], b["right"]) <= max(a["x"], b["x"]) or (
            min(a["bottom"], b["bottom"]) <= max(a["y"], b["y"])
        )

    tap(page, "Zoom in")
    correct(page, "A1", "1O")
    expect(page.get_by_text("is not a number")).to_be_visible()
    page.go_back()
    page.locator('[data-key="number 1 B2"]').scroll_into_view_if_needed()
    top = page.locator(".zoom").bounding_box()["y"]
    correct(page, "B2", "218")
    has_totals(page, "40", "224?")
    stays = "(top) => Math.abs(document.querySelector('.zoom').getBoundingClientRect().y - top) < 2"
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.wait_for_function(stays, arg=top)
    assert page.locator("svg.pad").bounding_box()["width"] > 500
    assert page.locator(".zoom").evaluate("(frame) => frame.scrollLeft") > 50
    expect(page.get_by_role("button", name="Game: Plain pad")).to_be_in_viewport()
    expect(page.locator(".readings button")).to_have_text(["6", "218", re.compile(r"^214\??$")])

    server.stop()
    server.start()
    tap(page, UNDO)
    has_totals(page, "40", "214")
    unfold(page, "All numbers")
    choose(page, "Column A", "Leave it out")
    has_totals(page, "214")
    choose(page, "Column A", "Count it")
    choose(page, "Row 3", "Remove")
    choose(page, "Row 1", "Insert a row below")
    tap(page, "A2: a blank")
    page.get_by_role("dialog").get_by_label("Number").fill("5")
    tap(page.get_by_role("dialog"), "Save")
    expect(page.locator(".player b").first).to_contain_text("45")
    look(page, "pad-table")


def test_no_name_is_lost(phone, samples):
    page, held = open_pad(phone, samples), []
    page.route("**/pad/view*", lambda route: held.append(route), times=1)
    name(page, 1).fill("<b>Anna")
    name(page, 2).click()
    page.keyboard.type("Be")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    page.wait_for_function("() => localStorage.pads.includes('Anna')")
    page.keyboard.type("n")
    tap(page, "The highest total")
    expect(page.get_by_role("heading", name="Winner: Ben")).to_be_visible()
    assert plays(page)[-1]["sheets"][0]["fixes"] == ["name:A=<b>Anna", "name:B=Ben"]

    name(page, 1).fill("Ben")
    page.reload()
    expect(page.get_by_text("Not saved: two players cannot both be called")).to_be_visible()
    expect(name(page, 1)).to_have_value("Ben")
    look(page, "pad-same-name")
    name(page, 2).fill("Anna")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Winner: Anna")).to_be_visible()
    expect(page.get_by_text("Not saved")).to_have_count(0)


def test_sheets_make_one_play_and_a_new_pad_starts_afresh(phone, samples, tmp_path):
    page = open_pad(phone, samples)
    with Image.open(samples / "pad.jpg") as photo:
        photo.crop((2, 2, *photo.size)).save(other := tmp_path / "other.png")
    photograph_by_option(page, "Add a sheet", samples / "pad.jpg")
    expect(page.get_by_text("This photo is one of the sheets already")).to_be_visible()
    photograph_by_option(page, "Add a sheet", other)
    tap(page, "Each sheet is one player's games")
    has_totals(page, "254", "254")
    unfold(page, "Breakdown · Sheet 2")
    expect(page.locator(".players details[open] .sum")).to_have_text(["Game 140", "Game 2214"])
    choose(page, re.compile("^Game:"), "Skyjo")
    expect(page.get_by_role("button", name="Game: Skyjo")).to_contain_text("chosen")
    look(page, "pad-sheets")

    choose(page, "Remove this sheet", "Remove this sheet")
    expect(page.locator(".player")).to_have_count(1)
    photograph_by_option(page, "New pad", samples / "pad.jpg")
    has_totals(page, "40", "214")
    assert [plays(page)[-1][key] for key in ("game", "wins", "sums", "columns")] == [None] * 4
    assert count_photos(page) == 3
    tap(page, UNDO)
    expect(page.locator(".player")).to_have_count(1)
    idle(page)
    assert count_photos(page) == 2


def test_a_pad_that_the_last_release_kept_opens_whole(phone, samples):
    page = open_pad(phone, samples)
    first = {"photo": plays(page)[0]["sheets"][0]["photo"], "sums": None}
    kept = [
        first | {"fixes": [], "names": ["Ben", "Ben"]},
        first | {"fixes": ["A2=35", "A3=41"], "names": ["", "Ben"], "sums": "last", "game": "iota"},
    ]
    reopen_with(page, kept)
    has_totals(page, "41", "214")
    expect(page.get_by_role("heading", name="Winner: Ben")).to_be_visible()
    assert [plays(page)[-1][key] for key in ("sums", "game")] == ["last", "iota"]
    tap(page, UNDO)
    has_totals(page, "40", "214")
    expect(name(page, 1)).to_have_value("Ben")
    expect(name(page, 2)).to_have_value("Ben")
    expect(page.get_by_text("Not saved: two players cannot both be called")).to_be_visible()


def test_a_pad_given_as_a_board_is_offered_as_one_and_checked(phone, folder, samples):
    page = phone("#night")
    add_players(page, "Anna", "Ben")
    start_round(page, "Take it Easy!")
    for player, photo in (("Anna", "take-it-easy.jpg"), ("Ben", "pad.jpg")):
        follow(page, "Tonight")
        follow(page, "Round 1 Take it Easy!")
        photograph(page.get_by_role("group", name=player), "Take a photo", samples / photo)
    page.get_by_role("button", name="Read it as a pad").click()
    has_totals(page, "40", "214")
    name(page, 2).fill("Anna")
    option(page, "Check against the game night")
    page.get_by_role("dialog").get_by_role("button", name="Round 1").click()
    expect(page.get_by_text("Checked against a score pad")).to_be_visible()
    look(page, "pad-round")
    assert sorted(path.name for path in folder.glob("1/*.jpg")) == ["Anna.jpg", "pad.jpg"]
    assert "Anna" in (folder / "1/pad.csv").read_text("utf-8")


def test_a_photo_without_numbers_gets_advice(phone, samples):
    page = phone("#pad")
    photograph(page, "Take a photo", samples / "take-it-easy.jpg")
    expect(page.get_by_text("shows no handwritten numbers").first).to_be_visible()
