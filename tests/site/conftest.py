"""The site in Chromium, from a subfolder of a plain file server.

A start takes many seconds, so the tests share one phone, and each finds it as good as new.
"""

import contextlib
import os
import shutil
import zipfile
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from benchmarks.visiting import Host, until_ready
from bundler import MODULES, release
from tests.page.cameras import fake_camera
from tests.page.fingers import PHONE, idle


def wheel_of(source, folder):
    """A plug-in whose only module, `dice`, has this source."""
    with zipfile.ZipFile(path := folder / "dice-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("dice.py", source)
        wheel.writestr("dice-1.dist-info/METADATA", "Name: dice\nVersion: 1\n")
        wheel.writestr("dice-1.dist-info/entry_points.txt", "[scorecam.games]\ndice = dice:GAME\n")
    return path


@pytest.fixture(scope="session")
def built(example_wheel, tmp_path_factory):
    if not (MODULES.exists() and shutil.which("node")):
        reason = "the site's packages are not installed; run `make site`"
        (pytest.fail if os.environ.get("SCORECAM_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)
    broken = wheel_of("import rich", tmp_path_factory.mktemp("broken"))  # the site has no `rich`
    return release.release(release.QUICKEST, [example_wheel, broken])


@pytest.fixture(scope="session")
def hosted(built, tmp_path_factory):
    release.write(built, folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture
def other_host(hosted):
    """At another address, so that a browser has nothing of it yet."""
    yield (host := Host(hosted))
    host.stop()


@pytest.fixture(scope="session")
def visit(chromium, built, samples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("visit")
    release.write(built, folder / "site")
    host, faults = Host(folder / "site"), []
    flags = fake_camera(samples / "take-it-easy.jpg", folder)
    with contextlib.closing(chromium(*flags)) as browser:
        context = browser.new_context(viewport=PHONE, locale="en-GB")
        context.on("weberror", lambda error: faults.append(error.error))
        own = (host.address, "blob:")
        context.on(
            "request",
            lambda r: (r.url.startswith(own) and r.method == "GET") or faults.append(r.url),
        )
        page = context.new_page()
        page.goto(host.address)
        until_ready(page)
        expect(page.get_by_text("Ready for flight mode.", exact=True)).to_be_visible()
        yield SimpleNamespace(host=host, page=page, faults=faults)
    host.stop()


@pytest.fixture
def page(visit):
    """No script may fail, nothing foreign be asked for, and nothing be sent."""
    yield visit.page
    idle(visit.page)
    visit.page.keyboard.press("Escape")
    visit.page.evaluate("""async () => {
        const nights = await site.module("nights.js");
        for (const { id } of await nights.all()) await nights.remove(id);
        await nights.begin();
        localStorage.clear();
        sessionStorage.clear();
        await (await site.module("router.js")).step(() => history.replaceState(null, "", "#"));
        (await site.module("outbox.js")).showOutbox();
    }""")
    faults, visit.faults[:] = list(visit.faults), []
    assert faults == []
