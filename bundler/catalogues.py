"""Lists the games and the translations, which the page shows before Python has started."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import distributions, entry_points
from pathlib import Path

from bundler import ROOT, Files
from scorecam import registry
from scorecam.app.catalogue import catalogue
from scorecam.core.language import LANGUAGES, Translator
from scorecam.core.words import map_messages


def files(wheels: Sequence[Path]) -> Files:
    """One JSON file for each language. The plug-ins' `wheels` are imported in another process."""
    paths = [str(wheel.absolute()) for wheel in wheels]
    call = [sys.executable, "-m", __name__, *paths]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), *paths])}
    printed = subprocess.run(call, env=environment, stdout=subprocess.PIPE, check=True).stdout
    return {f"games-{k}.json": json.dumps(v).encode() for k, v in json.loads(printed).items()}


def _catalogues(wheels: list[str]) -> dict[str, object]:
    """Lists our games and those in the wheels. Other installed plug-ins are not on the site."""
    points = [p for p in entry_points(group=registry.GROUP) if registry.is_ours(p.module)]
    for wheel in distributions(path=wheels):
        points += wheel.entry_points.select(group=registry.GROUP)
    games, failures = registry.load(points)
    for message in failures:
        print(message, file=sys.stderr)
    return {
        language: map_messages(catalogue(language, games), Translator(language, on_page=True))
        for language in LANGUAGES
    }


if __name__ == "__main__":
    print(json.dumps(_catalogues(sys.argv[1:])))
