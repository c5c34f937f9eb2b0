"""A game of turns without a starter: its first table is a player's turn."""

from pathlib import Path

import pytest

NAMES = ("01-anna", "02-ben", "03-anna", "04-ben")
OVER = {"scorecam.toml": "over = true\n"}


def files(*names):
    return {
        f"1/{name}.txt": Path(f"qwirkle/{own}.txt")
        for name, own in zip(names, NAMES, strict=True)
        if name
    }


@pytest.mark.parametrize("names", [NAMES, ("00-anna", "01-ben", "02-anna", "03-ben")])
def test_the_first_table_counts_for_its_player(batch, names):
    run = batch(files(*names) | OVER)
    assert (run.status, run.standings()) == (0, ["1 ben 15 final", "2 anna 10 final"])


def test_unnamed_turns_follow_the_order_of_play(batch):
    settings = {"scorecam.toml": 'over = true\nplayers = ["Ben", "Anna"]\n'}
    assert batch(files("1", "2", "3", "4") | settings).standings("player total") == [
        "Anna 15",
        "Ben 10",
    ]


def test_passes_belong_to_the_game_of_their_table(batch):
    passes = {f"1/{name}.txt": "pass\n" for name in ("02-ben", "03-anna", "04-ben", "05-anna")}
    run = batch(files("01-anna", "06-ben", None, None) | passes | OVER)
    assert (run.status, run.standings("player total")) == (0, ["anna 3", "ben 3"])
    assert {row["game"] for row in run.rows()} == {"qwirkle"}


@pytest.mark.parametrize(
    "names",
    [
        (None, "01-ben", "02-anna", None),
        ("02-anna", "03-ben", "04-anna", "05-ben"),
        ("01-anna", None, "03-anna", "04-ben"),
    ],
)
def test_a_missing_turn_is_never_final(batch, names):
    run = batch(files(*names) | OVER)
    assert (run.status, "turns are missing" in run.out or "follows turn" in run.out) == (3, True)


def test_a_file_called_turn_is_nobodys_name(batch):
    run = batch(files("turn1", "turn2", "Turn 3", "zug4") | OVER)
    assert (run.status, "has no player yet" in run.out, run.standings()) == (3, True, [])


def test_five_players_at_one_table_are_not_final(batch):
    run = batch(files("01-a", "02-b", "03-c", "04-d") | {"1/05-e.txt": "pass\n"} | OVER)
    assert (run.status, "4 players at most" in run.out) == (3, True)
