"""The page of standings on a phone and on a projector, and the way to it."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.fingers import look, tap

NAMES = ["Maximiliane von Hohenzollern-Sigmaringen", "Wolfeschlegelsteinhausenbergerdorff", "Bo"]
ROUNDS = [*map(str, range(1, 9)), "Round 9 by the window", "Semifinal"]
HIDDEN = """() => [...document.querySelectorAll("td")].filter((cell) => {
  const { left, right, width } = cell.getBoundingClientRect();
  const edge = Math.min(innerWidth, cell.closest(".scrolls, body").getBoundingClientRect().right);
  return !width || left < 0 || right > edge + 1 || cell.scrollWidth > cell.clientWidth + 1;
}).map((cell) => cell.textContent)"""


@pytest.mark.parametrize("rules", ["", 'ranking = "placement"\npoints = [10, 6, 3]'])
def test_ten_rounds_and_long_names_need_no_scrolling_sideways(browser, command, rules):
    for number, round_ in enumerate(ROUNDS):
        Path("in", round_).mkdir(parents=True)
        for seat, name in enumerate(NAMES):
            total = 100 + (37 * number + 61 * seat) % 200
            Path("in", round_, f"{name}.txt").write_text(f"ruling: total {total}")
    Path("in/scorecam.toml").write_text(f'game = "take-it-easy"\nseating = "standings"\n{rules}')
    command("batch", "in", "--out", "out", "--jobs", 1)
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(Path("out/standings.html").read_text("utf-8"))
        expect(page.locator(".standings td")).to_have_count(len(NAMES) * (3 + len(ROUNDS)))
        for width, height in ((360, 640), (820, 640), (1024, 768), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            if folder := os.environ.get("SCORECAM_SCREENSHOTS"):
                page.screenshot(path=Path(folder, f"standings-{width}-{bool(rules)}.png"))
            assert (width, page.evaluate(HIDDEN)) == (width, [])


def test_where_phones_reach_the_computer_the_link_is_shown(phone, folder, easy):
    def for_phones(route):
        known = route.fetch().json()
        route.fulfill(json=known | {"standings": known["standings"] | {"for_phones": True}})

    link = "http://192.168.0.5:8000/standings?view=1"
    (folder / "Anna.txt").write_text(easy)
    page = phone("#night")
    page.route("**/api/games*", for_phones)
    page.route("**/api/night/link?*", lambda route: route.fulfill(json={"link": link}))
    page.reload()
    tap(page, "Standings for everyone")
    expect(page.get_by_role("dialog").get_by_role("link")).to_have_attribute("href", link)
    look(page, "link")


def test_the_served_standings_follow_the_night_and_fade_without_it(phone, server, folder, easy):
    page = phone()
    page.clock.install()
    page.goto(f"{server.address}standings")
    (folder / "Anna.txt").write_text(easy)
    page.clock.run_for(10_000)
    expect(page.get_by_role("row", name="Anna")).to_contain_text("176")
    server.stop()
    page.clock.run_for(10_000)
    expect(page.locator("html")).to_have_css("opacity", "0.4")
    server.start()
