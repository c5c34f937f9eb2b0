"""From the first page to History: names, the winner, saving and sharing."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

import scorecam
from tests.page.axe import serious_findings
from tests.page.fingers import (
    follow,
    has_total,
    idle,
    look,
    name_it,
    option,
    photograph,
    photograph_by_sheet,
    piece,
    tap,
    waits_for,
)

SHARE_SHEET = """
window.shared = [];
window.outcomes = [];
navigator.canShare = ({ files }) => files.length > 0;
navigator.share = async ({ files }) => {
    const outcome = outcomes.shift();
    if (outcome) throw new DOMException("", outcome);
    shared.push(files[0].name);
};
"""


def score_two(page, samples):
    photograph(page, "Take a photo", samples / "tournament/1/anna.jpg")
    name_it(page, "Anna")
    photograph_by_sheet(page, "Next player", samples / "tournament/1/ben.jpg")
    has_total(page, 71)


def test_a_play_gets_its_names_and_is_kept_with_its_winner(phone, samples, folder):
    page = phone()
    score_two(page, samples)
    tap(page, "Save the play")
    expect(page.locator("#notice")).to_contain_text("Tap the name")
    tap(page.locator(".names"), "Anna")
    expect(page.locator("[data-key^=board]")).to_contain_text(["No. 1", "Anna"])
    tap(page, "Undo")
    name_it(page, "<b>Ben")
    expect(page.locator(".winner")).to_have_text("Winner: Anna")
    look(page, "named")
    option(page, "New game")
    tap(page.get_by_role("dialog"), "Save the play")
    expect(page.get_by_role("heading", level=1)).to_have_text("History")
    expect(page.get_by_role("row", name="<b>Ben")).to_contain_text("0 / 171")
    expect(page.get_by_text("Record: 118, by Anna")).to_be_visible()
    look(page, "history")
    assert (folder / "1/Anna.jpg").read_bytes() == (samples / "tournament/1/anna.jpg").read_bytes()

    with page.expect_download() as picture:
        tap(page, "Share the latest result")
    assert Image.open(picture.value.path()).width == 1080
    with page.expect_download() as file:
        tap(page, "All plays, for BG Stats")
    (play,) = json.loads(file.value.path().read_bytes())["plays"]
    tap(page.locator(".night"), re.compile("Take it Easy!"))
    look(page, "play")
    address = urlsplit(page.get_by_role("link", name="BG Stats").get_attribute("href"))
    linked = json.loads(parse_qs(address.query)["data"][0])
    assert (linked["sourcePlayId"], linked["game"]["bggId"]) == (play["uuid"], 128)
    assert [(one["name"], one["score"], one["winner"]) for one in linked["players"]] == [
        ("Anna", 118, True),
        ("<b>Ben", 71, False),
    ]
    tap(page, "Close")

    follow(page, re.compile("^Score$"))
    tap(page, "Back to the last score")
    expect(page.get_by_text("This play has been saved")).to_be_visible()
    tap(page, "Undo")
    name_it(page, "Bo")
    tap(page, "Save the play")
    tap(page, re.compile("Replace round 1"))
    expect(page.get_by_role("rowheader")).to_have_text(["Anna", "Bo"])
    expect(page.locator(".night .line")).to_have_count(1)
    assert sorted(path.name for path in folder.rglob("*.jpg")) == ["Anna.jpg", "Bo.jpg"]


def test_saving_again_asks_about_missing_players_and_later_changes(phone, samples, folder):
    (folder / "scorecam.toml").write_text('players = ["Anna", "Ben", "Cem"]')
    page = phone()
    score_two(page, samples)
    tap(page.locator(".names"), "Ben")

    def save(*answers):
        tap(page, "Save the play")
        for answer in answers:
            tap(page.get_by_role("dialog"), re.compile(f"^{answer}"))
        idle(page)

    def back():
        follow(page, re.compile("^Score$"))
        tap(page, "Back to the last score")

    save("Their scores are still to come")
    back()
    save("Replace round 1", "Their scores are still to come")
    waits_for(page, "Cem")
    (folder / "1/Cem.txt").write_text("ruling: total 200")
    back()
    save("Replace round 1", "Cancel")
    assert (folder / "1/Cem.txt").exists()
    save("Replace round 1", "Replace it all the same")
    expect(page.locator(".winner")).to_contain_text("Winner: Anna")
    page.evaluate("location.hash = 'round?name=1'")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Round 1")
    waits_for(page)


def test_turns_are_numbered_summed_and_saved(phone, samples, folder):
    (folder / "scorecam.toml").write_text('players = ["Cem"]')
    page, photos = phone(), sorted(samples.glob("iota/*.jpg"))[:5]
    photograph(page, "Take a photo", photos[0])
    for number, photo in enumerate(photos[1:], 1):
        photograph_by_sheet(page, "Next turn", photo)
        title = "Ben" if number == 4 else f"Turn {number}"
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
        if number < 3:
            name_it(page, ("Anna", "Ben")[number - 1])
        elif number == 3:
            tap(page.locator(".names"), "Anna")
            expect(page.get_by_role("heading", level=1)).to_have_text("Anna")
    sums = scorecam.score([photo.with_suffix(".txt") for photo in photos]).standings
    expect(page.locator(".sums dd")).to_have_text([str(one.total) for one in sums])
    expect(page.locator(".winner")).to_have_count(0)
    look(page, "sums")
    option(page, "The next player passes")
    expect(page.get_by_role("heading", level=1)).to_have_text("Anna")
    for answer in ("Cancel", "They did not play"):
        expect(page.locator(".winner")).to_have_count(0)
        tap(page, "Save the play")
        tap(page, re.compile("though no turn ended it"))
        expect(page.get_by_role("dialog")).to_contain_text("no score here: Cem")
        tap(page, answer)
    expect(page.locator(".winner")).to_contain_text(f"Winner: {sums[0].name.title()}")


def test_a_marked_turn_keeps_its_score_when_the_next_is_added(phone, samples):
    page, photos = phone(), sorted(samples.glob("iota/*.jpg"))
    *_, marked, after = scorecam.score(photos[:4]).entries
    photograph(page, "Take a photo", photos[2])
    for cell in marked.played:
        piece(page, cell).press("Enter")
        page.get_by_label("Played this turn").check()
        tap(page.get_by_role("dialog"), "Save")
    has_total(page, marked.total)
    photograph_by_sheet(page, "Next turn", photos[3])
    rows = page.locator("[data-key^=board]")
    expect(rows).to_have_text([f"Turn 1✓ ok{marked.total}", f"Turn 2✓ ok{after.total}"])


def test_a_file_goes_to_the_share_sheet_even_if_the_tap_has_worn_off(phone, folder, easy):
    (folder / "1").mkdir(parents=True)
    (folder / "1/Anna.txt").write_text(easy)
    page, downloads = phone("#history", before=SHARE_SHEET), []
    page.on("download", lambda download: downloads.append(download))
    page.evaluate("outcomes.push('AbortError', 'NotAllowedError')")
    tap(page, "Share the latest result")
    page.wait_for_function("() => outcomes.length === 1")
    tap(page, "All plays, for BG Stats")
    tap(page, "Save or share it")
    page.wait_for_function("() => shared.join() === 'plays.bgsplay'")
    idle(page)
    assert downloads == []


def test_after_some_hours_the_page_opens_on_the_camera_again(phone, samples):
    page = phone()
    photograph(page, "Take a photo", samples / "take-it-easy.jpg")
    has_total(page, 165)
    page.evaluate("localStorage['sitting changed'] -= 7 * 3600e3")
    page.reload()
    tap(page, "Back to the last score")
    has_total(page, 165)


def test_an_error_offers_its_remedy(phone, server, samples, tmp_path):
    page = phone()
    (tmp_path / "cut.jpg").write_bytes(b"")
    photograph(page, "Take a photo", tmp_path / "cut.jpg")
    look(page, "remedy")
    photograph_by_sheet(page, "Another photo", samples / "take-it-easy.jpg")
    has_total(page, 165)
    server.stop()
    tap(page, "Best board")
    again = page.locator("#notice").get_by_role("button", name="Try again")
    expect(again).to_be_visible()
    server.start()
    again.click()
    expect(page.get_by_role("dialog")).to_contain_text("As played")


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_the_main_screens_have_no_serious_barrier(phone, folder, samples, locale):
    (folder / "1").mkdir(parents=True)
    for name in ("anna", "ben"):
        (folder / f"1/{name}.txt").write_bytes((samples / f"thirteen/{name}.txt").read_bytes())
    page = phone(locale=locale)
    for address in ("score", "pad", "night", "round?name=1", "board?file=1/ben.txt", "history"):
        page.evaluate("(address) => { location.hash = address; }", address)
        page.wait_for_function("() => document.querySelector('main:not(.leaving) h1')")
        assert serious_findings(page) == [], address
