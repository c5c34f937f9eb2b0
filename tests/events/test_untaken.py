"""Each table of 13 may have the cards that nobody took, which are no player's."""

from tests.games.test_untaken import HANDS, REST


def table(number, rest=REST):
    hands = {f"1/{number}/{name}{number}.txt": hand for name, hand in HANDS.items()}
    return hands | {f"1/{number}/untaken.txt": rest}


def test_each_table_is_checked_by_its_own(batch):
    run = batch(table(1) | table(2) | {"scorecam.toml": "over = true\n"})
    assert (run.status, len(run.standings()), set(run.standings("status"))) == (0, 6, {"final"})
    run = batch(table(2, REST.replace("red: 7", "red: 6")))
    assert sorted(run.results("table status")) == ["1 ok"] * 4 + ["2 check"] * 4
    assert set(run.standings("status")) == {"provisional"}
