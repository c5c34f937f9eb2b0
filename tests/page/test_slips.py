"""The page, for someone who slips, reloads, goes Back, or loses the computer."""

import re
import shutil
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import scorecam
from tests.page.fingers import (
    add_players,
    choose_tile,
    follow,
    has_total,
    idle,
    look,
    more,
    option,
    photograph,
    photograph_by_option,
    photograph_by_sheet,
    piece,
    start_round,
    tap,
    unfold,
)

STORED = Path(__file__).parents[1] / "stored" / "0.1.0"
FIXED = 85


@pytest.fixture
def corrected(phone, samples):
    """The first page with a photo worth 165, which a correction has brought down."""

    def open_():
        page = phone()
        photograph(page, "Take a photo", samples / "take-it-easy.jpg")
        has_total(page, 165)
        piece(page, "C3").click()
        choose_tile(page, "123")
        has_total(page, FIXED)
        return page

    return open_


@pytest.fixture
def cameras(folder, samples):
    """The sample tournament in one folder, as IMG_0410 to IMG_0415."""
    folder.mkdir()
    for number, photo in enumerate(sorted(samples.glob("tournament/*/*.jpg"))):
        shutil.copy(photo, folder / f"IMG_041{number}.jpg")


def name(page, file, player):
    idle(page)
    page.goto(page.url.partition("#")[0] + f"#board?file={file}&part=0")
    expect(page.get_by_role("heading", name=file.removesuffix(".jpg"))).to_be_visible()
    page.get_by_label("Player", exact=True).fill(player)
    tap(page, "Save")


def test_a_correction_outlasts_back_a_reload_and_a_discarded_tab(corrected):
    page = corrected()
    piece(page, "A1").click()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    has_total(page, FIXED)
    page.reload()
    has_total(page, FIXED)
    again = page.context.new_page()
    again.goto(page.url)
    has_total(again, FIXED)
    expect(again.locator(".photo canvas")).to_be_visible()
    option(again, "Start again")
    tap(again, "Cancel")
    tap(again, "Undo")
    has_total(again, 165)


def test_an_edition_and_text_keep_the_photo_and_its_corrections(corrected, home):
    (home / "editions").mkdir()
    shutil.copy(STORED / "editions/take-it-easy.npz", home / "editions/ours.npz")
    page = corrected()
    unfold(page, "Rules")
    page.get_by_label("Edition").select_option("ours")
    expect(piece(page, "C3")).to_have_accessible_name(re.compile("C3: 123"))
    tap(page, "Remove an edition")
    tap(page, "Remove ours")
    expect(page.get_by_label("Edition")).to_have_count(0)
    assert list(home.glob("editions/*")) == []
    has_total(page, FIXED)

    option(page, "Edit as text")
    text = page.get_by_label("State").input_value()
    page.get_by_label("State").fill(text.replace("123", "12x"))
    tap(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("'12x' is not a tile")
    page.get_by_label("State").fill(text.replace("123", "973"))
    tap(page, "Save")
    has_total(page, 165)
    expect(page.locator(".photo canvas")).to_be_visible()


def test_rules_and_typed_settings_outlast_a_typo_and_a_new_photo(phone, samples):
    page, photo = phone(), samples / "sun-and-moon.jpg"
    photograph(page, "Choose a photo", photo)
    unfold(page, "Rules")
    page.get_by_role("switch", name="Sun rays").check()
    wanted = scorecam.score(photo, rules="sun-rays").entries[0].total
    has_total(page, wanted)
    page.get_by_label("Tiles in the order called").fill("928 164 96x")
    tap(page, "Apply")
    expect(page.locator("#notice")).to_contain_text("'96x' is not a tile")
    expect(page.locator("#notice")).not_to_contain_text("--")
    look(page, "refusal")
    photograph_by_option(page, "New game", photo)
    expect(page.locator("#notice")).to_be_empty()
    has_total(page, wanted)
    expect(page.get_by_label("Tiles in the order called")).to_have_value("928 164 96x")


def test_a_further_photo_of_another_board_is_offered_as_the_next_player(phone, samples):
    page = phone()
    photograph(page, "Take a photo", samples / "thirteen/anna.jpg")
    expect(page.get_by_role("heading", name="13")).to_be_focused()
    photograph_by_option(page, "Add a further photo", samples / "thirteen/ben.jpg")
    tap(page, "Add it as the next player")
    expect(page.get_by_role("heading", name="No. 2")).to_be_visible()
    photograph_by_sheet(page, "Next player", samples / "thirteen/cem.jpg")
    has_total(page, 8)
    expect(page.locator("[data-key='board 0'] .points")).to_have_text("7")
    look(page, "three-hands")
    tap(page, "Undo")
    expect(page.get_by_role("button", name=re.compile(r"No\. 3"))).to_have_count(0)
    option(page, "Next player took nothing")
    has_total(page, 0)
    expect(page.locator(".status.ok")).to_have_count(4)


def test_a_photo_waits_on_the_phone_while_the_computer_is_away(phone, server, samples):
    page = phone("#night")
    add_players(page, "Anna")
    start_round(page, "Take it Easy!")
    expect(page.get_by_role("group", name="Anna")).to_be_visible()
    server.stop()
    expect(page.get_by_text("may be out of date")).to_be_visible()
    photograph(page, "Take a photo", samples / "take-it-easy.jpg")
    expect(page.locator("#outbox")).to_contain_text("Round 1, Anna")
    look(page, "away")
    server.start()
    page.reload()
    tap(page, "Send again")
    has_total(page, 165)
    expect(page.locator("#outbox")).to_be_empty()

    server.stop()
    server.start("--host", "127.0.0.1")
    expect(page.locator("#connection")).to_contain_text("Scan the QR code")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Scan the QR code")
    look(page, "no-token")


def test_players_and_rounds_are_mended_on_the_page(phone, folder):
    page, long = phone("#night"), "Maximiliane von Musterhausen-"
    add_players(page, "Ana", f"{long}Berg", f"{long}Tal")
    tap(page, "Start a round")
    page.get_by_role("button", name="13", exact=True).dblclick()
    tap(page, "Delete this round")
    expect(page.get_by_text("Deleting round 1 (your step)")).to_be_visible()
    expect(page.get_by_role("link", name="Round")).to_have_count(0)
    for number in range(1, 7):
        (folder / f"{number}").mkdir(exist_ok=True)
        for player in ("Ana", f"{long}Berg", f"{long}Tal"):
            (folder / f"{number}/{player}.txt").write_text("game: take-it-easy\nruling: total 150")
    tap(page, "Rename or remove Ana")
    page.get_by_label("Name", exact=True).fill("Anna")
    tap(page, "Rename")
    expect(page.get_by_role("row", name="Anna")).to_contain_text("900")
    look(page, "six-rounds")
    expect(page.get_by_role("row", name="Anna").locator(".sum")).to_be_in_viewport(ratio=1)
    tap(page, f"{long}Tal plays earlier")
    expect(page.get_by_text("The new order of play")).to_be_visible()
    assert f'["Anna", "{long}Tal", "{long}Berg"]' in (folder / "scorecam.toml").read_text()
    tap(page, "Rename or remove Anna")
    tap(page, "Remove Anna")
    tap(page, "Remove")
    expect(page.get_by_role("row", name="Anna")).to_have_count(0)
    tap(page, "↶ Undo")
    expect(page.get_by_role("row", name="Anna")).to_contain_text("900")
    tap(page, "↷ Redo")
    expect(page.get_by_role("row", name="Anna")).to_have_count(0)


def test_an_organiser_swaps_two_names_and_reaches_everything_open(cameras, phone):
    page = phone()
    expect(page.get_by_text("6 photos are waiting")).to_be_visible()
    look(page, "waiting")
    for file, player in (("IMG_0410.jpg", "Ben"), ("IMG_0411.jpg", "Anna")):
        name(page, file, player)
        expect(page.get_by_role("heading", name=player)).to_be_visible()
    unfold(page, "Player, round and table")
    page.get_by_label("Player", exact=True).fill("Ben")
    tap(page, "Save")
    expect(page.get_by_role("dialog")).to_be_visible()
    look(page, "taken")
    tap(page, re.compile("Swap"))
    expect(page.get_by_role("heading", name="Ben")).to_be_visible()
    has_total(page, 71)

    visited = []
    while page.url not in visited:
        visited.append(page.url)
        follow(page, "Next to settle")
        page.wait_for_timeout(50)
        expect(page.locator("main")).not_to_have_class("leaving")
    assert (len(visited), sum("seat=" in url for url in visited)) == (7, 2)
    follow(page, "Tonight")
    expect(page.get_by_role("row", name="Anna").locator(".sum")).to_have_text("118")
    look(page, "organiser")


def test_what_is_half_typed_outlasts_another_phones_step(phone):
    first, second = phone("#night"), phone("#night")
    first.get_by_label("New player").fill("Ceci")
    first.get_by_role("heading", name="Game night").click()
    add_players(second, "Anna")
    expect(first.get_by_role("listitem").filter(has_text="Anna")).to_be_visible()
    expect(first.get_by_label("New player")).to_have_value("Ceci")


def test_a_typo_in_the_roster_is_shown_and_notes_are_set_aside(phone, folder):
    (folder / "notes.txt").write_text("pizza at eight")
    (folder / "roster.csv").write_text("file,claimed\nanna.jpg,17b\n")
    page = phone("#night")
    expect(page.get_by_text("line 2: the claimed score '17b'")).to_be_visible()
    look(page, "roster-typo")
    (folder / "roster.csv").unlink()
    follow(page, "notes")
    tap(page, "Set it aside")
    expect(page.get_by_text("This was set aside")).to_be_visible()
    follow(page, "Tonight")
    expect(page.get_by_text("Needs a person")).to_have_count(0)


def test_the_focus_stays_in_view_and_large_text_fits(corrected):
    page = corrected()
    page.get_by_role("button", name="Undo").focus()
    is_in_view = """async () => {
        for (const _ of "12") await new Promise(requestAnimationFrame);
        const [own, stage] = [document.activeElement, document.querySelector(".stage")];
        const [below, above] = [own, stage].map((element) => element.getBoundingClientRect());
        return stage.contains(own) || below.top >= above.bottom;
    }"""
    for _ in range(18):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(is_in_view)
    page.evaluate("document.documentElement.style.fontSize = '200%'; scrollTo(0, 0)")
    look(page, "large-text")
    for control in page.locator("nav a, .actions > *").all():
        expect(control).to_be_in_viewport(ratio=0.99)


def test_every_photo_can_come_from_the_camera_or_the_gallery(phone):
    page = phone("#night")
    add_players(page, "Anna")
    start_round(page, "13")
    for way, label, capture in (
        (tap, "Take a photo", "environment"),
        (more, "Choose a photo", None),
    ):
        with page.expect_file_chooser() as chooser:
            way(page, label)
        assert chooser.value.element.get_attribute("capture") == capture


def test_a_browser_that_is_too_old_is_told_so(phone):
    page = phone(before="delete window.HTMLDialogElement")
    expect(page.get_by_text("This browser is too old")).to_be_visible()


def test_a_photo_can_be_said_to_be_of_another_game(phone, tmp_path):
    Image.new("RGB", (800, 600), "#8a6a4a").save(tmp_path / "table.jpg")
    page = phone()
    photograph(page, "Choose a photo", tmp_path / "table.jpg")
    unfold(page, "This is another game")
    page.get_by_role("combobox", name="Game").select_option("thirteen")
    tap(page, "Tap in")
    expect(piece(page, "blue")).to_have_text("blue 0")


def test_a_board_is_tapped_in_while_another_phone_changes_it(phone):
    first = phone("#night")
    add_players(first, "Anna")
    start_round(first, "Take it Easy!")
    more(first, "Tap in")
    piece(first, "A1").click()
    for tile, following in (("928", "A2"), ("164", "A3")):
        choose_tile(first, tile)
        expect(first.get_by_role("dialog")).to_have_accessible_name(f"{following}: empty")
    second = phone("#" + first.url.partition("#")[2])
    piece(second, "A1").click()
    choose_tile(second, "123")
    expect(piece(second, "A1")).to_have_accessible_name("A1: 123")
    choose_tile(first, "963")
    expect(first.locator("#notice")).to_contain_text("Somebody has changed this")
    expect(piece(first, "A1")).to_have_accessible_name("A1: 123")


def test_a_second_players_board_can_be_corrected(corrected, samples):
    page = corrected()
    photograph_by_sheet(page, "Next player", samples / "take-it-easy.jpg")
    has_total(page, 165)
    piece(page, "C3").click()
    choose_tile(page, "123")
    has_total(page, FIXED)


def test_an_abandoned_text_does_not_undo_a_later_correction(corrected):
    page = corrected()
    option(page, "Edit as text")
    page.get_by_label("State").press("Space")
    page.keyboard.press("Escape")
    tap(page, "Undo")
    has_total(page, 165)
    option(page, "Edit as text")
    tap(page.get_by_role("dialog"), "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    has_total(page, 165)


def test_a_hand_that_was_never_tapped_in_does_not_win(folder, phone):
    (folder / "1").mkdir(parents=True, exist_ok=True)
    (folder / "scorecam.toml").write_text('players = ["Anna", "Ben", "Cem"]')
    for player, blue in (("Anna", 2), ("Ben", 3)):
        (folder / f"1/{player}.txt").write_text(f"game: thirteen\nblue: {blue}\n")
    page = phone("#round?name=1")
    more(page.get_by_role("group", name="Cem"), "Tap in")
    expect(page.get_by_text("Nothing has been tapped in yet")).to_be_visible()
    unfold(page, "Ruling")
    tap(page, "Accept as shown")
    expect(page.get_by_text("Nothing has been tapped in yet")).to_have_count(0)


def test_a_photo_that_comes_after_back_keeps_its_seat(phone, folder, samples):
    page = phone("#night")
    add_players(page, "Anna")
    start_round(page, "Take it Easy!")
    with page.expect_file_chooser() as chooser:
        tap(page, "Take a photo")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Game night")
    chooser.value.set_files(samples / "take-it-easy.jpg")
    has_total(page, 165)
    assert (folder / "1/Anna.jpg").exists()


def test_a_waiting_photo_keeps_its_turn_and_the_standings_open(phone, folder, samples):
    (folder / "1").mkdir(parents=True)
    shutil.copy(samples / "take-it-easy.txt", folder / "1/Anna.txt")
    page = phone("#night")
    expect(page.get_by_text("final", exact=True)).to_be_visible()
    start_round(page, "IOTA")
    page.route("**/night/boards*", lambda route: route.abort(), times=1)
    photograph(page, "Take a photo", samples / "iota/00.jpg")
    expect(page.get_by_text("A photo of this table is waiting above.")).to_be_visible()
    expect(page.get_by_role("button", name="Take a photo")).to_have_count(0)
    follow(page, "Tonight")
    expect(page.get_by_role("row", name="Anna").first).to_be_visible()
    expect(page.get_by_text("final", exact=True)).to_have_count(0)
    tap(page, "Discard")
    tap(page.get_by_role("dialog"), "Discard")
    expect(page.get_by_text("final", exact=True)).to_be_visible()


def test_a_correction_of_what_another_tab_has_put_away_is_refused_aloud(corrected):
    page = corrected()
    piece(page, "C1").click()
    other = page.context.new_page()
    other.goto(page.url)
    option(other, "Start again")
    tap(other.get_by_role("dialog"), "Start again")
    expect(other.locator(".total")).to_have_count(0)
    choose_tile(page, "523")
    expect(page.get_by_text("is no longer there")).to_be_visible()


def test_the_second_half_of_a_double_tap_presses_nothing_else(phone, folder):
    page = phone("#night")
    add_players(page, "Anna")
    start_round(page, "Take it Easy!")
    idle(page)
    page.get_by_role("button", name="Delete this round").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    idle(page)
    assert (folder / "1/scorecam.toml").exists()
