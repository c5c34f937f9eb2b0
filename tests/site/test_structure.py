"""What the site needs of the code, and can be checked without a browser."""

import graphlib
import inspect
import json
import re

import pytest

from bundler import ROOT, catalogues
from scorecam.browser import archives
from scorecam.events.night import Night
from scorecam.web import night, pads, plays, scoring
from scorecam.web.calls import Threads
from scorecam.web.routes import routes
from tests.site.conftest import wheel_of


@pytest.mark.parametrize("folders", [["web"], ["web", "browser"]], ids=["server", "site"])
def test_the_scripts_import_each_other_in_no_circle(folders):
    imports = {
        script.name: re.findall(r'(?:from |import\(?)\s*"\./([\w.-]+)"', script.read_text("utf-8"))
        for folder in folders
        for script in (ROOT / "scorecam" / folder / "static").glob("*.js")
    }
    assert "router.js" in imports["main.js"]
    graphlib.TopologicalSorter(imports).prepare()


def called_for(dependant):
    yield dependant.call
    for dependency in dependant.dependencies:
        yield from called_for(dependency)


def test_no_route_needs_a_thread(tmp_path):
    """FastAPI runs every plain function in one, and a browser has none."""
    app = routes(Night(tmp_path), Threads(None, None))
    served = [
        route for part in (archives, night, pads, plays, scoring) for route in part.router.routes
    ]
    called = [function for route in served for function in called_for(route.dependant)]
    called += app.exception_handlers.values()
    assert [function for function in called if not inspect.iscoroutinefunction(function)] == []


def listed(wheels):
    catalogue = json.loads(catalogues.files(wheels)["games-en.json"])
    return {one["title"] for one in (*catalogue["games"], *catalogue["forms"])}


def test_the_site_lists_an_installed_game_only_if_its_wheel_is_named(
    example_wheel, example_folder, monkeypatch
):
    monkeypatch.chdir(example_folder)  # which puts it on the path of `python -m`
    assert "Ship, Captain and Crew" not in listed([])
    assert listed([example_wheel]) - listed([]) == {"Ship, Captain and Crew"}


def test_the_build_names_a_game_that_fails_to_load_and_keeps_the_others(tmp_path, capfd):
    assert "IOTA" in listed([wheel_of("raise ValueError('no dice')", tmp_path)])
    assert "'dice' cannot be loaded from dice:GAME: ValueError('no dice')" in capfd.readouterr().err
