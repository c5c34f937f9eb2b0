"""A slice of the seeded evenings. `python -m tests.events.hall.evenings 0 10000` plays more."""

import subprocess
import sys
from collections import Counter

import pytest

from scorecam.events.standings import finality, ranking
from tests.events.hall.evenings import play
from tests.events.hall.promises import BrokenError

SLICE = 20


@pytest.mark.parametrize("first", range(0, 3 * SLICE, SLICE))
def test_standings_are_final_when_they_may_be_and_then_right(first):
    counts = sum(map(play, range(first, first + SLICE)), Counter())
    assert counts["reached a final"] > SLICE / 2


@pytest.mark.parametrize(
    ("module", "name", "mutant"),
    [
        (finality.missing, "unplayed_rounds", lambda *_: ()),
        (ranking, "_points", lambda finish, points: sum(points[finish.better :][:1])),
    ],
)
def test_the_oracle_notices_a_false_final(monkeypatch, module, name, mutant):
    monkeypatch.setattr(module, name, mutant)
    with pytest.raises(BrokenError, match="false final"):
        list(map(play, range(SLICE)))


def test_the_oracle_shares_no_code_with_scorecam(pytestconfig):
    code = "import sys, tests.events.hall.promises; sys.exit('scorecam' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=pytestconfig.rootpath, check=True)
