"""The exam's figures, as Markdown tables, and its failures by cause."""

import shutil
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import StrEnum
from pathlib import Path

from scipy.stats import binomtest

from benchmarks.exam.baseline import Baseline
from benchmarks.exam.contents import matches
from benchmarks.exam.marking import Mark, Verdict

_MEASURES = {
    "right": {Verdict.RIGHT_AND_OK, Verdict.RIGHT_BUT_ASKED},
    "right and `ok`": {Verdict.RIGHT_AND_OK},
    "wrong, yet `ok`": {Verdict.WRONG_YET_OK},
}
_FAILURES = {
    Verdict.WRONG_YET_OK: "wrong yet ok",
    Verdict.WRONG_AND_ASKED: "wrong and asked",
    Verdict.REFUSED: "refused",
    Verdict.RIGHT_BUT_ASKED: "needless question",
}
_QUESTION_IS_DUE = ("unreadable", "no-full-board")
"""Where a person could not be sure of the board either, so that only a wrong `ok` is a failure."""


class Split(StrEnum):
    SETUP = "setup"
    ACCIDENT = "accident"
    HARSHNESS = "harshness"
    SEED = "seed"


def rows(
    marks: Sequence[Mark], totals: Mapping[str, Sequence[str]], by: Split
) -> dict[str, list[Mark]]:
    """A row for each setup of each part, or finer, and then the pooled rows."""
    found, parts = defaultdict(list), defaultdict(list)
    for mark in sorted(marks, key=lambda mark: mark.entry):
        part, setup, accident = mark.entry.split("/")
        finer = {Split.ACCIDENT: accident, Split.HARSHNESS: mark.harshness, Split.SEED: mark.seed}
        found[f"{part}/{setup} {finer.get(by) or ''}".strip()].append(mark)
        if part != "real":
            parts[f"all {part}"].append(mark)
    pooled = {name: [m for m in marks if matches(m.entry, some)] for name, some in totals.items()}
    return dict(sorted(found.items())) | parts | {name: own for name, own in pooled.items() if own}


def figures(groups: Mapping[str, Sequence[Mark]]) -> Iterator[str]:
    yield from _heading("photos", *_MEASURES)
    for name, marks in groups.items():
        counts = (sum(mark.verdict in good for mark in marks) for good in _MEASURES.values())
        yield _line(name, len(marks), *(share(count, len(marks)) for count in counts))


def share(count: int, total: int) -> str:
    """With Wilson's 95% interval."""
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count}: {count / total:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def comparison(groups: Mapping[str, Sequence[Mark]], baseline: Baseline) -> Iterator[str]:
    """Over the photos that both runs have read."""
    yield from _heading("photos", *_MEASURES)
    for name, marks in groups.items():
        pairs = [
            (earlier.verdict, mark.verdict)
            for mark in marks
            if (earlier := baseline.get((mark.entry, mark.number)))
        ]
        if pairs:
            yield _line(name, len(pairs), *(change(pairs, good) for good in _MEASURES.values()))


def change(pairs: Sequence[tuple[Verdict, Verdict]], counted: Collection[Verdict]) -> str:
    """`p` is that of McNemar's exact test: how easily chance alone gives so uneven a change."""
    before = sum(old in counted for old, _ in pairs)
    more = sum(new in counted and old not in counted for old, new in pairs)
    fewer = sum(old in counted and new not in counted for old, new in pairs)
    if not more + fewer:
        return f"{before}, the same"
    p = binomtest(more, more + fewer).pvalue
    return f"{before} to {before + more - fewer} (+{more} -{fewer}, p = {p:.2f})"


def changed_photos(marks: Sequence[Mark], baseline: Baseline) -> list[Mark]:
    return [
        mark
        for mark in marks
        if (earlier := baseline.get((mark.entry, mark.number))) and earlier.stamp != mark.stamp
    ]


def failures(marks: Sequence[Mark]) -> dict[tuple[str, str, str], list[Mark]]:
    """By kind of failure, entry and cause. The worst kind is first, and its commonest cause."""
    found = defaultdict(list)
    for mark in marks:
        excused = matches(mark.entry, _QUESTION_IS_DUE) and mark.verdict is not Verdict.WRONG_YET_OK
        if mark.verdict in _FAILURES and not excused:
            cause = mark.error or " and ".join(mark.questions)
            found[_FAILURES[mark.verdict], mark.entry, cause].append(mark)
    kinds = list(_FAILURES.values())
    return dict(sorted(found.items(), key=lambda item: (kinds.index(item[0][0]), -len(item[1]))))


def causes(marks: Sequence[Mark]) -> Iterator[str]:
    yield from _heading("entry", "cause", "photos")
    for key, own in failures(marks).items():
        yield _line(*key, len(own))


def save_failures(marks: Sequence[Mark], out: Path) -> None:
    """Each photo lies with its truth and its mark in OUT/KIND/ENTRY/CAUSE."""
    for key, own in failures(marks).items():
        folder = out.joinpath(*(word.replace("/", "-").replace(" ", "-") for word in key))
        folder.mkdir(parents=True, exist_ok=True)
        for mark in own:
            for file in mark.photo.parent.glob(f"{mark.photo.stem}.*"):
                shutil.copyfile(file, folder / file.name)
            (folder / f"{mark.photo.stem}.json").write_text(mark.model_dump_json(indent=1))


def _heading(*columns: str) -> Iterator[str]:
    yield _line("", *columns)
    yield "|---" * (len(columns) + 1) + "|"


def _line(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"
