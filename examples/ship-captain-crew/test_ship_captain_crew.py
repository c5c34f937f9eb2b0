from ship_captain_crew import GAME

import scorecam
from scorecam.testing import check_game


def test_it_keeps_the_contract():
    check_game(GAME, ["dice: 6 5 4 3 1\n", "dice: 6 6 4 5 2\n"])


def test_only_a_ship_with_captain_and_crew_has_cargo():
    result = scorecam.score({"Anna": "dice: 6 5 4 3 1\n", "Ben": "dice: 6 5 3 3 1\n"})
    assert [entry.total for entry in result.entries] == [4, 0]
