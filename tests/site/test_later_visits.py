"""Python starts from a snapshot of its memory. The tests after these share such a Python."""

import pytest

from benchmarks.visiting import post, until_ready

pytestmark = pytest.mark.xdist_group("site")

WITH_THE_SNAPSHOT = """async () => {
    const snapshots = await site.module("snapshots.js");
    let snapshot;
    for (let tries = 0; tries < 600 && !(snapshot = await snapshots.storedSnapshot()); tries++) {
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
    const cache = await caches.open((await caches.keys()).find((name) => /snapshot/.test(name)));
    %s
}"""
DAMAGE = """
    snapshot.memory.fill(0, 10_000);
    await snapshots.storeSnapshot(snapshot);"""
MARK = """await cache.put("mark", new Response(""));"""
"""A start that imports scorecam replaces the whole cache, and so the mark."""
IS_MARKED = """return Boolean(await cache.match("mark"));"""
IS_DAMAGED = """return !snapshot.memory.subarray(10_000).some(Boolean);"""


def start_again(page):
    """A page that says it could not be loaded is reloaded, as it asks, but only once."""
    for _ in range(2):
        page.reload()
        page.locator("nav a, #not-loaded:visible").first.wait_for()
        if page.locator("nav a").count():
            break
    until_ready(page)


def test_a_damaged_snapshot_is_replaced_and_the_next_start_uses_the_new_one(page, samples):
    page.evaluate(WITH_THE_SNAPSHOT % DAMAGE)
    start_again(page)
    assert not page.evaluate(WITH_THE_SNAPSHOT % IS_DAMAGED)

    page.evaluate(WITH_THE_SNAPSHOT % MARK)
    start_again(page)
    assert post(page, "score", samples / "take-it-easy.jpg")[0]["entries"][0]["total"] == 165
    assert page.evaluate(WITH_THE_SNAPSHOT % IS_MARKED)
