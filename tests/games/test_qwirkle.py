"""Qwirkle, against a real game's scores and against players who know the rules by themselves."""

import ast
import csv
import itertools
import random
from pathlib import Path

import pytest

import scorecam
from scorecam.games import qwirkle

STEPS = ((1, 0), (0, 1))


def line_of(grid, place, step):
    def onwards(sign):
        places = (
            (place[0] + sign * n * step[0], place[1] + sign * n * step[1]) for n in range(1, 9)
        )
        return list(itertools.takewhile(grid.__contains__, places))

    return frozenset([place, *onwards(1), *onwards(-1)])


def points(grid, played):
    """None for an illegal turn."""
    lines = {line for at in played for step in STEPS if len(line := line_of(grid, at, step)) > 1}
    for line in lines:
        kinds = sorted(len({grid[at][n] for at in line}) for n in (0, 1))
        if kinds != [1, len(line)]:
            return None
    return sum(len(line) + 6 * (len(line) == 6) for line in lines) or 1


def next_places(grid, played):
    beside = {(x + s * dx, y + s * dy) for x, y in grid for dx, dy in STEPS for s in (1, -1)}
    free = sorted(beside - set(grid)) or [(0, 0)]
    return [at for at in free if any({*played} <= line_of(grid, at, step) for step in STEPS)]


def typed(grid, quarters=0):
    for _ in range(quarters):
        grid = {(-y, x): tile for (x, y), tile in grid.items()}
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*grid, strict=True))
    return "".join(" ".join(grid.get((x, y), ".") for x in xs) + "\n" for y in ys)


def play(seed, players):
    """Each turn's table and points, and whether somebody ended the game."""
    dice = random.Random(seed)
    bag = [c + s for c in "ROYGB" + dice.choice("PW") for s in "csdpxe"] * 3
    dice.shuffle(bag)
    hands, grid, turns = [[bag.pop() for _ in range(6)] for _ in range(players)], {}, []
    for hand in itertools.islice(itertools.cycle(hands), 150):
        played = []
        while not (grid and not played and dice.random() < 0.04):
            ways = list(itertools.product(next_places(grid, played), hand))
            dice.shuffle(ways)
            legal = ((at, tile) for at, tile in ways if points(grid | {at: tile}, [*played, at]))
            if (way := next(legal, None)) is None:
                break
            grid[way[0]] = hand.pop(hand.index(way[1]))
            played.append(way[0])
        hand += [bag.pop() for _ in played[: len(bag)]]
        total = points(grid, played) + 6 * (not hand) if played else 0
        turns.append((typed(grid, dice.randrange(4)) if played else "pass", total))
        if not hand:
            return turns, True
    return turns, False


def codes(entry):
    return [problem.code for problem in entry.problems]


@pytest.fixture
def turns(samples):
    return sorted((samples / "qwirkle").glob("*.txt"))


def test_it_imports_only_public_names():
    for file in Path(qwirkle.__file__).parent.glob("*.py"):
        imports = (
            n for n in ast.walk(ast.parse(file.read_text())) if isinstance(n, ast.ImportFrom)
        )
        for node in (n for n in imports if n.module.startswith("scorecam")):
            is_public = node.module == "scorecam" and {a.name for a in node.names} <= {
                *scorecam.__all__
            }
            assert is_public or node.module.startswith(
                ("scorecam.games.qwirkle", "scorecam.games.square.photos")
            )


def test_the_real_game_scores_as_its_players_did(shared):
    folder = shared / "photos" / "qwirkle"
    result = scorecam.score(sorted(folder.glob("*.txt")), players=["Anna", "Ben"])
    scores = [int(row["score"]) for row in csv.DictReader((folder / "scores.csv").open())]
    assert ([entry.total for entry in result.entries], result.status) == (scores, "ok")


@pytest.mark.parametrize(("seed", "players"), [(0, 2), (1, 3), (2, 4)])
def test_a_whole_game_is_scored_to_its_end(seed, players):
    turns, has_ended = play(seed, players)
    names = ["Anna", "Ben", "Cem", "Dana"][:players]
    result = scorecam.score([table for table, _ in turns], players=names)
    assert [(e.total, codes(e)) for e in result.entries] == [(total, []) for _, total in turns]
    assert has_ended and result.entries[-1].ends_game
    sums = {name: sum(t for _, t in turns[n::players]) for n, name in enumerate(names)}
    assert {one.name: one.total for one in result.standings} == sums


def test_an_end_that_cannot_be_counted_is_asked_about():
    (before, _), (after, total) = [turn for turn in play(0, 2)[0] if turn[1]][-2:]
    asked = scorecam.score([before, after]).entries[-1]
    assert (codes(asked), asked.range) == (["unclear-end"], (total - 6, total))
    told = scorecam.score([before, after], last=True).entries[-1]
    assert (told.status, told.total) == ("ok", total)


@pytest.mark.parametrize("seed", range(3))
def test_a_hint_finds_the_best_of_all_turns(seed):
    def best(grid, played, hand):
        ways = itertools.product(next_places(grid, played), set(hand))
        grown = ((grid | {at: t}, [*played, at], [o for o in hand if o != t]) for at, t in ways)
        own = points(grid, played) if played else 0
        return max([own, *(best(*way) for way in grown if points(*way[:2]))])

    table = [table for table, total in play(seed, 2)[0] if total][5]
    rows = enumerate(map(str.split, table.splitlines()))
    grid = {(x, y): tile for y, row in rows for x, tile in enumerate(row) if tile != "."}
    hand = ["Rc", "Rs", "Rx", "Bc", "Gc", "Ye"]
    hint = scorecam.hint(table, hand=hand)
    assert hint.moves[0].total == best(grid, [], hand)
    assert scorecam.score([table, hint.moves[0].state]).entries[1].total == hint.moves[0].total


@pytest.mark.parametrize(
    ("table", "total"), [("Rc\n", 1), ("rc, BC, gc\n", 3), ("Wc Ws Wd Wp Wx We\n", 12)]
)
def test_a_first_turn_is_scored_alone(table, total):
    (entry,) = scorecam.score(table).entries
    assert (entry.game, entry.status, entry.total) == ("qwirkle", "ok", total)


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ("Rc Bs\n", "illegal-line"),
        ("Rc Rs Rc\n", "illegal-line"),
        ("Rc Rs Rd Rp Rx Re Rc\n", "long-line"),
        ("Pc Wc\n", "two-editions"),
        ("Rc Bc . .\nGc Rc Bc .\n. Gc Rc Bc\n. . Gc Rc\n", "duplicate-piece"),
    ],
)
def test_an_illegal_table_has_no_total(table, code):
    (entry,) = scorecam.score(table).entries
    assert (entry.total, codes(entry)) == (None, [code])


def test_a_forgotten_first_table_is_asked_about(turns, samples):
    iota = sorted((samples / "iota").glob("*.txt"))
    for tables in (turns[1:], iota[1:], [path.read_text() for path in turns[1:]]):
        result = scorecam.score(tables)
        assert codes(result.entries[0]) == ["unknown-turn"]
        assert {one.status for one in result.standings} == {"check"}
    assert scorecam.score(turns[2:]).status == "ok"


def test_a_tile_that_a_photo_missed_is_not_scored_again_though_its_twin_stayed():
    whole = "Rc Rs Rd\nBc . Bd\nGc . .\nYc Rc .\n"
    tables = [whole, whole.replace("Yc Rc", "Yc ."), whole.replace("Yc Rc .", "Yc Rc Oc")]
    assert "moved-piece" in codes(scorecam.score(tables).entries[-1])


def test_turns_are_numbered_from_one(turns, command):
    fixed = scorecam.score(turns[:2], fixes="2:A3=.")
    assert [entry.total for entry in fixed.entries] == [3, 2]
    assert "1  anna    +3     3" in command("score", *turns).out


def test_a_wrong_claim_is_explained(turns):
    claim = scorecam.score(turns, claimed={"ben": 6}).entries[-1].claim
    assert "a Qwirkle in A1-F1" in claim.explanations[0][0]


def test_a_pad_is_checked_against_the_turns(turns):
    result = scorecam.score(turns, pad=[["anna", "ben"], [3, 3], [5, 12]])
    assert [entry.claim.holds for entry in result.entries] == [True, True, False, True]


def by(names, tables):
    return scorecam.score(list(zip(names.split(), tables, strict=True)))


ROW = [" ".join(["Rc", "Rs", "Rx", "Rd", "Re", "Rp"][:n]) + "\n" for n in range(1, 7)]


@pytest.mark.parametrize(
    ("names", "asked"),
    [
        ("a b a b a b", None),
        ("a b c a b c", None),
        ("a b c d a b", None),
        ("a a b", 1),
        ("a b b a b a", 2),
        ("a b c b c a", 3),
        ("a b a b aa b", 4),
        ("a b a b a bb", 5),
    ],
)
def test_names_that_do_not_go_round_are_asked_about_once(names, asked):
    result = by(names, ROW[: len(names.split())])
    found = {n: codes(entry) for n, entry in enumerate(result.entries) if entry.problems}
    assert found == ({} if asked is None else {asked: ["out-of-turn"]})
    assert {one.status for one in result.standings} == {"ok" if asked is None else "check"}


def test_a_repeated_photo_is_a_pass_only_if_something_says_so(samples):
    start, first, second = (samples / f"iota/{name}.jpg" for name in ("00", "01-anna", "02-ben"))
    photos = [path.read_bytes() for path in (start, first, first, second)]
    assert codes(scorecam.score(photos, players=["a", "b"]).entries[2]) == ["unchanged-table"]
    assert by("start a b a", photos).status == "ok"


@pytest.mark.parametrize("word", ["pass\n", "Swap\n", ROW[1]])
def test_a_swap_is_a_pass(word):
    result = scorecam.score([ROW[0], ROW[1], word, ROW[2]], players=["a", "b"])
    assert ([entry.total for entry in result.entries], result.status) == ([1, 2, 0, 3], "ok")


@pytest.mark.parametrize(
    "top", ["B circle", "Bluec", "Blue circle, blue square", "Bc:", "Bq", "Ben"]
)
def test_a_mistyped_top_row_is_not_taken_for_a_title(top):
    (entry,) = scorecam.score(f"{top}\nRc Rs\n").entries
    assert (entry.status, "begin a title with #" in entry.problems[0].message) == ("refused", True)


@pytest.mark.parametrize("top", ["Rose", "Game 3", "Blue team", "3", "Anna played first: Rc"])
def test_a_title_is_passed_over(top):
    assert scorecam.score(f"{top}\nRc Rs\n").entries[0].total == 2
