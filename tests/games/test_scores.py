"""Both games' totals, against other people's programs and against a scorer of the tests' own."""

import itertools
import json
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorecam

EASY = ((1, 5, 9), (2, 6, 7), (3, 4, 8))
LIMIT = ((1, 4, 9, 12), (2, 6, 7, 11), (3, 5, 8, 10))


def rows(shared, game):
    lines = (shared / "scores" / f"{game}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize(("game", "count"), [("take-it-easy", 46), ("take-it-to-the-limit", 40)])
def test_every_total_of_other_programs(shared, game, count):
    assert len(rows(shared, game)) == count
    for row in rows(shared, game):
        result = scorecam.score(row["state"], rules=row.get("rules", ()))
        assert (result.status, result.entries[0].total) == ("ok", row["total"]), row["state"]
        assert result.state == row["state"]


def test_played_rounds_hold_their_called_tiles(shared):
    played = [row for row in rows(shared, "take-it-easy") if "called" in row]
    for start in range(0, len(played), 3):
        table = played[start : start + 3]
        result = scorecam.score([row["state"] for row in table], called=table[0]["called"])
        assert result.status == "ok"
        assert [entry.total for entry in result.entries] == [row["total"] for row in table]


def cube(radius):
    """A hexagon's cells in the order they are typed. Each coordinate is constant along a stripe."""
    span = range(-radius, radius + 1)
    return [(x, y, y - x) for x in span for y in span if abs(y - x) <= radius]


def lines(tiles, radius):
    """Each line's direction, and its tiles by their cells, from end to end."""
    for direction, track in itertools.product(range(3), range(-radius, radius + 1)):
        placed = zip(cube(radius), tiles, strict=True)
        yield direction, {at: tile for at, tile in placed if at[direction] == track}


def scoring_lines(tiles, radius):
    for direction, line in lines(tiles, radius):
        if len(numbers := {tile[direction] for tile in line.values()}) == 1:
            yield numbers.pop(), line


def line_points(tiles, radius):
    return sum(number * len(line) for number, line in scoring_lines(tiles, radius))


def nexus_points(tiles, whole_rows, each):
    total = line_points(tiles, 3)
    crossings = Counter(at for _, line in scoring_lines(tiles, 3) for at in line)
    for at, tile in zip(cube(3), tiles, strict=True):
        if set(tile) <= {1, 4, 2, 6, 3, 5}:
            value = 80 if tile in ((1, 2, 3), (4, 6, 5)) else 40
            total += {2: value // 2, 3: value}.get(crossings[at], 0)
    longest = {"0": 0, "1": 0}
    for _, line in lines(tiles, 3):
        symbols = "".join(str(sum(map(tuple.index, LIMIT, tile)) % 2) for tile in line.values())
        for ray in re.findall("0+|1+", symbols):
            if ray == symbols or not whole_rows:
                longest[ray[0]] = max(longest[ray[0]], len(ray))
    return total + 10 * (sum if each else max)(longest.values())


def spelled(tile):
    return "-".join(map(str, tile))


def typed(game, cells, radius):
    columns = itertools.groupby(zip(cube(radius), cells, strict=True), lambda pair: pair[0][0])
    body = (" ".join(cell for _, cell in column) for _, column in columns)
    return f"game: {game}\n" + "".join(map("{}: {}\n".format, "ABCDEFG", body))


@st.composite
def boards(draw, numbers, radius):
    """Every line matched, then some tiles replaced, since random boards hardly ever score."""
    size = 2 * radius + 1
    tracks = [draw(st.lists(st.sampled_from(n), min_size=size, max_size=size)) for n in numbers]
    tiles = [tuple(tracks[d][at[d]] for d in range(3)) for at in cube(radius)]
    any_tile = st.tuples(*map(st.sampled_from, numbers))
    changes = draw(st.dictionaries(st.integers(0, len(tiles) - 1), any_tile, max_size=8))
    return [changes.get(n, tile) for n, tile in enumerate(tiles)]


@given(boards(EASY, 2))
def test_take_it_easy_agrees_with_a_plain_scorer(tiles):
    (entry,) = scorecam.score(typed("take-it-easy", map(spelled, tiles), 2)).entries
    assert entry.total == line_points(tiles, 2) == sum(item.points for item in entry.items)
    assert (entry.status == "ok") == (len(set(tiles)) == 19)


@given(boards(LIMIT, 3), st.sampled_from(["run", "row"]), st.sampled_from(["one", "each"]))
def test_the_nexus_agrees_with_a_plain_scorer(tiles, ray, rays):
    state = typed("take-it-to-the-limit", map(spelled, tiles), 3)
    (entry,) = scorecam.score(state, rules=["scrapyard=none", f"ray={ray}", f"rays={rays}"]).entries
    total = nexus_points(tiles, ray == "row", rays == "each")
    assert entry.total == total == sum(item.points for item in entry.items)
    other_ray = nexus_points(tiles, ray != "row", rays == "each")
    other_rays = nexus_points(tiles, ray == "row", rays != "each")
    noted = [int(note.split()[-1]) for note in entry.notes]
    assert noted == [other for other in (other_ray, other_rays) if other != total]


@given(st.permutations(list(itertools.product(*EASY))), st.sets(st.integers(0, 18), max_size=4))
def test_the_range_holds_the_true_total_whatever_is_unreadable(tiles, hidden):
    cells = ["?" if n in hidden else spelled(tile) for n, tile in enumerate(tiles[:19])]
    (entry,) = scorecam.score(typed("take-it-easy", cells, 2)).entries
    assert entry.range[0] <= line_points(tiles[:19], 2) <= entry.range[1]
    assert len(entry.doubts) == len(hidden)
    assert entry.status == ("check" if hidden else "ok")
