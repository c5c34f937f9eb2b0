"""The marks of an earlier run, photo by photo, to compare later runs with."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from benchmarks.exam.marking import Mark, Verdict

FIRST, SHIPPED = (Path(__file__).with_name(name) for name in ("baseline.json", "shipped.json"))
"""The marks at the time when the exam was frozen, and those of today's code and weights."""
_NOT_RUN = " "


class Earlier(NamedTuple):
    verdict: Verdict
    stamp: str


Baseline = dict[tuple[str, int], Earlier]
"""By entry and number."""


def load(file: Path = SHIPPED) -> Baseline:
    """The file has two strings for each entry, with one letter for each photo."""
    entries = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    return {
        (entry, number): Earlier(Verdict(verdict), own["stamps"][number])
        for entry, own in entries.items()
        for number, verdict in enumerate(own["verdicts"])
        if verdict != _NOT_RUN
    }


def record(marks: Iterable[Mark], file: Path = SHIPPED) -> None:
    """Photos that were not run keep their marks, so a new game's entries can be added alone."""
    known = load(file) | {(m.entry, m.number): Earlier(m.verdict, m.stamp) for m in marks}
    entries: dict[str, dict[str, str]] = {}
    for (entry, number), (verdict, stamp) in sorted(known.items()):
        own = entries.setdefault(entry, {"verdicts": "", "stamps": ""})
        own["verdicts"] = own["verdicts"].ljust(number, _NOT_RUN) + verdict
        own["stamps"] = own["stamps"].ljust(number, _NOT_RUN) + stamp
    file.write_text(json.dumps(entries, indent=1) + "\n", encoding="utf-8")
