"""The manual's evenings, with their settings pasted as they are."""

import re
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs/tournaments.md").read_text("utf-8")
EASY, IOTA = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


def test_take_it_easy(batch):
    run = batch({"scorecam.toml": EASY})
    for number in (1, 2, 3):
        if number == 3:
            (leaving,) = re.findall(r"`(withdrawn = .*?)`", MANUAL)
            run = batch({"scorecam.toml": EASY + leaving})
        seats = run.rows("seating.csv")
        assert (run.status, len(seats)) == (3, 7 if number == 3 else 8)
        ruled = {
            f"{number}/{s['player']}.txt": f"ruling: total {99 - n}" for n, s in enumerate(seats)
        }
        run = batch(ruled)
        tables = {row["player"]: row["table"] for row in run.rows() if row["round"] == str(number)}
        assert tables == {seat["player"]: seat["table"] for seat in seats}
    assert (run.status, run.standings()[0]) == (0, "1 Anna 15 final")


def test_iota(batch):
    seats = batch({"scorecam.toml": IOTA}).rows("seating.csv")
    first, second = ([s["player"] for s in seats if s["table"] == table] for table in "12")
    tables = ["Rt2 Bp2 Gc2", ". . Rc3\nRt2 Bp2 Gc2", "pass"]
    turns = {f"1/1/0{n}-{p}.txt": t for n, (p, t) in enumerate(zip(first, tables, strict=True), 1)}
    run = batch(
        {"1/1/00.txt": "Rt2", **turns, "1/2/pad.csv": ",".join(second) + "\n4,9,6\n8,7,2\n"}
    )
    assert (run.status, "the game is not over" in run.out) == (3, True)
    run = batch({"1/1/scorecam.toml": "over = true"})
    points = dict(row.split() for row in run.standings("player total"))
    assert (run.status, [points[p] for p in (*first, *second)]) == (0, list("321231"))
