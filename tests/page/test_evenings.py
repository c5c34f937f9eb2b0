"""Whole evenings on the page: seated tables, games that end, and pads that give scores."""

import json
import re

from playwright.sync_api import expect

from tests.page.fingers import (
    follow,
    has_total,
    idle,
    look,
    more,
    option,
    photograph,
    photograph_by_option,
    photograph_by_sheet,
    start_round,
    tap,
    unfold,
    waits_for,
)

LAPTOP = {"width": 1280, "height": 800}


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def players(*names):
    return f"players = {json.dumps(names)}\n"


def total(points):
    return f"game: take-it-easy\nruling: total {points}\n"


def table(page, name):
    return page.get_by_role("region", name=f"Table {name}")


def player(page, name):
    return page.get_by_role("group", name=name, exact=True)


def arrange(page, *taps):
    for name in (*taps, "Save"):
        tap(page.get_by_role("dialog"), name)
    expect(page.get_by_role("dialog")).to_have_count(0)


def winner(page):
    return page.locator(".winner")


def test_a_seated_evening_from_its_rules_to_its_winners(phone, folder, samples):
    write(folder, {"scorecam.toml": players("Anna", "Ben", "Cem", "Dee")})
    page = phone("#night")
    unfold(page, "Tournament rules")
    for label in ("How many best rounds", "Points for the places", "Players at", "Tie-break 2"):
        expect(page.get_by_label(label)).to_be_hidden()
    page.get_by_label("Planned rounds").fill("2")
    page.get_by_label("Ranking").select_option("placement")
    page.get_by_label("Seat each new round").select_option("standings")
    page.get_by_label("Players at a table").fill("2")
    look(page, "evening-rules")
    tap(page, "Save the rules")
    expect(page.get_by_text("the places are worth 5, 3, 2 and 1")).to_be_visible()
    start_round(page, "Take it Easy!")
    waits_for(table(page, 1), "Anna", "Ben")
    expect(player(page, "Anna").get_by_role("button")).to_have_count(2)
    look(page, "evening-tables")

    photograph(player(page, "Anna"), "Take a photo", samples / "take-it-easy.jpg")
    has_total(page, 165)
    follow(page, "Round 1, table 1")
    tap(page, "Change the seating")
    for name in ("Anna", "Cem"):
        tap(page.get_by_role("dialog"), name)
    look(page, "evening-seating")
    arrange(page, "Swap")
    expect(table(page, 2).get_by_role("link")).to_contain_text(["165"])
    waits_for(table(page, 1), "Cem", "Ben")
    write(folder, {"1/Ben.txt": total(90), "1/Cem.txt": total(80), "1/Dee.txt": total(70)})
    follow(page, "Tonight")
    expect(page.locator("td.sum")).to_have_text(["5", "5", "3", "3"])
    expect(winner(page)).to_have_count(0)
    look(page, "evening-between")

    tap(page, "Start round 2 (Take it Easy!)")
    tap(page, "Late entry")
    page.get_by_role("dialog").get_by_label("Player").fill("Eva")
    arrange(page)
    waits_for(table(page, 1), "Anna", "Ben", "Eva")
    more(player(page, "Cem"), re.compile("^Withdrawal"))
    waits_for(table(page, 2), "Dee", "Eva")
    look(page, "evening-second")
    page.set_viewport_size(LAPTOP)
    assert table(page, 1).bounding_box()["y"] == table(page, 2).bounding_box()["y"]
    scores = {"Anna": 100, "Ben": 100, "Dee": 60, "Eva": 50}
    write(folder, {f"2/{name}.txt": total(points) for name, points in scores.items()})
    follow(page, "Tonight")
    expect(winner(page)).to_have_text("Winners: Anna and Ben")


def test_each_phone_stays_at_its_table_of_iota(phone, folder, samples):
    write(folder, {"scorecam.toml": players("Anna", "Ben", "Cem", "Dee")})
    first = phone("#night")
    start_round(first, "IOTA")
    tap(first, "Seat by hand")
    arrange(first, "Anna", "Ben", "New table", "Dee", "Cem", "New table")
    second = phone("#round?name=1")
    for page, name in ((first, 1), (second, 2)):
        tap(page, f"Table {name}")
    look(first, "iota-start")
    for page, photo in ((first, "00"), (first, "01-anna"), (second, "00")):
        photograph(page, "Take a photo", samples / f"iota/{photo}.jpg")
        follow(page, re.compile("Round 1, table"))
    expect(table(second, 2).get_by_label("Next turn")).to_have_value("Dee")
    tap(second, "Pass")
    first.reload()
    expect(table(first, 2)).to_contain_text("Dee0")
    expect(table(first, 2).get_by_role("button")).to_have_count(0)
    expect(table(first, 1)).to_contain_text("this phone")
    expect(first.get_by_label("Next turn")).to_have_value("Ben")
    look(first, "iota-own-table")
    tap(first, "Pass")
    expect(first.get_by_label("Next turn")).to_have_value("Anna")
    assert (folder / "1/1/02-Ben.txt").exists()

    expect(first.get_by_role("switch", name="The game is over")).to_be_hidden()
    unfold(first, "The end of the game")
    first.get_by_role("switch", name="The game is over").click()
    expect(table(first, 1)).to_contain_text("The game is over.")
    tap(first, "All tables")
    look(first, "iota-all-tables")
    follow(first, "Tonight")
    expect(first.get_by_role("button", name="End the game here")).to_have_count(1)
    expect(player(first, "Round 1, table 2, IOTA")).to_be_visible()
    look(first, "iota-night")


def test_a_game_of_13_goes_on_until_it_is_ended(phone, folder):
    hands = {f"1/{name}.txt": "game: thirteen\nblue: 2\n" for name in ("Anna", "Ben")}
    write(folder, {"scorecam.toml": players("Anna", "Ben", "Cem"), **hands})
    page = phone("#round?name=1")
    look(page, "thirteen-waiting")
    tap(player(page, "Cem"), "Took nothing")
    expect(page.get_by_text("2 deals of 3 are still to come")).to_be_visible()
    expect(winner(page)).to_have_count(0)
    look(page, "thirteen-dealt")
    tap(page, "End the game here")
    expect(winner(page)).to_contain_text("Winner: Cem")
    look(page, "thirteen-won")
    page.get_by_role("switch", name="The game ends with this round").click()
    expect(winner(page)).to_have_count(0)


def test_a_pad_gives_the_scores_of_a_round(phone, folder, samples):
    write(folder, {"scorecam.toml": players("Anna", "Ben")})
    page = phone("#night")
    sheet = page.get_by_role("dialog")

    def add(*names):
        tap(page, "Save the play")
        for number, name in enumerate(names):
            sheet.locator("input[list]").nth(number).fill(name)

    tap(page, "Start a round")
    look(page, "pad-games")
    tap(sheet, "Skyjo")
    waits_for(page, "Anna", "Ben")
    look(page, "pad-waiting")
    photograph_by_sheet(page, "Photograph the pad", samples / "pad.jpg")
    add("Anna", "Ben")
    expect(sheet.get_by_label("Round")).to_have_value("1")
    look(page, "pad-adding")
    tap(sheet, "Save")
    follow(page, "Ben")
    has_total(page, 214)
    expect(page.get_by_role("button", name=re.compile("Retake|Tap in|as text"))).to_have_count(0)
    look(page, "pad-score")

    follow(page, re.compile("^Score$"))
    add()
    tap(sheet, "Save")
    expect(sheet).to_contain_text("scores for Anna and Ben already")
    tap(sheet, "Cancel")
    photograph_by_option(page, "New pad", samples / "pad.jpg")
    add("Ben", "Anna")
    sheet.get_by_label("Name of the game").fill("Rommé")
    sheet.get_by_label("Who wins").select_option("highest")
    look(page, "pad-plain")
    tap(sheet, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("Round 2Rommé")
    follow(page, "Anna")
    option(page, "Remove the whole pad")
    tap(sheet, "Remove")
    more(player(page, "Anna"), "Type the total")
    sheet.get_by_label("Total").fill("7")
    arrange(page)
    more(player(page, "Ben"), re.compile("^Absent"))
    waits_for(page)
    follow(page, "Tonight")
    expect(page.locator("td.sum")).to_contain_text(["40", "214", "7"])
    look(page, "pad-night")


def test_a_pads_house_rule_for_who_wins_comes_along(phone, folder, samples):
    write(folder, {"scorecam.toml": players("Anna", "Ben")})
    page = phone("#pad")
    sheet = page.get_by_role("dialog")
    photograph(page, "Take a photo", samples / "pad.jpg")
    tap(page, re.compile("^Game: "))
    tap(sheet, "Skyjo")
    unfold(page, "How it counts")
    page.get_by_label("Winner").select_option("highest")
    idle(page)
    tap(page, "Save the play")
    for number, name in enumerate(("Anna", "Ben")):
        sheet.locator("input[list]").nth(number).fill(name)
    tap(sheet, "Save")
    expect(page.locator(".winner")).to_have_text(re.compile("Skyjo.*Winner: Ben"))
    follow(page, "Tonight")
    expect(page.locator("td.sum").first).to_contain_text("214")

    page.evaluate("location.hash = 'pad'")
    unfold(page, "How it counts")
    page.get_by_label("Winner").select_option("lowest")
    idle(page)
    tap(page, "Save the play")
    for answer in ("Save$", "As on the pad", "Replace"):
        tap(sheet, re.compile(f"^{answer}"))
    follow(page, "History")
    expect(page.locator(".winner")).to_have_text(re.compile("Skyjo.*Winner: Anna"))


def test_a_pad_whose_answer_is_lost_is_saved_once(phone, folder, samples):
    page = phone("#pad")
    sheet = page.get_by_role("dialog")
    photograph(page, "Take a photo", samples / "pad.jpg")
    tap(page, "Save the play")
    for number, name in enumerate(("Anna", "Ben")):
        sheet.locator("input[list]").nth(number).fill(name)
    sheet.get_by_label("Name of the game").fill("Rommé")
    sheet.get_by_label("Who wins").select_option("highest")
    page.route("**/night/pads?*", lambda route: (route.fetch(), route.abort()), times=1)
    tap(sheet, "Save")
    tap(page, "Try again")
    tap(sheet, "Cancel")
    page.reload()
    tap(page, re.compile("Undo"))
    tap(page, "Save the play")
    expect(sheet.get_by_label("Round")).to_have_value("1")
    assert [path.parent.name for path in folder.glob("*/pad.jpg")] == ["1"]


def test_a_name_without_numbers_on_a_pad_can_be_excused(phone, folder):
    pad = {"1/pad.csv": "Anna,Ben,Cem\n5,9,\n20,-2,\n", "scorecam.toml": 'game = "skyjo"'}
    write(folder, pad)
    page = phone("#night")
    expect(winner(page)).to_have_count(0)
    tap(page, "Absent")
    expect(winner(page)).to_have_text("Winner: Ben")


def test_each_open_item_is_answered_from_the_queue(phone, folder):
    rules = 'tiebreaks = ["last-round"]\nbyes = [{player = "Zoe", round = "Lunch"}]\n'
    scores = {"Lunch/Anna": 20, "Lunch/Ben": 10, "Tea/Anna": 10, "Tea/Ben": 20}
    write(folder, {f"{seat}.txt": total(points) for seat, points in scores.items()})
    write(folder, {"scorecam.toml": rules})
    page = phone("#night")
    look(page, "items")
    tap(page, "Change or remove the decision")
    tap(page.get_by_role("dialog"), "Remove")
    tap(page, "Put the rounds in order")
    tap(page, "Tea was played earlier")
    tap(page, "This is their order")
    expect(winner(page)).to_have_text("Winner: Anna")

    unfold(page, "Tournament rules")
    for planned, answer in (("Tea", "Add it to the plan"), ("Tea, Lunch, 3, 4", "End after Lunch")):
        idle(page)
        page.get_by_label("Planned rounds").fill(planned)
        tap(page, "Save the rules")
        expect(winner(page)).to_have_count(0)
        tap(page, answer)
        expect(winner(page)).to_have_text("Winner: Anna")
    page.get_by_label("Planned rounds").fill("Tea, tea")
    tap(page, "Save the rules")
    expect(page.locator("#notice")).to_contain_text("different names")
    expect(page.locator("#notice")).not_to_contain_text(".toml")


def test_whoever_has_no_seat_gets_one_with_a_tap(phone, folder):
    seating = {
        "1/A/scorecam.toml": players("Anna", "Ben"),
        "1/B/scorecam.toml": players("Cem", "Dee"),
    }
    write(folder, {"scorecam.toml": players("Eva", "Finn"), "1/Eva.txt": total(50), **seating})
    page = phone("#round?name=1")
    look(page, "seatless")
    tap(player(page, "Finn"), "Table B")
    waits_for(table(page, "B"), "Cem", "Dee", "Finn")
    follow(page, "Eva")
    look(page, "no-seat")
    tap(page, "Table A")
    expect(page.locator(".status.ok")).to_be_visible()
    follow(page, "Round 1, table A")
    expect(table(page, "A").get_by_role("link")).to_contain_text(["Eva"])

    follow(page, "Tonight")
    start_round(page, "13")
    tap(page, "Seat as in round 1")
    arrange(page)
    waits_for(table(page, "B"), "Cem", "Dee", "Finn")
    tap(page, "↶ Undo")
    tap(page, "Draw tables")
    expect(page.get_by_role("region")).to_have_count(2)
