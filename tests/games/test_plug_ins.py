"""A game from another package, installed with pip, and plug-ins that are broken."""

import importlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import scorecam
from scorecam import cli, registry
from scorecam.events.plan.regulations import KEYS
from scorecam.web.scoring import ScoreForm

EXAMPLE = Path(__file__).parents[2] / "examples/ship-captain-crew"
ROLL = "dice: 6 5 4 3 1\n"


@pytest.fixture
def python(with_example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/anna.txt").write_text("dice: 6 5 4 3 1")
    return lambda *words: subprocess.run(
        [sys.executable, "-m", *map(str, words)], capture_output=True, text=True, check=False
    )


def test_the_examples_own_tests_pass(python):
    ran = python("pytest", "-q", "-p", "no:cacheprovider", "--noconftest", EXAMPLE)
    assert "2 passed" in ran.stdout


def test_the_command_line_has_its_rules_and_settings(python, samples):
    flags = ["--rule", "high-aces", "--doubled", "--fix", "D4=2", "--json", "--report", "page.html"]
    ran = python("scorecam", "score", "in/anna.txt", *flags)
    assert json.loads(ran.stdout)["entries"][0]["total"] == 18
    assert "cargo in D5" in Path("page.html").read_text("utf-8")
    ran = python("scorecam", "score", samples / "nexus.jpg", "--game", "ship-captain-crew")
    assert "not read from photos" in ran.stderr


def test_batch_ranks_it_and_notices_a_new_version_of_it(python, example_folder):
    Path("in/scorecam.toml").write_text("doubled = true")
    assert "anna     8" in python("scorecam", "batch", "in", "--out", "out").stdout
    source = (example_folder / "ship_captain_crew.py").read_text("utf-8")
    Path("ship_captain_crew.py").write_text(source.replace("else int(die)", "else 10"), "utf-8")
    assert "anna    40" in python("scorecam", "batch", "in", "--out", "out").stdout


@pytest.fixture
def dice(example_folder, monkeypatch):
    """The example game's class, which a test may change, in this process."""
    monkeypatch.syspath_prepend(example_folder)
    game = importlib.import_module("ship_captain_crew").GAME
    with_it = registry.Installed([*registry.games(), game], [])
    monkeypatch.setattr(registry, "installed", lambda: with_it)
    return type(game)


@pytest.mark.parametrize(
    ("other", "status"),
    [
        ("dice: 6 5 4 2 2\n", "ok"),
        ("dice: 6 5 4 2 .\n", "check"),
        ("dice: 6 5 4 2 x\n", "check"),
        ("question: stray-piece: a sixth die\ndice: 6 5 4 2 2\n", "check"),
        ("ruling: absent\n", "ok"),
    ],
)
def test_a_contested_total_waits_for_the_other_players(dice, monkeypatch, other, status):
    monkeypatch.setattr(dice, "contested", lambda *_: True)
    assert scorecam.score({"Anna": ROLL, "Ben": other}).entries[0].status == status


def test_a_setting_is_checked(dice, monkeypatch):
    def check(text):
        raise scorecam.UsageError(f"{text} is no suit")

    with pytest.raises(scorecam.UsageError, match="another kind of value"):
        scorecam.score(ROLL, settings={"doubled": "false"})
    monkeypatch.setattr(dice, "settings", (scorecam.Setting("trump", "trump", "red", check),))
    with pytest.raises(scorecam.UsageError, match="purple is no suit"):
        scorecam.score(ROLL, settings={"trump": "purple"})


def test_a_game_that_fails_is_named_and_so_is_the_place(dice, monkeypatch):
    monkeypatch.setattr(dice, "score", lambda *_: {}["key"])
    with pytest.raises(scorecam.ScorecamError, match=r"Crew failed in test_plug_ins\.py, line"):
        scorecam.score(ROLL)


def test_a_state_without_a_line_is_refused_by_its_game(dice):
    (entry,) = scorecam.score("game: ship-captain-crew\n\n").entries
    assert (entry.status, "write five dice" in entry.problems[0].message) == ("refused", True)


def test_each_broken_plug_in_is_named_and_the_other_games_work(python, monkeypatch):
    broken = {
        "missing": ("import no_such_module", "no_such_module"),
        "exits": ("raise SystemExit(9)", "SystemExit"),
        "plain": ("GAME = 3", "not an instance of scorecam.Game"),
        "namesake": ("GAME = Base(); GAME.name = 'IOTA'", "another game has its name"),
        "flag": (
            "GAME = Base(); GAME.name = 'x'; GAME.settings = (Setting('json', ''),)",
            "its setting 'json' needs another name",
        ),
    }
    (about := Path("plug/broken-1.dist-info")).mkdir(parents=True)
    start = "from scorecam import Setting\nfrom ship_captain_crew import ShipCaptainCrew as Base\n"
    for name, (code, _) in broken.items():
        Path(f"plug/{name}.py").write_text(start + code)
    points = "".join(f"{name} = {name}:GAME\n" for name in broken)
    (about / "entry_points.txt").write_text(f"[scorecam.games]\n{points}")
    monkeypatch.setenv("PYTHONPATH", str(Path("plug").absolute()), prepend=os.pathsep)
    ran = python("scorecam", "score", "in/anna.txt")
    assert (ran.returncode, "cargo in D4" in ran.stdout) == (0, True)
    for line, name in zip(ran.stderr.splitlines(), sorted(broken), strict=True):
        assert line.startswith(f"scorecam: the game '{name}' cannot be loaded")
        assert broken[name][1] in line


def test_no_setting_can_take_the_name_of_a_flag_field_or_key():
    score = typer.main.get_command(cli.app).commands["score"]
    flags = {flag[2:] for one in score.params for flag in one.opts if flag.startswith("--")}
    names = {name.replace("_", "-") for name in (*flags, *ScoreForm.model_fields, *KEYS)}
    theirs = {name for name in names if name.removeprefix("save-") in registry.settings()}
    assert names - theirs <= registry._COMMON_OPTIONS
