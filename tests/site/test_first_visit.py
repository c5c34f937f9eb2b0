import contextlib
import json

import pytest
from playwright.sync_api import expect

from tests.page.fingers import PHONE, follow, has_total, look, photograph, tap

pytestmark = pytest.mark.xdist_group("site")


@pytest.fixture
def stranger(browser):
    with contextlib.closing(browser.new_context(viewport=PHONE, locale="de-DE")) as context:
        yield context.new_page()


def test_the_page_answers_while_it_loads_and_a_photo_outlasts_a_bad_line(
    stranger, other_host, samples
):
    page, held = stranger, []
    page.route("**/stdlib-*", held.append, times=1)
    other_host.withheld = ["tile-reader"]
    page.goto(other_host.address)
    expect(page.locator("#loading")).to_contain_text("MB")
    follow(page, "Spieleabend")
    expect(page.get_by_role("heading", level=1)).to_have_text("Gleich geht es los")
    page.go_back()
    expect(page.get_by_role("button", name="Foto aufnehmen")).to_be_visible()
    look(page, "site-loading")
    photograph(page, "Foto auswählen", samples / "take-it-easy.jpg")

    held[0].fulfill(body="a hotel's login page")
    expect(page.locator("#loading")).to_contain_text("noch nicht heruntergeladen")
    tap(page.locator("#loading"), "Noch einmal versuchen")
    expect(page.locator("#loading")).to_be_empty()
    tap(page, "Noch einmal senden")
    expect(page.locator("#notice")).to_contain_text("noch nicht heruntergeladen")
    expect(page.locator("footer")).to_contain_text("Vorbereitung auf den Flugmodus")
    other_host.withheld = []
    tap(page, "Noch einmal senden")
    has_total(page, 165)


def test_an_old_browser_is_told_so_before_any_download(stranger, other_host):
    stranger.add_init_script("delete window.OffscreenCanvas")
    stranger.goto(other_host.address)
    expect(stranger.get_by_text("too old to score by itself")).to_be_visible()
    assert not any(name.startswith("downloads/") for name in other_host.asked)


def test_it_can_be_installed(page, visit):
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    listed = json.loads(manifest["data"])["icons"]
    icons = {icon["sizes"]: (visit.host.folder / icon["src"]).read_bytes() for icon in listed}
    assert icons.keys() == {"192x192", "512x512"}
    assert all(icon.startswith(b"\x89PNG") for icon in icons.values())
