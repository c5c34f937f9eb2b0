"""An organiser on the page."""

import shutil

from playwright.sync_api import expect

from tests.page.fingers import follow, idle, look, tap, unfold


def test_photos_are_named_with_a_tap_or_key_and_ranked_by_the_rules(phone, folder, samples):
    folder.mkdir(exist_ok=True)
    (folder / "scorecam.toml").write_text('players = ["Anna", "Ben"]')
    for number, name in enumerate(("anna", "ben")):
        shutil.copy(samples / f"tournament/1/{name}.jpg", folder / f"IMG_000{number}.jpg")
    page = phone("#night")
    follow(page, "IMG_0000")
    look(page, "naming")
    tap(page, "Anna")
    expect(page.get_by_role("heading", name="IMG_0001")).to_be_visible()
    expect(page.get_by_role("button", name="Anna")).to_have_count(0)
    idle(page)
    page.keyboard.press("2")
    expect(page.locator("td.sum")).to_have_text(["118", "71"])

    unfold(page, "Tournament rules")
    page.get_by_label("Ranking").select_option("placement")
    page.get_by_label("Points for the places").fill("5 2")
    tap(page, "Save the rules")
    expect(page.locator("td.sum")).to_have_text(["5", "2"])
    tap(page, "Penalty or bonus")
    page.get_by_role("dialog").get_by_label("Player").select_option("Anna")
    for label, text in (("Points to add", "-4"), ("Reason", "late")):
        page.get_by_role("dialog").get_by_label(label).fill(text)
    tap(page.get_by_role("dialog"), "Save")
    expect(page.locator("td.sum")).to_have_text(["2", "1"])
    page.get_by_role("button", name="Bye").scroll_into_view_if_needed()
    look(page, "regulations")

    expect(page.get_by_role("button", name="Standings for everyone")).to_have_count(0)
    with page.expect_popup() as projector:
        tap(page, "Standings for a projector")
    page.goto(projector.value.url)
    expect(page.get_by_role("row").last).to_contain_text("-4 (late)")
    look(page, "standings")
