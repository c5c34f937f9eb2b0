"""The page in headless Chromium at a phone's size, against a real `scorecam serve`.

With SCORECAM_SCREENSHOTS=FOLDER, the tests leave pictures of what they see. With
SCORECAM_AXE=1, axe-core checks each of those screens.
"""

import re
import subprocess
import sys

import pytest

from tests.page.fingers import PHONE

OVER_PLAIN_HTTP = "delete Navigator.prototype.mediaDevices;"
"""As on the phones at a table, which therefore have no viewfinder."""


class Server:
    """It can go away, and come back at the same address."""

    def __init__(self, folder):
        self.folder, self.port = folder, "0"
        self.start()

    def start(self, *flags):
        call = [
            sys.executable,
            "-m",
            "scorecam",
            "serve",
            str(self.folder),
            "--port",
            self.port,
            *flags,
        ]
        self.process = subprocess.Popen(call, stdout=subprocess.PIPE, text=True)
        self.address = next(line for line in self.process.stdout if "http://" in line).strip()
        self.port = re.search(r":(\d+)/", self.address)[1]

    def stop(self):
        with self.process:
            self.process.kill()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "night"


@pytest.fixture
def server(browser, folder):
    server = Server(folder)
    yield server
    server.stop()


@pytest.fixture
def phone(browser, server):
    """Opens the page on one more phone. No script may fail, and nothing foreign be asked for."""
    contexts, faults, address = [], [], server.address

    def open_(at="", locale="en-GB", before="", has_viewfinder=False):
        contexts.append(browser.new_context(viewport=PHONE, locale=locale, device_scale_factor=2))
        page = contexts[-1].new_page()
        page.add_init_script(before if has_viewfinder else OVER_PLAIN_HTTP + before)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
        page.goto(address + at)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
