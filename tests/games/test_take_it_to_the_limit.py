import pytest

import scorecam

# No line scores. The longest rays are five moons and three suns, and neither spans the board.
NEXUS = """\
game: take-it-to-the-limit
A: 1-11-10 9-2-10 12-11-3 12-11-8
B: 12-7-3 4-7-10 9-7-5 4-6-8 12-7-5
C: 9-7-10 4-2-8 12-2-10 9-11-3 4-7-3 1-2-8
D: 9-11-8 9-2-3 9-6-10 12-7-8 12-7-10 1-6-10 1-7-5
E: 9-2-8 9-2-5 1-11-3 9-7-8 1-2-10 9-6-8
F: 4-11-5 4-6-10 4-11-8 12-11-10 9-11-5
G: 12-2-8 4-7-8 4-7-5 1-7-8
"""
ORCHID = """\
game: take-it-to-the-limit
board: orchid
A: 12-2-5 12-2-10 o 12-6-3 12-6-8
B: 9-2-3 9-2-8 9-6-5 9-6-10 9-7-3 9-7-8
C: 4-2-5 4-2-10 4-6-3 4-6-8 4-7-5
D: o 1-2-3 1-2-8 1-6-5
E: 1-6-10 1-7-3 1-7-8
F: 12-7-5 12-7-10
"""
YARD_OF_66 = "X: 9-6-3 9-7-3\nY: 12-6-5 12-6-8 12-6-10\nZ: 1-6-5 1-6-8\n"
YARD_OF_60 = "X: 9-6-3 1-2-5\nY: 12-6-8 12-2-3 12-6-10\nZ: 4-6-3 1-6-5\n"
YARD_WITH_GOLD = "X: 4-6-5 4-2-3\nY: 1-6-3 12-2-5 9-7-3\nZ: 12-6-8 1-2-5\n"
YARD_WITH_SILVERS = "X: 4-6-3 4-2-5\nY: 1-6-5 12-2-3 12-6-5\nZ: 1-2-5 1-2-3\n"
YARD_WITH_IDLE_GOLD = "X: 1-2-3 4-6-5\nY: 12-6-8 9-7-3 1-6-3\nZ: 4-2-5 12-2-5\n"


def one(sources, *rules):
    (entry,) = scorecam.score(sources, rules=rules).entries
    return entry


def codes(entry):
    return [problem.code for problem in entry.problems]


@pytest.mark.parametrize(
    ("rules", "total", "notes"),
    [
        ([], 50, ["ray=row: 0", "rays=each: 80"]),
        (["rays=each"], 80, ["ray=row: 0", "rays=one: 50"]),
        (["ray=row"], 0, ["ray=run: 50"]),
    ],
)
def test_the_ray_and_the_readings_that_would_change_it(rules, total, notes):
    entry = one(NEXUS + YARD_OF_66, *rules)
    assert (entry.status, entry.total) == ("ok", total)
    assert entry.notes == tuple(f"with --rule {note}" for note in notes)


def test_bonuses_are_named_with_their_lines():
    nexus = NEXUS.replace("1-11-10 9-2-10 12-11-3 12-11-8", "4-6-5 4-2-3 4-11-3 4-11-10")
    for old, new in [("12-7-3", "12-6-3"), ("9-7-10", "9-6-3"), ("9-11-8", "1-6-8")]:
        nexus = nexus.replace(old, new)

    def bonuses(state):
        return [(item.label, item.points) for item in one(state).items if item.kind == "bonus"]

    assert bonuses(nexus) == [("A1: half gold 80, on A1-A4 and A1-D1", 40)]
    for old in ["4-7-10", "12-2-10", "12-7-8", "9-7-8", "12-11-10", "1-7-8"]:
        nexus = nexus.replace(f" {old}", f" {old.rpartition('-')[0]}-5")
    assert bonuses(nexus) == [("A1: full gold 80, on A1-A4, A1-D1 and A1-G4", 80)]


@pytest.mark.parametrize(
    ("yard", "rules", "verdict", "total"),
    [
        (YARD_OF_66, [], "66 reaches 61", 50),
        (YARD_OF_60, [], "60 misses 61", -10),
        (YARD_OF_60, ["scrapyard-pass=60"], "60 reaches 60", 50),
        (YARD_WITH_GOLD, [], "80 reaches 61", 50),
        (YARD_WITH_SILVERS, [], "80 reaches 61", 50),
        (YARD_WITH_IDLE_GOLD, [], "0 misses 61", -10),
        # Lines of 10, 10 and 12, a full silver, half a gold, and a ray of two suns.
        (YARD_WITH_SILVERS, ["scrapyard=sum"], "132 reaches 61", 50),
    ],
)
def test_the_scrapyard_adds_nothing_and_may_cost_60(yard, rules, verdict, total):
    entry = one(NEXUS + yard, *rules)
    assert (entry.status, entry.total) == ("ok", total)
    assert entry.items[-1].label.startswith(f"Scrapyard: {verdict}")


def test_scrapyard_readings_are_shown_where_they_save_the_penalty():
    notes = one(NEXUS + YARD_OF_60).notes
    saving = ["scrapyard=sum", "scrapyard=none", "scrapyard-pass=60"]
    assert notes[2:] == tuple(f"with --rule {rule}: 50" for rule in saving)


def test_a_scrapyard_may_be_another_input_under_the_same_name():
    entry = one([("anna", YARD_OF_60), ("Anna", NEXUS)])
    assert (entry.status, entry.total, entry.state) == ("ok", -10, NEXUS + YARD_OF_60)


def test_a_missing_scrapyard_or_nexus():
    entry = one(NEXUS)
    assert (entry.total, entry.range, codes(entry)) == (50, (-10, 50), ["missing-scrapyard"])
    assert one(NEXUS, "scrapyard=none").status == "ok"
    assert (one(YARD_OF_66).total, codes(one(YARD_OF_66))) == (None, ["missing-board"])
    assert scorecam.read(NEXUS).status == scorecam.read(YARD_OF_66).status == "ok"


def test_a_tile_on_both_boards_is_a_duplicate():
    (problem,) = one(NEXUS + YARD_OF_66.replace("9-6-3", "9-2-10")).problems
    assert (problem.code, problem.cells) == ("duplicate-piece", ("A2", "X1"))


def test_an_orchid_line_passes_over_an_empty_orchid_and_counts_a_parked_tile():
    entry = one(ORCHID)
    assert (entry.status, entry.total, entry.state) == ("ok", 198, ORCHID)
    assert entry.items[0].label == "A1-A5: 4 x 12"
    assert (entry.items[-1].label, entry.items[-1].points) == (
        "C1: half silver 40, on C1-C5 and A2-C1",
        20,
    )
    assert one(ORCHID.replace("12-2-10 o", "12-2-10 12-11-3")).items[0].points == 5 * 12


def test_an_orchid_has_no_ray_unless_asked():
    assert one(ORCHID).notes == ("with --rule orchid-ray: 258",)
    assert one(ORCHID, "orchid-ray=on").total == 198 + 6 * 10


def test_an_orchid_may_have_any_outline():
    outline = "board: orchid\nA: 1-2-3 -\nB: 4-2-5 4-2-10 4-6-3\nC: - 9-2-3\n"
    entry = one(outline)
    assert entry.state.endswith(outline)
    assert [piece.cell for piece in entry.pieces] == ["A1", "B1", "B2", "B3", "C1"]
    assert codes(entry) == ["orchid-outline"]


def test_a_moon_among_an_orchids_suns():
    (problem,) = one(ORCHID.replace("12-7-10", "12-7-8")).problems
    assert (problem.code, problem.cells) == ("orchid-symbol", ("F2",))


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        (ORCHID.replace("board: orchid\n", ""), "an Orchid starts with `board: orchid`"),
        (ORCHID.replace("D: o", "D:"), "line 6: column D does not mesh"),
        ("board: orchid\nA: " + "? " * 500, "far more cells than the Orchid has"),
        ([("anna", ORCHID), ("anna", NEXUS)], "one input shows the Orchid, another the Nexus"),
        (NEXUS.replace("9-2-10", "5-2-10"), "cell A2: '5-2-10' is not a tile"),
    ],
    ids=range(5),
)
def test_refusals(sources, message):
    entry = one(sources)
    assert (entry.status, entry.total) == ("refused", None)
    assert message in entry.problems[0].message


def test_tiles_may_be_typed_without_dashes_or_in_another_order():
    assert one(NEXUS.replace("-", "").removeprefix("game: takeittothelimit")).state == NEXUS
    assert one(NEXUS.replace("12-11-3", "3/12/11")).state == NEXUS
