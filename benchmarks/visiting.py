"""A plain file server with the site in a subfolder, and a browser's visit to it."""

import contextlib
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, Playwright

SUBFOLDER = "/games/scorecam/"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

UNTIL_READY = """async () => {
    const module = (name) => import(new URL(name, document.querySelector("[data-needs]").src));
    window.site = { module, ...await module("api.js"), ...await module("connection.js") };
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    document.body.append(Object.assign(input, { id: "upload" }));
    while (!site.status.isReady && !site.status.failure) {
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
    if (site.status.failure) throw new Error(site.status.failure.cause);
}"""
UNTIL_CACHED = """async () => {
    const { offline } = await site.module("offline.js");
    while (!offline.isReady) await new Promise((resolve) => setTimeout(resolve, 50));
}"""
_POST = """async ([route, field, fields]) => {
    const start = performance.now();
    const answer = await site.post(route, { ...fields, [field]: [fields[field], ...upload.files] })
        .catch(({ code, message }) => ({ error: { code, message } }));
    return [answer, (performance.now() - start) / 1000];
}"""


class _Files(SimpleHTTPRequestHandler):
    def __init__(self, host: "Host", *arguments: Any) -> None:
        self._host = host
        with contextlib.suppress(ConnectionError):  # the browser has given up
            super().__init__(*arguments)

    def translate_path(self, path: str) -> str:
        stall = self._host.stalled.get(name := path.removeprefix(SUBFOLDER))
        self._host.asked.append(name)
        if stall:
            stall.wait()
        self.directory = str(self._host.folder)
        is_there = path.startswith(SUBFOLDER) and not any(n in name for n in self._host.withheld)
        return super().translate_path(name if is_there else "nothing")

    def log_message(self, *_: Any) -> None:
        pass


class Host:
    """It can go away, and come back at the same address.

    It lacks what has a `withheld` name, and sends a `stalled` file only once its event is set.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, 0
        self.asked, self.withheld = list[str](), list[str]()
        self.stalled: dict[str, threading.Event] = {}
        self.start()

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.port}{SUBFOLDER}"

    def start(self) -> None:
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Files, self))
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()


def until_ready(page: Page) -> None:
    """From then on, `site` holds the page's own `call` and `post`."""
    page.evaluate(UNTIL_READY)


def post(
    page: Page, route: str, file: Path, field: str = "input", **fields: Any
) -> tuple[Any, float]:
    """The answer, and how many seconds the page waited for it."""
    page.set_input_files("#upload", file)
    answer, seconds = page.evaluate(_POST, [route, field, fields])
    return answer, seconds


def installed_chromium() -> str | None:
    """The system's, or None for Playwright's own. The shell is quicker: it has no toolbar."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


def launched(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(executable_path=installed_chromium(), args=[*OFFLINE, *flags])


def until_cached(page: Page) -> None:
    """Waits until the site is ready for flight mode."""
    page.evaluate(UNTIL_CACHED)
