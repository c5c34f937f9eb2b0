"""Take it Easy's best cell for a called tile."""

import itertools
import json
import statistics
from pathlib import Path

import numpy as np
import pytest

import scorecam
from benchmarks.advice import follow_the_hints
from scorecam.report import pictures
from tests.games.test_scores import EASY, line_points
from tests.vision.scenes import sample

BEGUN = "A: 928 . .\nB: . 528 . .\nC: . 924 968 . .\nD: . . . .\nE: . . 178\n"


def expected(tiles, tile, cell):
    """Plays every further call out, with the tests' own scorer."""
    tiles = [*tiles[:cell], tile, *tiles[cell + 1 :]]
    if None not in tiles:
        return line_points(tiles, 2)
    empty = [n for n, held in enumerate(tiles) if held is None]
    left = set(itertools.product(*EASY)) - set(tiles)
    return statistics.mean(max(expected(tiles, call, n) for n in empty) for call in left)


def test_the_last_calls_are_worked_out_exactly(easy):
    state = easy.replace("528", ".").replace("978", ".").replace("964", ".")
    pieces = scorecam.read(state).entries[0].pieces
    tiles = [None if p.piece == "." else tuple(map(int, p.piece)) for p in pieces]
    wanted = {p.cell: expected(tiles, (9, 7, 8), n) for n, p in enumerate(pieces) if not tiles[n]}
    hint = scorecam.hint(state, tile=978)
    assert {m.played[0]: m.total for m in hint.moves} == pytest.approx(wanted, abs=0.051)
    assert (hint.status, hint.moves[0].played) == ("ok", (max(wanted, key=wanted.get),))


def test_following_the_hints_is_far_better_than_chance():
    assert statistics.mean(map(follow_the_hints, range(2))) > 130


def test_json_ranks_every_empty_cell(command):
    Path("board.txt").write_text(BEGUN)
    ending = command("hint", "board.txt", "--tile", "5-6-8", "--json", "--overlay", "overlay.png")
    moves = json.loads(ending.out)["moves"]
    assert (ending.status, len({move["played"][0] for move in moves})) == (0, 14)
    assert moves == sorted(moves, key=lambda move: -move["total"])
    assert "568" in moves[0]["state"]
    assert f"1. 568 in {moves[0]['played'][0]}" in command("hint", "board.txt", "--tile", "568").out


def test_under_the_adjacent_rule_only_touching_cells_are_offered():
    board = "A: 928 . .\nB: . . . .\nC: . . . . .\nD: . . . .\nE: . . .\n"
    hint = scorecam.hint(board, tile="568", rules="adjacent")
    assert sorted(move.played[0] for move in hint.moves) == ["A2", "B1", "B2"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tile": "528"}, "528 already lies in B2"),
        ({"tile": "569"}, "'569' is not a tile"),
        ({"tile": "568 123"}, "is not one tile"),
        ({"hand": "Gt2"}, "needs --tile 568"),
        ({}, "give either --hand"),
        ({"tile": "568", "last": True}, "--last does not belong to take-it-easy"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(options, message):
    with pytest.raises(scorecam.UsageError, match=message):
        scorecam.hint(BEGUN, **options)


def test_boards_that_have_no_hint(easy, samples):
    with pytest.raises(scorecam.UsageError, match="the board is full"):
        scorecam.hint(easy, tile="974")
    with pytest.raises(scorecam.UsageError, match="no hints for 13"):
        scorecam.hint(samples / "thirteen/anna.txt", tile="974")
    twice = scorecam.hint(BEGUN.replace("178", "928"), tile="568")
    assert (twice.status, twice.moves) == ("refused", ())
    assert "928 lies in A1 and E3" in twice.entry.problems[0].message


def test_a_doubtful_tile_is_not_the_called_one(command):
    Path("board.txt").write_text(BEGUN.replace("528", "568|528"))
    ending = command("hint", "board.txt", "--tile", "568")
    assert ending.status == 3
    assert "this supposes 528 in B2" in ending.out
    assert "This advice rests on open questions" in ending.out


def test_a_photo_of_an_unfinished_board():
    scene = sample("take-it-easy")
    hint = scorecam.hint(scene.without("A2").without("D3").pixels, tile=scene.tiles["D3"])
    assert (hint.status, [move.played for move in hint.moves]) == ("ok", [("D3",), ("A2",)])
    drawn = pictures.move_on_the_photo(hint).outlines["D3"]
    assert np.hypot(*(drawn.mean(0) - scene.centre("D3"))) < 10
