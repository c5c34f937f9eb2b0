"""Names stay text, in Excel and in a browser."""

import os
import sys
from pathlib import Path

import pytest


def test_formulas_stay_text_and_umlauts_survive(batch):
    names = ["+Jürgen", "-1", "=A1", "@ß"]
    run = batch({f"{name}.txt": "game: iota\nruling: total -5" for name in names})
    assert sorted(run.standings("player total")) == [f"'{name} -5" for name in names]
    assert Path("out/results.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_markup_stays_text_in_the_report(batch, easy):
    roster = "file,round,player\nanna.txt,<i>,<script>alert(1)</script>"
    batch({"anna.txt": easy.replace("528", "528?"), "roster.csv": roster})
    page = Path("out/report.html").read_text("utf-8")
    assert "&lt;script&gt;alert(1)" in page
    assert "<script" not in page
    assert "<i>" not in page


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_file_names(batch):
    names = [os.fsdecode(b"j\xfcrgen"), "Dr. Who", 'a,"b"\nc', "李"]
    run = batch({f"{name}.txt": "game: take-it-easy\nruling: total 5" for name in names})
    assert run.standings("player") == ['a,"b" c', "Dr. Who", "j?rgen", "李"]
