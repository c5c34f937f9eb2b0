"""Plays the evenings of a range of seeds, and counts what was compared.

Usage: python -m tests.events.hall.evenings FIRST END [STEP]

Each tenth seed is an organiser's. A single seed that fails tells its whole evening.
"""

import gc
import os
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from unittest import mock

from tests.events.hall.dice import Dice
from tests.events.hall.organiser import Organiser
from tests.events.hall.page import Page
from tests.events.hall.promises import BrokenError

IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None
MOST_STEPS = 32


def steps(evening, dice):
    """Whether the standings are final after each. The evening's end is for settling things."""
    length = dice.randint(10, 18) if isinstance(evening, Page) else dice.randint(8, 14)
    for count in range(MOST_STEPS):
        matters = evening.hall.matters()
        if count >= length and not matters:
            return
        if matters and (count >= length or dice.chance(0.75)):
            waiting = [matter for matter in matters if matter.code == "missing"]
            matter = dice.choice(waiting if waiting and dice.chance(0.9) else matters)
            yield evening.step(*evening.remedy(matter))
        else:
            yield evening.step(*evening.surprise())


def play(seed):
    """A failure's notes tell the whole evening."""
    dice, story = Dice(seed), []
    with (
        tempfile.TemporaryDirectory(dir=IN_MEMORY) as root,
        mock.patch.object(os, "fsync", lambda _: None),
        mock.patch.dict(os.environ, SCORECAM_HOME=f"{root}/home", LANGUAGE="en"),
    ):
        try:
            evening = (Organiser if seed % 10 == 9 else Page)(
                dice, Path(root), lambda *words: story.append(" ".join(map(str, words)))
            )
            finals = list(steps(evening, dice))
        except Exception as error:
            error.add_note("\n".join([f"seed {seed}", *story]))
            raise
    way = type(evening).__name__.lower()
    counts = {"steps": len(finals), "finals": sum(finals), "reached a final": int(any(finals))}
    return Counter({"evenings": 1, way: 1, **counts})


def main(first, end, step=1):
    counts, failures = Counter(), 0
    gc.freeze()
    for seed in range(first, end, step):
        try:
            counts += play(seed)
        except Exception as error:
            failures += 1
            counts[getattr(error, "kind", "crash")] += 1
            print("seed", seed, repr(error)[:300], flush=True)
            if end - first == 1 or not isinstance(error, BrokenError):
                traceback.print_exc()
        if (seed + step) % 500 < step or seed + step >= end:
            print(f"to seed {seed}: {failures} failures,", dict(counts), flush=True)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
