"""Two inputs under one name that clearly differ."""

import scorecam
from tests.vision.scenes import sample


def both(first, second, *more, **options):
    (entry,) = scorecam.score([("anna", one) for one in (first, second, *more)], **options).entries
    return entry


def total(*sources):
    return scorecam.score([("anna", one) for one in sources]).entries[0].total


def swapped(state, first, second):
    return state.replace(first, "*").replace(second, first).replace("*", second)


def test_a_swap_is_named_with_both_totals(easy):
    after = swapped(easy, "528", "964")
    entry = both(easy, after)
    (problem,) = entry.problems
    assert (entry.status, problem.code, problem.cells) == ("check", "moved-piece", ("B2", "D2"))
    assert problem.message == (
        "528 in B2 and 964 in D2 have been swapped; "
        f"the total was 176 before, and is {total(after)} after"
    )
    assert entry.range[0] <= total(after) <= entry.range[1]
    assert both(easy, after, fixes=["B2=528", "D2=964"]).status == "ok"


def test_a_tile_that_went_to_an_empty_cell(easy):
    before = easy.replace("178", ".")
    after = easy.replace("924", ".").replace("178", "924")
    assert "924 has moved from C2 to E3" in both(before, after).problems[-1].message


def test_a_scrapyard_counts_in_both_totals(samples):
    lines = (samples / "nexus.txt").read_text().splitlines(keepends=True)
    yard = "".join(line for line in lines if line[0] in "XYZ")
    nexus = "".join(line for line in lines if line[0] not in "XYZ#")
    after = swapped(nexus, *(f" {tile} " for tile in nexus.splitlines()[4].split()[1:5:3]))
    assert f"was {total(nexus, yard)} before, and is {total(after, yard)} after" in (
        both(nexus, yard, after).problems[0].message
    )


def test_a_swap_between_two_photos():
    scene = sample("take-it-easy")
    entry = both(scene.pixels, scene.swapped("A1", "C3").pixels)
    assert [(p.code, p.cells) for p in entry.problems] == [("moved-piece", ("A1", "C3"))]


def test_two_different_boards_are_called_that(easy, samples):
    entry = both(easy, samples / "take-it-easy.txt")
    assert (entry.total, entry.doubts, entry.problems[0].code) == (None, (), "other-board")
    assert "two different boards under one name" in entry.problems[0].message


def test_one_tile_that_differs_stays_a_doubt(easy):
    entry = both(easy, easy.replace("528", "523"))
    assert ([doubt.cell for doubt in entry.doubts], entry.problems) == (["B2"], ())


def test_counts_of_cards_do_not_move():
    entry = both("blue: 3\ngreen: 5\n", "blue: 5\ngreen: 3\n")
    assert "moved-piece" not in [problem.code for problem in entry.problems]
