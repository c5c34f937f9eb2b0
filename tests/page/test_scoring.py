"""The page, where every step is right."""

import re
import shutil

import numpy as np
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import expect

import scorecam
from scorecam.vision.teaching import storage
from scorecam.vision.teaching.subjects import SIZE, Examples
from tests.page.fingers import (
    add_players,
    choose_tile,
    has_total,
    idle,
    look,
    option,
    photograph,
    photograph_by_option,
    piece,
    start_round,
    tap,
    tap_in,
)


def test_a_photo_is_scored_explained_and_corrected_by_keyboard(phone, samples):
    page, photo = phone(), samples / "take-it-easy.jpg"
    (entry,) = scorecam.score(photo).entries
    look(page, "start")
    photograph(page, "Take a photo", photo)
    expect(page.locator(".total")).to_have_text(str(entry.total))
    expect(page.locator("svg .scoring")).to_have_count(len(entry.items))
    look(page, "score")
    page.locator("button.line").first.click()
    expect(page.locator("svg .lit")).to_have_text(str(entry.items[0].points))
    look(page, "lit")

    piece(page, "C3").press("Enter")
    expect(page.locator("dialog .close-up")).to_be_visible()
    look(page, "editor")
    choose_tile(page, "123")
    fixed = scorecam.score(photo, fixes="C3=123").entries[0].total
    assert fixed != entry.total
    expect(page.locator(".total")).to_have_text(str(fixed))
    expect(piece(page, "C3")).to_be_focused()

    option(page, "Add to the game night")
    page.get_by_label("Player", exact=True).fill("Anna")
    tap(page, "Add")
    expect(page.get_by_role("heading", name="Anna")).to_be_visible()
    page.reload()
    expect(page.locator(".total")).to_have_text(str(fixed))


def test_a_doubt_is_marked_in_words_and_settled_in_german(phone, samples, tmp_path):
    (entry,) = scorecam.score(samples / "take-it-easy.jpg").entries
    hidden = next(piece for piece in entry.pieces if piece.cell == "C3")
    with Image.open(samples / "take-it-easy.jpg") as image:
        ImageDraw.Draw(image).polygon(hidden.outline, fill="#b9806a")
        image.save(tmp_path / "covered.jpg", quality=92)
    page = phone(locale="de-DE")
    photograph(page, "Foto auswählen", tmp_path / "covered.jpg")
    expect(page.locator(".status")).to_contain_text("bitte prüfen")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert piece(page, "C3").get_attribute("aria-label").endswith("unsicher")
    look(page, "doubt")
    piece(page, "C3").click()
    for legend, number in zip(("Senkrecht", "Steigend", "Fallend"), hidden.piece[:3], strict=True):
        tap(page.get_by_role("group", name=legend), number)
    tap(page, "Speichern")
    expect(page.locator(".status")).to_contain_text("✓")
    idle(page)
    page.get_by_label("Behauptete Punktzahl").fill(str(entry.total - entry.items[0].points))
    tap(page, "Prüfen")
    expect(page.get_by_text("Vielleicht vergessen").first).to_be_visible()
    look(page, "claim")


def test_without_a_board_it_advises_and_takes_taps(phone, tmp_path, easy):
    Image.new("RGB", (800, 600), "#8a6a4a").save(tmp_path / "table.jpg")
    page = phone()
    photograph(page, "Choose a photo", tmp_path / "table.jpg")
    expect(page.get_by_text("Hold the phone above")).to_be_visible()
    look(page, "no-board")
    tap(page, "Take it Easy!")
    piece(page, "A1").click()
    for given in scorecam.read(easy).entries[0].pieces:
        expect(page.get_by_role("dialog")).to_have_accessible_name(f"{given.cell}: empty")
        choose_tile(page, given.piece)
    expect(page.locator(".total")).to_have_text("176")
    look(page, "tapped")


def test_two_phones_keep_one_score_sheet(phone, samples):
    first, second, marked_up = phone("#night"), phone("#night"), "<img src=x>Ben"
    add_players(first, "Anna", marked_up)
    start_round(first, "Take it Easy!")
    photograph(
        first.get_by_role("group", name="Anna"), "Take a photo", samples / "tournament/1/anna.jpg"
    )
    expect(first.locator(".total")).to_be_visible()
    look(first, "night-board")
    second.get_by_role("link", name="Round 1 Take it Easy!").click()
    look(second, "round")
    photograph(
        second.get_by_role("group", name=marked_up),
        "Take a photo",
        samples / "tournament/1/ben.jpg",
    )
    expect(second.get_by_role("heading", name=marked_up)).to_be_visible()
    total = second.locator(".total").text_content()
    first.get_by_role("link", name="Tonight").click()
    row = first.get_by_role("row").filter(has_text=marked_up)
    expect(row.locator(".sum")).to_have_text(total)
    look(first, "night")
    expect(first.get_by_text("a step from another device")).to_be_visible()
    tap(first, "↶ Undo")
    look(first, "undo")
    tap(first.get_by_role("dialog"), "↶ Undo")
    expect(row.locator(".sum")).to_have_text("–")  # noqa: RUF001
    look(first, "night-open")


def test_an_organiser_works_through_the_queue(phone, folder, samples):
    shutil.copytree(samples / "tournament", folder, dirs_exist_ok=True)
    (folder / "1/ben.jpg").rename(folder / "1/IMG_0412.jpg")
    page = phone("#night")
    page.get_by_role("link", name="Round 1, 1/IMG_0412").click()
    look(page, "unnamed")
    page.get_by_label("Player", exact=True).fill("ben")
    tap(page, "Save")
    expect(page.get_by_role("heading", name="ben")).to_be_visible()
    page.get_by_role("link", name="Tonight").click()
    expect(page.get_by_text("Needs a person (1)")).to_be_visible()
    look(page, "queue")
    page.get_by_role("link", name="Round 2, anna").click()
    look(page, "glare")
    tap(page, re.compile("Look"))
    look(page, "alternatives")
    tap(page, "Close")
    page.get_by_text("Ruling", exact=True).click()
    page.get_by_role("spinbutton", name="Total").fill("100")
    tap(page, "Rule a total")
    expect(page.locator(".total")).to_have_text("100")
    page.get_by_role("link", name="Tonight").click()
    expect(page.get_by_text("final", exact=True)).to_be_visible()


def test_an_edition_that_does_not_help_is_not_kept(phone, samples, home):
    page = phone()
    photograph(page, "Choose a photo", samples / "tournament/2/ben.jpg")
    option(page, "Learn from this")
    page.get_by_label("Name of your edition").fill("ours")
    tap(page, "Learn")
    expect(page.get_by_text("Learning, which can take")).to_be_visible()
    expect(page.get_by_text("nothing was kept")).to_be_visible(timeout=120_000)
    assert list(home.glob("editions/*")) == []


def test_an_edition_that_helps_is_switched_on(phone, samples, home):
    def learnt(route):
        """Real teaching would take long, and not help with this photo."""
        tile = Examples(np.zeros((1, SIZE, SIZE, 3), np.uint8), np.zeros((1, 4), int), np.arange(1))
        storage.save(storage.Edition(name, "take-it-easy", tile, np.array(["photo"])))
        route.fulfill(
            json={
                "name": name,
                "helps": True,
                "lacking": [],
                "tested": 19,
                "before": 0,
                "after": 19,
            }
        )

    page, name = phone(), "ours"
    page.route(
        re.compile("/api/editions"),
        lambda r: learnt(r) if r.request.method == "POST" else r.continue_(),
    )
    photograph(page, "Choose a photo", samples / "take-it-easy.jpg")
    option(page, "Learn from this")
    page.get_by_label("Name of your edition").fill(name)
    tap(page, "Learn")
    expect(page.get_by_text("now read with this edition")).to_be_visible()
    expect(page.locator("select[data-key=Edition]")).to_have_value(name)


def test_iota_goes_turn_by_turn_by_photo_or_by_tapping(phone, samples):
    page = phone("#night")
    add_players(page, "Anna", "Ben")
    start_round(page, "IOTA")
    for photo in sorted(samples.glob("iota/*.jpg"))[:4]:
        photograph(page, "Take a photo", photo)
        expect(page.locator(".photo canvas")).to_be_visible()
        look(page, "iota-turn")
        page.get_by_role("link", name="Round 1").click()
    expect(page.get_by_role("link", name="Anna 40 so far")).to_be_visible()
    look(page, "iota-round")

    page.get_by_role("link", name="Score").click()
    tap_in(page, "IOTA")
    for place, card in (("A1", ("red", "circle", "1")), ("<A1", ("blue", "plus", "4"))):
        piece(page, place).click()
        page.get_by_label("Played this turn").set_checked(place == "A1")
        for choice in (*card, "Save"):
            tap(page.get_by_role("dialog"), choice)
    has_total(page, 5)
    expect(page.get_by_text(re.compile("Played .*Rc1 in B1")).locator(".face")).to_be_visible()
    piece(page, "B1").click()
    look(page, "iota-editor")
    tap(page, "Empty cell")
    expect(page.get_by_text("Points belong to turns")).to_be_visible()
    look(page, "iota-tapped")


def test_variants_are_switches_and_cards_are_counted(phone, samples):
    page = phone()
    photograph(page, "Choose a photo", samples / "nexus.jpg")
    expect(page.locator(".total")).to_be_visible()
    look(page, "nexus")
    page.get_by_text("Rules", exact=True).click()
    page.get_by_label("Rays that count").select_option("rays=each")
    wanted = scorecam.score(samples / "nexus.jpg", rules="rays=each").entries[0].total
    assert wanted != scorecam.score(samples / "nexus.jpg").entries[0].total
    expect(page.locator(".total")).to_have_text(str(wanted))
    look(page, "rules")

    photograph_by_option(page, "New game", samples / "thirteen/anna.jpg")
    piece(page, "blue").click()
    page.get_by_label("Cards").fill("9")
    tap(page, "Save")
    expect(piece(page, "blue")).to_have_text("blue 9")
    look(page, "thirteen")


def test_each_page_of_a_scan_is_shown_on_its_own_picture(phone, samples, tmp_path):
    anna, ben = (Image.open(samples / f"tournament/1/{name}.jpg") for name in ("anna", "ben"))
    blank = Image.new("RGB", (90, 120), "white")
    anna.save(tmp_path / "scan.pdf", save_all=True, append_images=[blank, ben])
    page = phone()
    photograph(page, "Choose a photo", tmp_path / "scan.pdf")
    pictures = set()
    for number in "321":
        tap(page, re.compile(f"No. {number}"))
        expect(page.get_by_role("heading", name=f"No. {number}")).to_be_visible()
        expect(page.get_by_text("Page 2: ")).to_have_count(int(number == "2"))
        pictures.add(page.locator(".photo canvas").get_attribute("data-picture"))
    assert len(pictures) == 3
    look(page, "scan")


def test_a_question_about_the_photo_outlasts_a_correction_and_takes_one_tap(
    phone, samples, tmp_path
):
    page, photo = phone(), tmp_path / "mirrored.png"
    ImageOps.mirror(Image.open(samples / "take-it-easy.jpg")).save(photo)
    photograph(page, "Take a photo", photo)
    piece(page, "B2").press("Enter")
    choose_tile(page, "574")
    look(page, "question")
    tap(page, re.compile("It is right as shown"))
    expect(page.locator(".status.ok")).to_be_visible()
    tap(page, re.compile("Undo"))
    option(page, "Add to the game night")
    page.get_by_label("Player", exact=True).fill("Anna")
    tap(page, "Add")
    expect(page.get_by_role("heading", name="Anna")).to_be_visible()
    expect(page.locator(".status.check")).to_be_visible()
    tap(page, re.compile("It is right as shown"))
    expect(page.locator(".status.ok")).to_be_visible()
