"""Advice on the page."""

import re

from playwright.sync_api import expect

import scorecam
from tests.page.fingers import follow, has_total, look, photograph, piece, tap, tap_in, unfold


def choose(page, **attributes):
    for legend, value in attributes.items():
        tap(page.get_by_role("dialog").get_by_role("group", name=legend), value)


def test_hints_and_the_best_board_take_a_tap_and_a_night_decides(phone, folder, samples, easy):
    (folder / "1").mkdir(parents=True)
    (folder / "1/anna.txt").write_text(easy)
    page, best = phone(), scorecam.score(easy, best=True).entries[0].best
    sheet = page.get_by_role("dialog")

    photograph(page, "Take a photo", samples / "iota/03-anna.jpg")
    tap(page, "Hint")
    choose(page, Colour="green", Shape="triangle", Number="2")
    tap(sheet, "Add to the hand")
    tap(sheet, "Wild")
    look(page, "hand")
    tap(sheet, "Show the hint")
    wanted = scorecam.hint(samples / "iota/03-anna.txt", hand="Gt2,W").moves
    expect(sheet.locator("button.line b")).to_have_text([str(move.total) for move in wanted])
    look(page, "hint")
    tap(sheet, "Close")
    tap(page, "Hint")
    expect(sheet.locator(".hand .face")).to_have_count(2)
    tap(sheet, "Show the hint")
    sheet.locator("button.line").last.click()
    tap(sheet, "Play this move")
    has_total(page, wanted[-1].total)
    tap(page, "Hint")
    expect(sheet.locator(".hand .face")).to_have_count(2 - len(wanted[-1].played))
    tap(sheet, "Close")

    follow(page, "Tonight")
    unfold(page, "Hints and shares")
    page.get_by_label("Show each player's share of the best").click()
    expect(page.get_by_role("rowheader")).to_contain_text(f"{17600 // best.total}% of the best")
    look(page, "shares")
    page.get_by_label("Players may ask for hints").click()
    follow(page, "176")
    tap(page, "Best board")
    expect(sheet.locator("figcaption b")).to_have_text(["176", str(best.total)])
    look(page, "best")
    tap(sheet, "Close")
    follow(page, re.compile("Round 1"))
    tap(page, "Best board")
    expect(sheet.locator(".zoom svg")).to_have_count(1)
    tap(sheet, "Close")
    follow(page, re.compile("^Score$"))
    expect(page.get_by_role("button", name="Next turn")).to_be_visible()
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)


def test_the_cells_for_a_called_tile(phone):
    page = phone()
    tap_in(page, "Take it Easy!")
    tap(page, "Hint")
    choose(page, Vertical="9", Rising="7", Falling="8")
    tap(page.get_by_role("dialog"), "Show the hint")
    expect(page.get_by_role("dialog").locator("button.line")).to_have_count(19)
    look(page, "cells")
    tap(page.get_by_role("dialog"), re.compile("in B2"))
    tap(page, "Play this move")
    expect(piece(page, "B2")).to_have_attribute("aria-label", "B2: 978")
