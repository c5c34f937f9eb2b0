"""What the site needs of the code, and can be checked without a browser."""

import graphlib
import inspect
import re

import pytest

from bundler import ROOT
from scorecam.browser import archives
from scorecam.events.night import Night
from scorecam.web import night, pads, scoring
from scorecam.web.calls import Threads
from scorecam.web.routes import routes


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
    served = [route for part in (archives, night, pads, scoring) for route in part.router.routes]
    called = [function for route in served for function in called_for(route.dependant)]
    called += app.exception_handlers.values()
    assert [function for function in called if not inspect.iscoroutinefunction(function)] == []
