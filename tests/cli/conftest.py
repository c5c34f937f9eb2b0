import sys
from typing import NamedTuple

import pytest

from scorecam import cli


class Ending(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    """Runs the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["scorecam", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return Ending(ending.value.code, *capfd.readouterr())

    return run
