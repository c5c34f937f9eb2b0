"""A score pad on the page."""

from playwright.sync_api import expect

from tests.page.fingers import add_players, follow, idle, look, photograph, tap, unfold


def correct(page, cell, number):
    idle(page)
    page.locator(f'[data-key="number {cell}"]').click()
    look(page, "pad-editor")
    page.get_by_role("dialog").get_by_label("Number").fill(number)
    tap(page.get_by_role("dialog"), "Save")


def test_a_pad_is_read_named_corrected_and_kept(phone, server, samples):
    page = phone("#pad")
    look(page, "pad-start")
    photograph(page, "Take a photo", samples / "pad.jpg")
    expect(page.locator(".player b")).to_have_text(["40", "214"])
    expect(page.get_by_role("img", name="the name as it is written")).to_have_count(2)
    page.get_by_label("Name of player 2").fill("<b>Ben")
    page.get_by_label("Name of player 2").blur()
    expect(page.get_by_role("heading", name="Winner: <b>Ben")).to_be_visible()
    look(page, "pad")

    correct(page, "B2", "218")
    expect(page.get_by_text("the sum in B3 is 214, but should be 224")).to_be_visible()
    unfold(page, "All numbers")
    look(page, "pad-wrong")
    server.stop()
    server.start()
    page.reload()
    expect(page.locator(".player b")).to_have_text(["40", "224?"])
    tap(page, "↶ Undo")
    expect(page.locator(".player b")).to_have_text(["40", "214"])


def test_a_mistyped_number_changes_nothing(phone, samples):
    page = phone("#pad")
    photograph(page, "Take a photo", samples / "pad.jpg")
    correct(page, "A1", "1O")
    expect(page.get_by_text("is not a whole number")).to_be_visible()
    page.reload()
    expect(page.locator(".player b")).to_have_text(["40", "214"])


def test_a_pad_given_as_a_board_is_offered_as_one_and_checked(phone, folder, samples):
    page = phone("#night")
    add_players(page, "Anna", "Ben")
    tap(page, "Take it Easy!")
    for name, photo in (("Anna", "take-it-easy.jpg"), ("Ben", "pad.jpg")):
        follow(page, "Game night")
        follow(page, "Round 1 Take it Easy!")
        photograph(page.get_by_role("group", name=name), "Take a photo", samples / photo)
    page.get_by_role("button", name="Read it as a pad").click()
    expect(page.locator(".player b")).to_have_text(["40", "214"])
    tap(page, "Check against the game night")
    page.get_by_role("dialog").get_by_role("button", name="Round 1").click()
    expect(page.get_by_text("Checked against a score pad")).to_be_visible()
    look(page, "pad-round")
    assert sorted(path.name for path in folder.glob("1/*.jpg")) == ["Anna.jpg", "pad.jpg"]


def test_a_photo_without_numbers_gets_advice(phone, samples):
    page = phone("#pad")
    photograph(page, "Take a photo", samples / "take-it-easy.jpg")
    expect(page.get_by_text("shows no handwritten numbers").first).to_be_visible()
