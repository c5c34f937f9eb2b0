"""Runs the exam. Usage: python -m benchmarks.exam [--help]"""

import math
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from benchmarks.exam import baseline, contents, marking, report, running
from benchmarks.exam.contents import RealPhoto, Render
from benchmarks.exam.marking import Mark
from benchmarks.exam.photos import ROOT
from benchmarks.exam.report import Split


def main(
    only: Annotated[
        list[str] | None, Option(help="Words of an entry's name: clean, 'iota*', thirteen/stack.")
    ] = None,
    tune: Annotated[str, Option(help="Any word. It seeds other photos, to tune on.")] = "",
    share: Annotated[float, Option(help="Run this share of each rendered entry.")] = 1,
    minutes: Annotated[float, Option(help="Stop and report after this time.")] = math.inf,
    by: Annotated[Split, Option(help="What gets a row of its own.")] = Split.SETUP,
    causes: Annotated[bool, Option("--causes", help="List the failures by cause.")] = False,
    save: Annotated[Path | None, Option(help="Copy the failures here, by cause.")] = None,
    record: Annotated[bool, Option("--record", help="Keep the marks in shipped.json.")] = False,
    first: Annotated[
        bool, Option("--first", help="Compare with baseline.json, and not with shipped.json.")
    ] = False,
    cache: Annotated[Path, Option(help="Keeps photos and marks.")] = ROOT / "build/exam",
    shared: Annotated[
        Path, Option(envvar="SCORECAM_SHARED", help="Has the real photos, in photos/.")
    ] = ROOT.parent / "shared",
    jobs: Annotated[int, Option(help="Processes. The default is one for each core.")] = -1,
) -> None:
    """Runs the exam of board photos. A run that was interrupted goes on where it stopped."""
    if record and (tune or share > 1):
        raise typer.BadParameter("only the exam's own photos can be recorded")
    exam = contents.load()
    wanted: list[Render | RealPhoto] = [*exam.renders(tune, share)]
    if not (shared / "photos").is_dir():
        print(f"The real photos are left out, since they are not in {shared}.")
    elif not tune:
        wanted[:0] = exam.real_photos(shared.resolve() / "photos")
    wanted = [one for one in wanted if contents.matches(one.entry, only or ["*"])]
    if not wanted:
        raise typer.BadParameter(f"no photo is chosen; {contents.FILE} names the entries")
    marks = running.run(exam, wanted, cache.resolve(), jobs, 60 * minutes)
    print(f"{len(marks)} of {len(wanted)} photos, read with {marking.weights_folder()}.")
    groups = report.rows(marks, exam.totals, by)
    print("In brackets are 95% intervals.\n", *report.figures(groups), sep="\n")
    if not tune:
        _compare(marks, groups, baseline.FIRST if first else baseline.SHIPPED)
    if causes:
        print("\nThe failures:\n", *report.causes(marks), sep="\n")
    if save:
        report.save_failures(marks, save)
    if record:
        baseline.record(marks)


def _compare(marks: list[Mark], groups: dict[str, list[Mark]], file: Path) -> None:
    if not (earlier := baseline.load(file)):
        return
    print(f"\nFrom {file.name} to this run:\n", *report.comparison(groups, earlier), sep="\n")
    if changed := report.changed_photos(marks, earlier):
        entries = ", ".join(sorted({mark.entry for mark in changed}))
        print(f"\nAt least {len(changed)} photos are not those of {file.name}, in {entries}.")


if __name__ == "__main__":
    typer.run(main)
