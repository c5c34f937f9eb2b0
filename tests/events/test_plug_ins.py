"""`batch` keeps scores in its cache, and must not reuse those of a plug-in's earlier version."""

import os
import subprocess
import sys

import pytest

GAME = """
from dataclasses import replace
from scorecam.core.results import Item
from scorecam.games.take_it_easy import TAKE_IT_EASY

class Bonus(type(TAKE_IT_EASY)):
    name, title, aliases = "bonus", "Bonus", ()

    def score(self, *arguments, **options):
        sheets = super().score(*arguments, **options)
        more = Item("bonus", "Bonus", {bonus})
        return [replace(s, total=s.total + more.points, items=(*s.items, more)) for s in sheets]

GAME = Bonus()
"""


@pytest.mark.parametrize("file", ["bonus.py", "bonus/__init__.py"])
def test_an_updated_plug_in_scores_again(tmp_path, pytestconfig, easy, file):
    def total(bonus):
        put(f"site/{file}", GAME.format(bonus=bonus))
        path = os.pathsep.join(map(str, (pytestconfig.rootpath, tmp_path / "site")))
        command = [sys.executable, "-B", "-m", "scorecam", "batch", "in", "--out", "out"]
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, check=True)
        return (tmp_path / "out/standings.csv").read_text("utf-8-sig")

    def put(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    put("site/bonus-1.dist-info/METADATA", "Name: bonus\nVersion: 1\n")
    put("site/bonus-1.dist-info/entry_points.txt", "[scorecam.games]\nbonus = bonus:GAME\n")
    put("in/scorecam.toml", 'game = "bonus"\n')
    put("in/1/anna.txt", easy.replace("take-it-easy", "bonus"))
    assert "anna,177,final" in total(1)
    assert "anna,178,final" in total(2)
