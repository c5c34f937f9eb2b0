"""The best board from the same tiles."""

import itertools
import json
import re
from pathlib import Path
from random import Random

import pytest

import scorecam
from scorecam.games.hex.advice import proving
from scorecam.games.hex.advice.fitting import Goal, Matching
from scorecam.games.take_it_to_the_limit.advice import annealing

BURLEY = "sun: 124 163 168 174 523 528 564 573 578 924 963 968 974\nmoon: 123 128\n"


def entry_of(source, **options):
    return scorecam.score(source, best=True, **options).entries[0]


def tiles_of(entry):
    return sorted(piece.piece.rstrip("sm") for piece in entry.pieces)


def check_reached(entry, **options):
    """Its best board has the same tiles, breaks no rule, and scores what it says."""
    (again,) = scorecam.score(entry.best.state, **options).entries
    assert (again.total, again.status) == (entry.best.total, "ok")
    assert tiles_of(again) == tiles_of(entry)
    assert sum(item.points for item in entry.best.items) == entry.best.total <= entry.best.bound


@pytest.fixture
def played(shared):
    lines = (shared / "scores/take-it-easy.jsonl").read_text().splitlines()
    return list(map(json.loads, lines))


def test_every_best_that_another_solver_has_proved(played):
    for row in played:
        entry = entry_of(row["state"])
        assert (entry.best.total, entry.best.proved) == (row["best"], True)
        assert entry.best.share == round(row["total"] / row["best"], 3)
        check_reached(entry)


def test_the_search_agrees_with_trying_every_layout():
    dice = Random(0)
    for _ in range(30):
        goals = [
            Goal(tuple(dice.sample(range(5), dice.randint(1, 3))), dice.getrandbits(5), n + 1)
            for n in range(12)
        ]
        choices = [goals[n : n + 2] for n in range(0, 12, 2)]

        def points(held, choices=choices):
            return sum(
                max(g.points * all(g.tiles >> held[cell] & 1 for cell in g.cells) for g in choice)
                for choice in choices
            )

        fit, bound = proving.prove([choices[:2], choices[2:4], choices[4:]], 5)
        assert points(fit.held) == bound == max(map(points, itertools.permutations(range(5))))


def test_a_search_that_runs_out_proves_nothing(monkeypatch):
    family = [[Goal((0,), 0b01, 5)], [Goal((1,), 0b10, 3)]]
    monkeypatch.setattr(proving, "STEPS", 1)
    assert proving.prove([family], 2) == (Matching.free(2), 8)


def test_the_best_swap_is_the_best_of_all(easy):
    cells = {piece.cell: piece.piece for piece in scorecam.read(easy).entries[0].pieces}

    def gain(pair):
        fixes = [f"{a}={cells[b]}" for a, b in (pair, pair[::-1])]
        return scorecam.score(easy, fixes=fixes).entries[0].total - 176

    swap = entry_of(easy).best.swap
    assert swap.gain == gain(swap.cells) == max(map(gain, itertools.combinations(cells, 2))) > 0


@pytest.mark.parametrize("rules", [["sun-rays", "moon-rays"], ["adjacent"], ["sun-moon-adjacent"]])
def test_the_best_board_obeys_the_variant(played, tmp_path, rules):
    (symbols := tmp_path / "symbols.txt").write_text(BURLEY)
    row = played[3]
    options = {"rules": rules, "called": row["called"], "symbols": symbols}
    entry = entry_of(row["state"], **options)
    check_reached(entry, **options)
    assert entry.best.proved
    assert (entry.best.total > row["best"]) == ("sun-rays" in rules)


def test_the_best_ray_is_won_against_the_other_boards_as_they_lie(samples):
    board, rules = samples / "sun-and-moon.txt", ["best-sun-ray"]
    best = entry_of({"anna": board, "ben": board}, rules=rules).best
    again = scorecam.score({"anna": best.state, "ben": board}, rules=rules).entries[0]
    assert again.total == best.total > entry_of(board).best.total


def test_the_replay_finds_a_call_that_was_thrown_away(played):
    row = next(row for row in played if row["total"] > 200 and "called" in row)
    before = entry_of(row["state"], called=row["called"]).best.replay
    assert [placement.piece for placement in before] == row["called"]
    assert before[-1].cost == 0
    # The last two tiles go into each other's cells.
    fixes = [f"{before[-a].cell}={before[-b].piece}" for a, b in ((1, 2), (2, 1))]
    best = entry_of(row["state"], called=row["called"], fixes=fixes).best
    assert max(best.replay, key=lambda placement: placement.cost) == best.replay[-2]
    assert best.replay[-2].better == before[-2].cell
    assert best.notes[-1].startswith("call 18 cost most")


def test_advice_on_a_doubtful_board_says_what_it_rests_on(easy):
    assert not entry_of(easy, claimed=1).best.provisional
    assert entry_of(easy.replace("528", "528|523")).best.provisional
    alone = entry_of(easy.replace("528", "?")).best
    assert alone.provisional
    assert re.fullmatch(r"this supposes \d{3} in B2", alone.notes[0])
    assert entry_of([easy.replace("528", "?"), easy]).best.total == entry_of(easy).best.total


def test_an_unfinished_board_has_no_best(easy):
    entry = entry_of(easy.replace("528", "."))
    assert entry.best is None
    assert "until every cell has its tile" in entry.notes[-1]


def test_a_board_with_a_tile_twice_is_arranged_as_it_is(easy):
    entry = entry_of(easy.replace("528", "928"))
    assert entry.best.provisional
    assert entry.best.state.count("928") == 2


@pytest.mark.parametrize(
    ("name", "rules"),
    [("nexus", []), ("nexus", ["ray=row", "rays=each", "scrapyard=sum"]), ("orchid", [])],
)
def test_the_limit_gets_a_better_board_and_a_bound(samples, monkeypatch, name, rules):
    monkeypatch.setattr(annealing, "STEPS", 200)
    found = []
    for _ in range(2):
        annealing.search.cache_clear()
        found.append(entry_of(samples / f"{name}.txt", rules=rules))
    annealing.search.cache_clear()
    best = found[0].best
    check_reached(found[0], rules=rules)
    assert best == found[1].best
    assert 2 * found[0].total < best.total < best.bound
    assert (best.proved, best.label) == (False, f"The best board found; none can beat {best.bound}")


def test_a_round_shows_its_best_board_once_and_each_players_share(command, easy):
    Path("in").mkdir()
    Path("in/anna.txt").write_text(easy)
    Path("in/ben.txt").write_text(easy.replace("928 164", "164 928"))
    share = f"{100 * 176 // entry_of(easy).best.total}% of the best"
    flags = ("--best", "--report", "page.html", "--overlay", "overlay.png")
    out = command("score", "in/anna.txt", "in/ben.txt", *flags).out
    assert out.count("The best board from these tiles\n") == 1
    assert re.search(f"anna +176 +ok +{share}", out)
    assert share in command("batch", "in", "--out", "out", "--best", "--jobs", "1").out
    for page in map(Path, ("page.html", "out/report.html")):
        assert page.read_text("utf-8").count("<h3>The best board from these tiles</h3>") == 1
    assert "of the best" not in command("batch", "in", "--out", "out", "--jobs", "1").out
