"""The page that `score --report` writes."""

import hashlib
import re
from pathlib import Path

from typer.testing import CliRunner

from scorecam import cli

PHOTO = Path(__file__).parents[2] / "samples" / "take-it-easy.jpg"


def report(tmp_path, *arguments):
    page = tmp_path / "page.html"
    CliRunner().invoke(cli.app, ["score", *arguments, "--report", str(page)])
    return page.read_text("utf-8")


def test_the_page_proves_its_photo_and_stands_alone(tmp_path):
    page = report(tmp_path, f"<b onclick>anna={PHOTO}", "--fix", "B2=574")
    assert hashlib.sha256(PHOTO.read_bytes()).hexdigest() in page
    assert "corrected by hand: B2" in page
    assert "&lt;b onclick&gt;anna" in page
    assert "<b onclick" not in page
    references = re.findall(r'(?:href="|src="|url\(|@import)(#|data:|.)', page)
    assert set(references) == {"#", "data:"}


def test_each_point_is_traced_to_its_pieces_and_rule(tmp_path, easy):
    (tmp_path / "anna.txt").write_text(easy)
    page = report(tmp_path, str(tmp_path / "anna.txt"), "--claimed", "181")
    assert "an unbroken line: C1 923, C2 924, C3 968, C4 978, C5 973" in page
    assert "The claim of 181 is 5 too high" in page
