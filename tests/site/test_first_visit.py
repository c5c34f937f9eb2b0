import contextlib
import json

import pytest
from playwright.sync_api import expect

from benchmarks.visiting import SUBFOLDER, until_cached
from tests.page.fingers import PHONE, follow, has_total, look, photograph, tap

pytestmark = pytest.mark.xdist_group("site")


@pytest.fixture
def stranger(browser):
    with contextlib.closing(browser.new_context(viewport=PHONE, locale="de-DE")) as context:
        yield context.new_page()


LITTLE_SHARED_MEMORY = """
WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(wanted) {
        if (wanted.shared && wanted.maximum > 256) throw new RangeError("Out of memory");
        super(wanted);
    }
};
"""
"""iOS throws this error when it cannot reserve all that a shared memory may grow to."""


def on_an_iphone(route):
    route.fulfill(body=LITTLE_SHARED_MEMORY + route.fetch().text(), content_type="text/javascript")


def test_the_page_answers_while_it_loads_and_a_photo_outlasts_a_bad_line(
    stranger, other_host, samples
):
    """All this happens in a browser that has only 16 MB of shared memory to give."""
    page, held = stranger, []
    page.route("**/libraries.js", on_an_iphone)
    page.route("**/stdlib-*", held.append, times=1)
    other_host.withheld = ["tile-reader"]
    page.goto(other_host.address)
    expect(page.locator("#loading")).to_contain_text("MB")
    follow(page, "Heute")
    expect(page.get_by_role("heading", level=1)).to_have_text("Gleich geht es los")
    page.go_back()
    expect(page.get_by_role("button", name="Foto auswählen")).to_be_visible()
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


def shortened(page, script, waits):
    """Serves one of the site's scripts with its long wait cut to a second."""

    def serve(route):
        source = route.fetch().text()
        assert waits in source
        route.fulfill(body=source.replace(waits, "1000"), content_type="text/javascript")

    page.route(f"**/{script}", serve)


def test_a_stalled_download_ends_and_a_new_release_is_loaded_instead(stranger, other_host):
    page = stranger
    shortened(page, "receiving.js", "30_000")
    page.route("**/downloads/*", lambda _: None)
    page.goto(other_host.address)
    expect(page.locator("#loading")).to_contain_text("noch nicht heruntergeladen")
    page.route(other_host.address, lambda route: route.fulfill(body='<a href="page-0123/">'))
    with page.expect_navigation():
        tap(page.locator("#loading"), "Noch einmal versuchen")


def test_an_import_that_a_reload_cuts_off_is_named(stranger, other_host, tmp_path):
    page = stranger
    page.route("**/downloads/*", lambda _: None)
    page.goto(f"{other_host.address}#history")
    (file := tmp_path / "Ostern.zip").write_bytes(b"PK")
    page.evaluate("""async () => {
        Worker.prototype.postMessage = function ({ id, task }) {
            const data = { id, failure: { code: "not-stored" } };
            if (task !== "importNight") this.dispatchEvent(new MessageEvent("message", { data }));
            else window.isImporting = true;
        };
    }""")
    photograph(page, "Importieren", file)
    page.wait_for_function("() => window.isImporting")
    page.reload()
    expect(page.get_by_text("Der Import von Ostern.zip wurde abgebrochen.")).to_be_visible()


def test_a_browser_that_computes_wrongly_is_refused(stranger, other_host):
    """In the stand-in, each result is shifted by one lane of a vector."""

    def serve(route):
        source, right = route.fetch().text(), "runtime.HEAPU8.slice(start,"
        assert right in source
        wrong = source.replace(right, "runtime.HEAPU8.slice(start += WORD,")
        wrong = wrong.replace("const [, start,", "let [, start,")
        route.fulfill(body=wrong, content_type="text/javascript")

    stranger.route("**/nets.js", serve)
    stranger.goto(other_host.address)
    expect(stranger.locator("#loading")).to_contain_text("rechnet falsch")
    expect(stranger.locator("#loading button")).to_have_count(0)


def test_an_emptied_cache_is_noticed_and_filled_again(page, visit):
    cache = f"scorecam {SUBFOLDER}"
    stored = "async (name) => (await (await caches.open(name)).keys()).length"
    before = page.evaluate(stored, cache)
    page.evaluate("async () => { window.offline = (await site.module('offline.js')).offline; }")
    visit.host.stop()
    page.evaluate("(name) => caches.delete(name)", cache)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    try:
        page.wait_for_function("() => !offline.isReady")
    finally:
        visit.host.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    until_cached(page)
    assert page.evaluate(stored, cache) == before > 0
