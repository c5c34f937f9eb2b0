"""The guide's game of turns gets all that a square-grid game has from its few rules."""

import re
import sys
import types
from pathlib import Path

import pytest

import scorecam
from scorecam import registry
from scorecam.testing import check_game

GUIDE = Path(__file__).parents[2] / "docs" / "adding-a-game.md"


@pytest.fixture(autouse=True)
def game(monkeypatch):
    (code,) = (
        c
        for c in re.findall("```python\n(.*?)```", GUIDE.read_text("utf-8"), re.S)
        if "SquareGame" in c
    )
    module = types.ModuleType("rainbow")
    module.__file__ = str(GUIDE)
    monkeypatch.setitem(sys.modules, "rainbow", module)
    exec(code, names := vars(module))
    installed = registry.Installed([*registry.games(), names["GAME"]], [])
    monkeypatch.setattr(registry, "installed", lambda: installed)
    return names["GAME"]


def test_it_keeps_the_contract(game):
    check_game(game, ["ruby jade\n", "ruby jade\nopal .\n"])


def test_turns_go_round_and_may_be_seen_from_another_side():
    tables = ["ruby jade\n", "pass", "opal ruby\n. jade\n", "opal ruby\nruby jade\n"]
    result = scorecam.score(tables, players=["Anna", "Ben"])
    assert [(e.name, e.total, e.status) for e in result.entries] == [
        ("Anna", 4, "ok"), ("Ben", 0, "ok"), ("Anna", 4, "ok"), ("Ben", 8, "ok"),
    ]  # fmt: skip


def test_its_rule_finds_an_illegal_line_and_gives_hints():
    (entry,) = scorecam.score("ruby jade ruby\n").entries
    assert (entry.total, entry.problems[0].code) == (None, "illegal-line")
    assert scorecam.hint("ruby jade\n", hand="opal,onyx").moves[0].total == 16


def test_without_a_wild_no_piece_may_be_swapped():
    _, turn = scorecam.score(["ruby jade opal\n", "ruby jade onyx\n"]).entries
    assert [(p.code, p.cells) for p in turn.problems] == [("changed-piece", ("C1",))]


def test_a_mistyped_piece_is_not_skipped_as_a_title():
    (entry,) = scorecam.score("rubby\njade opal\n").entries
    assert "'rubby' is not a piece of Rainbow" in entry.problems[0].message
    assert scorecam.score("Tuesday's game\njade opal\n").entries[0].total == 4


@pytest.mark.parametrize(
    ("name", "value", "expectation"),
    [
        ("box", ["ruby"], "a `box` that maps"),
        ("settings", (), "SquareGame.settings"),
        ("fits", lambda *_: None, "`fits` returns"),
        ("items", lambda *_: 3, "`items` returns"),
        ("last_item", lambda *_: 5, "`last_item` returns"),
    ],
)
def test_a_newcomers_mistake_is_named(game, name, value, expectation):
    setattr(type(game), name, value)
    with pytest.raises(AssertionError, match=expectation):
        check_game(game, ["ruby jade\n"])


def test_a_rule_can_change_what_a_turn_scores(game):
    class Flat(type(game)):
        def items(self, lines, played):
            return [scorecam.Item("turn", "a turn", 1)]

    game.rules = (rule := scorecam.Rule("flat", "every turn scores 1"),)
    game.variant = lambda options: Flat() if options.on(rule) else game
    assert [scorecam.score("ruby jade\n", rules=r).entries[0].total for r in ((), "flat")] == [4, 1]
    assert scorecam.hint("ruby jade\n", hand="opal", rules="flat").moves[0].total == 1
