import csv
from dataclasses import dataclass
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[2] / "samples"


@dataclass
class Run:
    status: int
    out: str
    err: str
    folder: Path

    def rows(self, name="results.csv"):
        with (self.folder / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def results(self, columns="round player status total"):
        return [" ".join(row[c] or "-" for c in columns.split()) for row in self.rows()]

    def standings(self, columns="rank player total status"):
        rows = self.rows("standings.csv")
        return [" ".join(row[c] or "-" for c in columns.split()) for row in rows]

    def row(self, file):
        (row,) = (row for row in self.rows() if row["file"] == file)
        return row


@pytest.fixture
def batch(command):
    """Adds files to the folder `in`, as text, bytes or a sample's path, and runs the batch."""
    Path("in").mkdir()

    def run(files=None, flags="", out="out"):
        for name, content in (files or {}).items():
            if isinstance(content, Path):
                content = (SAMPLES / content).read_bytes()
            Path("in", name).parent.mkdir(parents=True, exist_ok=True)
            Path("in", name).write_bytes(content.encode() if isinstance(content, str) else content)
        arguments = ["batch", "in", "--out", out, "--jobs", "1", *flags.split()]
        return Run(*command(*arguments), Path(out))

    return run


@pytest.fixture(scope="session")
def boards(easy):
    """Boards by their totals. All hold the same tiles."""

    def swapped(first, second):
        return easy.replace(first, "x").replace(second, first).replace("x", second)

    return {176: easy, 146: swapped("528", "568"), 151: swapped("124", "123")}
