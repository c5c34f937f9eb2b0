"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from scorecam.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "models/README.md", *sorted(ROOT.glob("docs/*.md"))]
PYTHON = (ROOT / "docs/python.md").read_text(encoding="utf-8")
MANUAL = "".join(page.read_text(encoding="utf-8") for page in PAGES)


@pytest.fixture
def checkout(samples, tmp_path, monkeypatch):
    shutil.copytree(samples, tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("command", "status"), re.findall(r"^scorecam (.*?) +# exit (\d)", MANUAL, re.M)
)
def test_a_command_ends_as_the_manual_says(checkout, command, status):
    words = (sorted(map(str, Path().glob(w))) if "*" in w else [w] for w in shlex.split(command))
    arguments = [argument for word in words for argument in word]
    assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == int(status)


def test_the_python_examples_hold(checkout):
    examples = re.findall(r"```python\n(.*?)```", PYTHON, re.DOTALL)
    exec("".join(examples), names := {})
    assert names["entry"].name == "anna"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(
            r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            assert not anchor or anchor in anchors(target), (page, anchor)
