"""A host that stalls, or that has a new release while the phone still lacks a part of the old."""

import contextlib
import os
import threading

import pytest

from benchmarks.visiting import Host
from bundler import release

pytestmark = pytest.mark.xdist_group("site")

INDEX = b'<script type="module" src="start.js"></script>'
START = b"""
import { status, ask } from "./connection.js";
import { offline, startServiceWorker } from "./offline.js";
Object.assign(window, { ask, offline });
startServiceWorker();
"""
WORKER = b"""
import { download } from "./downloads.js";
postMessage({ news: { isComplete: true } });
onmessage = ({ data: { id, values } }) => download(values).then(
  () => postMessage({ id, result: true }),
  ({ code }) => postMessage({ id, failure: { code } }),
);
"""
"""It only downloads, which saves these tests the start of Python."""
NET = "downloads/net-1.zst"
DOWNLOAD_THE_NET = f"ask('download', {{ path: '{NET}' }})"
EVICT_THE_NET = f"async () => (await caches.open((await caches.keys())[0])).delete('{NET}')"


def publish(built, folder, downloads):
    """The site's own scripts, with a stall limit of a second."""
    own = {path.split("/")[1]: data for path, data in built.items() if path.startswith("page-")}
    service = built["service.js"].split(b"\n", 1)[1]
    assert b"30_000" in service
    own |= {
        "index.html": INDEX,
        "start.js": START,
        "worker.js": WORKER,
        "net": b"".join(downloads.values()),
    }
    own["service.js"] = service.replace(b"30_000", b"1000")
    release.write(release.laid_out(own, downloads), folder)


@pytest.fixture
def host(built, tmp_path):
    publish(built, tmp_path, {NET: b"first"})
    # The host would call a second release of the same second "not modified".
    for name in ("index.html", "service.js"):
        os.utime(tmp_path / name, (0, 0))
    yield (host := Host(tmp_path))
    host.stop()


@pytest.fixture
def tab(browser):
    with contextlib.closing(browser.new_context()) as context:
        yield context.new_page()


def test_a_stalled_installation_ends_and_is_tried_again(tab, host):
    host.stalled[NET] = threading.Event()
    tab.goto(host.address)
    tab.wait_for_function("offline.isReady === false")
    host.stalled.pop(NET).set()
    tab.evaluate("dispatchEvent(new Event('online'))")
    tab.wait_for_function("offline.isReady")


def test_a_stalled_refill_does_not_block_the_next(tab, host):
    tab.goto(host.address)
    tab.wait_for_function("offline.isReady")
    host.stalled[NET] = stall = threading.Event()
    host.asked.clear()
    tab.evaluate(EVICT_THE_NET)
    tab.evaluate("dispatchEvent(new Event('online'))")
    while NET not in host.asked:
        tab.wait_for_timeout(20)
    del host.stalled[NET]
    tab.wait_for_function("!offline.isReady")
    tab.evaluate("dispatchEvent(new Event('online'))")
    tab.wait_for_function("offline.isReady")
    stall.set()


def test_a_net_that_a_new_release_has_replaced_leads_to_that_release(tab, host, built):
    """The service worker still has the old page, so a plain reload would not do."""
    tab.goto(host.address)
    tab.wait_for_function("offline.isReady && navigator.serviceWorker.controller")
    old = tab.evaluate("document.scripts[0].src")
    tab.evaluate(EVICT_THE_NET)
    (host.folder / NET).unlink()
    assert tab.evaluate(DOWNLOAD_THE_NET)["failure"]["code"] == "not-downloaded"
    stays = f"async () => !await (await import(new URL('releases.js', '{old}'))).reloadIfReplaced()"
    assert tab.evaluate(stays)

    publish(built, host.folder, {"downloads/net-2.zst": b"second"})
    with tab.expect_navigation():
        tab.evaluate(f"void {DOWNLOAD_THE_NET}")
    assert tab.evaluate("document.scripts[0].src") != old
    tab.wait_for_function("offline.isReady")
