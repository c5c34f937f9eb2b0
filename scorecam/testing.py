"""The contract that scorecam expects every game to keep, as a check for its author's tests."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from scorecam import Run, SquareGame, api, registry
from scorecam.core import textform
from scorecam.core.game import Game, Player
from scorecam.core.options import Options
from scorecam.core.results import Entry, Item, RefusalError, Status
from scorecam.core.squaregrid import Place
from scorecam.events import batch
from scorecam.events.workers import Pool

_NONSENSE = "this is no state of any game"


def check_game(game: Game[Any], round_: Sequence[str]) -> None:
    """Raises `AssertionError`, with the expectation that the installed game does not meet.

    `round_` is one finished round in the text form: a state for each player, or for each turn.
    """
    _expect(isinstance(game, Game), "an instance of it is checked, and not its class")
    _expect(not isinstance(round_, str), "a list of states is given for it, and not one string")
    _expect(not any(game.lacks()), f"it has {', '.join(game.lacks())}")
    _expect(registry.find(game.name) is game, "its entry point is installed")
    for text in (*round_, game.blank):
        _check_text_form(game, text)
    _check_mistakes(game)
    state = _parsed(game, round_[-1])
    _check_pieces(game, state)
    if isinstance(game, SquareGame):
        _check_turns(game)
    _check_corrections(game, state)
    result = api.score([f"{text}\n" for text in round_])
    _expect(result.game == game.name, "its states are recognised by `familiarity`")
    _check_entry(result.entries[-1])
    players = [Player("Anna", state), Player("Ben", None)]
    _expect(len(game.score(players, Options())) == 2, "a player without a state gets a sheet too")
    _check_batch(game, round_, result.entries[-1])


def _expect(holds: object, expectation: str) -> None:
    if not holds:
        raise AssertionError(f"scorecam expects of a game that {expectation}")


def _parsed(game: Game[Any], text: str) -> Any:
    return game.parse(textform.blocks(text)[0].lines)


def _check_text_form(game: Game[Any], text: str) -> None:
    state = _parsed(game, text)
    _expect(state, f"a state is not empty or false, as that of {text!r} is")
    _expect(_parsed(game, game.write(state)) == state, f"`parse` undoes `write`, for {text!r}")


def _check_mistakes(game: Game[Any]) -> None:
    try:
        _parsed(game, _NONSENSE)
    except RefusalError:
        return
    _expect(False, f"`parse` raises `line.mistake(...)` for {_NONSENSE!r}")


def _check_pieces(game: Game[Any], state: Any) -> None:
    pieces = game.pieces(state)
    cells = [piece.cell for piece in (*pieces, *game.vacancies(state, Options()))]
    _expect(pieces and len(set(cells)) == len(cells), "each piece has a cell of its own")
    _expect(game.certain(state).keys() == {p.cell for p in pieces}, "`certain` has every cell")
    for piece in (piece for piece in pieces if piece.form != "count"):
        face = game.faces.get(piece.read)
        _expect(dict(piece.attributes) == face, f"`faces` has the attributes of {piece.read!r}")


def _check_turns(game: SquareGame[Any]) -> None:
    pieces = list(game.box)
    run = Run([Place(0, 0), Place(1, 0)], [pieces[0], pieces[-1]])
    items, last = game.items([run], run), game.last_item(1)
    _expect(isinstance(game.fits(pieces[:1]), bool), "`fits` returns True or False")
    _expect(
        isinstance(items, list) and all(isinstance(item, Item) for item in items),
        "`items` returns a list of `Item`",
    )
    _expect(last is None or isinstance(last, Item), "`last_item` returns an `Item`, or None")
    _expect(not game.piece_named("A1"), "no piece is written like the cell A1")


def _check_corrections(game: Game[Any], state: Any) -> None:
    """The page offers each face for a cell, and a piece for each vacancy."""
    first, count = game.pieces(state)[0], len(game.pieces(state))
    for face in game.faces or [first.read]:
        now = game.pieces(game.corrected(state, game.cell(state, first.cell), face))[0]
        # A piece may keep a mark of its own behind the face, as a tile keeps its sun.
        _expect(now.read.startswith(face), f"`corrected` puts {face!r} into {first.cell}")
    for vacancy in game.vacancies(state, Options()):
        grown = game.corrected(state, game.cell(state, vacancy.cell), first.read)
        _expect(len(game.pieces(grown)) == count + 1, f"`corrected` fills {vacancy.cell}")


def _check_entry(entry: Entry) -> None:
    _expect(entry.status is Status.OK, f"the last state is ok, and has no {entry.problems}")
    _expect(entry.range == (entry.total, entry.total), "it makes its sheets with `Sheet.of(items)`")
    _expect(sum(item.points for item in entry.items) == entry.total, "items add up to the total")
    named = {cell for item in entry.items for cell in item.cells}
    _expect(named <= {piece.cell for piece in entry.pieces}, "items name only cells that exist")


def _check_batch(game: Game[Any], round_: Sequence[str], last: Entry) -> None:
    with tempfile.TemporaryDirectory() as root:
        (folder := Path(root, "in", "1")).mkdir(parents=True)
        for number, text in enumerate(round_):
            (folder / f"{number:02}-player{number}.txt").write_text(text, "utf-8")
        run = batch.run(folder.parent, Path(root, "out"), None, {"game": game.name}, Pool())
    scores = sorted(
        (score for score in run.outcome.scores if score.files), key=lambda s: s.files[0]
    )
    _expect(scores[-1].total == last.total, "`batch` gives the same total as `score`")
