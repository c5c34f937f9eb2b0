"""The site in Firefox or WebKitGTK: a game night, a start with the host gone, and then photos.

Usage: python -m benchmarks.browsers firefox|webkit FOLDER...

It needs `make site`, `pip install selenium`, and `geckodriver` or `WebKitWebDriver` on the PATH.
WebKit needs a screen, such as `xvfb-run`'s.
"""

import base64
import shutil
from pathlib import Path
from typing import Any

import typer
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.site import SITE, compare_all
from benchmarks.visiting import UNTIL_CACHED, UNTIL_READY, Host

_PATIENCE = 180
_POST = """(route, fields, data) => {
    const photo = new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]);
    return site.post(route, { ...fields, input: [fields.input, photo] });
}"""
_CALL = "(method, path, body) => site.call(method, path, { body })"


def _started(name: str) -> Any:
    if name == "firefox":
        (options := webdriver.FirefoxOptions()).add_argument("-headless")
        return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    service = webdriver.WebKitGTKService(str(shutil.which("WebKitWebDriver")))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def main(name: str, folders: list[Path]) -> None:
    def run(function: str, *values: Any) -> Any:
        return browser.execute_script(f"return ({function})(...arguments)", *values)

    def post(route: str, photo: Path, **fields: Any) -> Any:
        return run(_POST, route, fields, base64.b64encode(photo.read_bytes()).decode())

    def text_once(selector: str, is_there: str = "") -> str:
        script = "(selector) => document.querySelector(selector)?.textContent ?? ''"
        wait = WebDriverWait(browser, _PATIENCE)
        return str(wait.until(lambda _: is_there in (text := run(script, selector)) and text))

    host = Host(SITE)
    with _started(name) as browser:
        print(browser.capabilities["browserName"], browser.capabilities["browserVersion"])
        browser.set_script_timeout(_PATIENCE)
        browser.get(host.address)
        run(UNTIL_READY)
        run(_CALL, "POST", "night/rounds", {"game": "take-it-easy"})
        board = post("night/boards", Path("samples/take-it-easy.jpg"), round="1", player="Anna")
        run(UNTIL_CACHED)
        host.stop()
        browser.get("about:blank")  # Firefox's driver reloads past the service worker
        browser.get(f"{host.address}#board?file={board['file']}&part=0")
        run(UNTIL_READY)
        print(f"handed in: {board['entry']['total']}; with the host gone: {text_once('.total')}")
        compare_all(lambda photo, before: post("score", photo, input=before), folders)


if __name__ == "__main__":
    typer.run(main)
