"""A third party's games are drawn from what they declare, on the page and in reports."""

import re
import subprocess
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from scorecam.core.looks import Looks
from tests.page.fingers import add_players, has_total, look, piece, start_round, tap, tap_in
from tests.page.own_games import DIAMOND


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    """For the processes that a test starts."""
    metadata = tmp_path / "site" / "own_games-1.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Name: own-games\nVersion: 1\n")
    points = (f"{name} = tests.page.own_games:{name.upper()}\n" for name in ("words", "gems"))
    (metadata / "entry_points.txt").write_text("[scorecam.games]\n" + "".join(points))
    monkeypatch.setenv("PYTHONPATH", str(metadata.parent))


def test_a_game_that_declares_nothing_shows_its_text_and_is_typed_in(phone):
    page = phone()
    tap_in(page, "Words")
    piece(page, "W1").click()
    for cell, word in [("W1", "fig"), ("W2", "<b>plum"), ("W3", "constructor")]:
        expect(page.get_by_role("dialog")).to_contain_text(f"{cell}: empty")
        page.get_by_role("dialog").get_by_label("Piece").fill(word)
        look(page, "own-editor")
        tap(page.get_by_role("dialog"), "Save")
    has_total(page, 21)
    expect(page.locator(".figures text")).to_have_text(["fig", "<b>plum", "constructor"])
    look(page, "own-plain")


def test_declared_looks_and_words_reach_a_night_that_offers_no_camera(phone):
    page = phone("#night")
    add_players(page, "Anna", "Ben")
    start_round(page, "Gems")
    tap(page.get_by_role("group", name="Ben"), "<b>No gems</b>")
    expect(page.get_by_role("group", name="Ben")).to_have_count(0)
    expect(page.get_by_role("button", name="photo")).to_have_count(0)
    look(page, "own-round")
    tap(page.get_by_role("group", name="Anna"), "Tap in")
    piece(page, "W2").click()
    tap(page.get_by_role("group", name="Stone"), "ruby")
    tap(page.get_by_role("group", name="Carats"), "2")
    look(page, "own-faces")
    tap(page.get_by_role("dialog"), "Save")
    has_total(page, 5)
    expect(page.locator(f'.figures path[d="{DIAMOND}"]')).to_have_attribute("fill", "#e0115f")
    expect(page.get_by_role("button", name="Retake")).to_have_count(0)
    look(page, "own-declared")


def test_the_terminal_and_the_report_show_the_pieces_and_the_words_as_text(tmp_path):
    state, report = tmp_path / "anna.txt", tmp_path / "report.html"
    state.write_text("gems: ruby2 jade1\n")
    call = [sys.executable, "-m", "scorecam", "score", state, "--report", report]
    assert "W1: ruby2  W2: jade1" in subprocess.check_output(call, text=True)
    assert "&lt;i&gt;a gem&lt;/i&gt;: W1 ruby2" in report.read_text()


def test_cards_are_filled_with_their_colours_and_a_white_one_stays_legible(tmp_path, monkeypatch):
    state, report, overlay = (tmp_path / name for name in ("a.txt", "report.html", "overlay.png"))
    state.write_text("gems: ruby2 jade1\n")
    monkeypatch.delenv("NO_COLOR", raising=False)
    for name, value in {"FORCE_COLOR": "1", "COLORTERM": "truecolor", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    call = [sys.executable, "-m", "scorecam", "score", state, "--report", report]
    printed = subprocess.check_output([*call, "--overlay", overlay], text=True)
    assert "38;2;255;255;255;48;2;224;17;95mW1: ruby2" in printed
    assert "38;2;0;0;0;48;2;255;255;255mW2: jade1" in printed
    assert re.findall('<polygon [^>]*fill="(#.*?)"', report.read_text()) == ["#e0115f", "#ffffff"]
    with Image.open(overlay) as image:
        counts = {colour: count for count, colour in image.getcolors(2**24)}
    assert min(counts[224, 17, 95], counts[255, 255, 255]) > 200 * 200


def test_a_colour_is_only_ever_a_colour():
    with pytest.raises(ValueError, match="#rrggbb"):
        Looks(colours={"ruby": "red link https://example.invalid"})
