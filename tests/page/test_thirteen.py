"""One tap says whose cards lie apart, and the untaken ones check a round."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.games.test_untaken import HANDS, REST
from tests.page.fingers import follow, look, more, option, photograph, piece, tap, unfold


def test_a_neighbours_cards_are_left_out_with_one_tap(phone, samples, tmp_path):
    own = Image.open(samples / "thirteen" / "ben.jpg")
    both = own.crop((0, 0, 1, own.height)).resize((2 * own.width + 400, own.height))
    both.paste(own)
    both.paste(own, (own.width + 400, 0))
    both.save(tmp_path / "both.png")
    page = phone()
    photograph(page, "Choose a photo", tmp_path / "both.png")
    expect(page.get_by_role("button", name=re.compile("Leave out")).first).to_be_visible()
    look(page, "thirteen-groups")
    tap(page, re.compile("Leave out.* blue: 4"))
    expect(piece(page, "blue")).to_have_text("blue 4")
    expect(page.get_by_text("apart from the others")).to_have_count(0)


def test_the_untaken_cards_are_handed_in_at_their_table(phone, folder):
    (folder / "1" / "1").mkdir(parents=True)
    for name, hand in HANDS.items():
        (folder / "1" / "1" / f"{name}.txt").write_text(hand)
    page = phone("#round?name=1")
    unfold(page, "Cards that nobody took")
    look(page, "thirteen-untaken")
    more(page, "Tap in")
    option(page, "Edit as text")
    page.get_by_label("State").fill(REST.replace("red: 7", "red: 6"))
    tap(page, "Save")
    expect(
        page.get_by_text("Red: 7 with those that nobody took, but the deck has 8")
    ).to_be_visible()
    follow(page, "Round 1")
    expect(page.locator("summary", has_text="Cards that nobody took")).to_have_count(0)
    look(page, "thirteen-untaken-in")
    assert (folder / "1" / "1" / "untaken.txt").exists()
    follow(page, "Tonight")
    expect(page.get_by_role("listitem").filter(has_text=re.compile("^untaken$"))).to_have_count(0)
