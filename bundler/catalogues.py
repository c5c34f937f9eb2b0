"""The games and the words that the page shows before Python has started on the phone."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from bundler import ROOT, Files
from scorecam.app.catalogue import catalogue
from scorecam.core import language
from scorecam.core.language import Translator
from scorecam.core.words import map_messages


def files(games: Sequence[Path]) -> Files:
    """One for each language. A process of its own imports the further `games` from their wheels."""
    path = os.pathsep.join(str(one.absolute()) for one in (ROOT, *games))
    call, environment = [sys.executable, "-m", __name__], os.environ | {"PYTHONPATH": path}
    printed = subprocess.run(call, env=environment, stdout=subprocess.PIPE, check=True).stdout
    return {f"games-{k}.json": json.dumps(v).encode() for k, v in json.loads(printed).items()}


def _in(spoken: str) -> object:
    return map_messages(catalogue(spoken), Translator(spoken, on_page=True))


if __name__ == "__main__":
    print(json.dumps({spoken: _in(spoken) for spoken in language.LANGUAGES}))
