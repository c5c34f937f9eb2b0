"""From a table or board, and what a player holds, to the best moves."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias, cast

from scorecam import registry
from scorecam.core import textform
from scorecam.core.adviser import Hints
from scorecam.core.game import Game
from scorecam.core.options import Options
from scorecam.core.results import FORMAT, Entry, Hint, Problem, RefusalError, Status, UsageError
from scorecam.core.text import Text
from scorecam.core.words import either, joined, listed, say
from scorecam.pipeline import corrections, parsing, resolving
from scorecam.pipeline.entrants import Entrant, names_for
from scorecam.pipeline.inputs import Input, Source, as_input, is_source
from scorecam.pipeline.parsing import ParsedInput
from scorecam.pipeline.python_values import LIKE_A_PATH
from scorecam.pipeline.rounds import Request, chosen_rules, score_entrants

Held: TypeAlias = "Source | Iterable[str]"
"""Pieces in the text form, or a file or photo of them."""

_WHILE_PLAYING = "empty-cell"


class Holding(NamedTuple):
    """`kind` is "hand" or "tile". Text is the pieces themselves."""

    kind: str
    pieces: str | Input


def holding(hand: "Held | None", tile: str | int | None) -> Holding:
    if (hand is None) == (tile is None):
        raise UsageError(
            either(
                say("give either --hand, for a game of turns, or --tile, for Take it Easy"),
                say("give either a hand or a tile"),
            )
        )
    if hand is None:
        return Holding("tile", str(tile))
    if isinstance(hand, str) and not (os.path.isfile(hand) or LIKE_A_PATH.fullmatch(hand)):  # noqa: PTH113
        return Holding("hand", hand)
    if isinstance(hand, Iterable) and not is_source(hand):
        return Holding("hand", " ".join(map(str, hand)))
    return Holding("hand", _hand_in(cast("Source", hand)))


def _hand_in(source: Source) -> Input:
    given = as_input(source)
    return given if given.path else replace(given, label=say("your hand"))


def hint(
    found: Sequence[ParsedInput], held: Holding, request: Request, edition: str | None = None
) -> Hint:
    """A bad input gives a refused hint. Raises `UsageError`, also for what nobody can hold."""
    game = request.game or parsing.commonest_game(found)
    if len(found) > 1:
        raise UsageError(say("a hint is for one board, but this has {count}", count=len(found)))
    entrant = Entrant(names_for(found, ())[0], [replace(found[0], ruling=None)])
    result = score_entrants([entrant], replace(request, scoring=False))
    entry = _in_play(result.entries[0])
    answer = Hint(FORMAT, result.game, result.rules, entry.status, entry)
    if game is None or entry.status is Status.REFUSED:
        return answer
    hints = _hints(game, held.kind)
    options = replace(request.options, chosen=chosen_rules(request.rules, game))
    Game.check_options(game, options)  # those that every game has: the calls are not all made yet
    (entrant,) = resolving.settled([entrant], game, options)
    for fix in request.fixes:
        corrections.apply_fix(fix, [entrant], game, options)
    try:
        typed, doubts = _pieces(held.pieces, game, options, edition)
        hand, moves, notes, problems = hints.advise(entrant.state, typed, options)
    except RefusalError as error:
        refused = replace(entry, status=Status.REFUSED, problems=(error.problem,))
        return replace(answer, status=Status.REFUSED, entry=refused)
    entry = _in_play(replace(entry, problems=(*entry.problems, *doubts, *problems)))
    return Hint(FORMAT, game.name, result.rules, entry.status, entry, hand, moves, notes)


def _in_play(entry: Entry) -> Entry:
    """The entry without the problems that only matter once the game is over."""
    problems = tuple(problem for problem in entry.problems if problem.code != _WHILE_PLAYING)
    status = Status.CHECK if problems or entry.doubts else Status.OK
    status = Status.REFUSED if entry.status is Status.REFUSED else status
    return replace(entry, status=status, problems=problems, rank=None, notes=())


def _hints(game: Game[Any], kind: str) -> Hints:
    adviser = game.adviser()
    if adviser is None or (hints := adviser.hints) is None:
        raise UsageError(say("there are no hints for {game}", game=game.title))
    if hints.holds != kind:
        wanted = either(f"--{hints.holds} {hints.example}", hints.label)
        raise UsageError(say("a hint for {game} needs {wanted}", game=game.title, wanted=wanted))
    return hints


def _pieces(
    held: str | Input, game: Game[Any], options: Options, edition: str | None
) -> tuple[str, list[Problem]]:
    """The held pieces as text, and any doubts about them. Raises `RefusalError`."""
    if isinstance(held, str):
        return held, []
    try:
        if isinstance(content := held.content(), Text):
            blocks = textform.blocks(content.string)
            asked = [question for block in blocks for question in block.questions]
            return " ".join(line.text for block in blocks for line in block.lines), asked
        from scorecam.pipeline import recognising, single_page

        seen = recognising.loose(single_page.only_photo(content, say("a hand")), game, edition)
        (state,) = registry.recognisers()[game].resolve(game, [("", seen)], options)
        pieces = game.pieces(state)
        if any(piece.read == "?" for piece in pieces):
            raise RefusalError("unreadable-hand", say("a piece is unreadable; type the hand"))
    except RefusalError as error:
        raise RefusalError(error.problem.code, joined(": ", [held.label, error])) from None
    unsure = [piece.piece for piece in pieces if piece.piece != piece.read]
    doubts = (
        [say("the hand's photo leaves a doubt: {cards}", cards=listed(unsure))] if unsure else []
    )
    problems = [*seen.problems, *(Problem("doubtful-hand", doubt) for doubt in doubts)]
    return " ".join(piece.read for piece in pieces), problems
