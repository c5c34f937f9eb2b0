"""What each input holds: one exhibit for each board in a photo, or each state in a file."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from scorecam import games
from scorecam.api.sources import Input
from scorecam.games import textform
from scorecam.games.game import Game
from scorecam.games.options import Options
from scorecam.games.textform import Block, Ruling
from scorecam.results import Problem, RefusalError, UsageError

if TYPE_CHECKING:
    from scorecam.vision.observations import Sighting

_NOT_A_STATE = (
    "this is neither a photo nor a state of any game; "
    "a typed state has lines such as `A: 928 164 963`, `Rt2 Bp2` or `blue: 5`"
)


@dataclass(frozen=True)
class Exhibit:
    """`number` counts from 1 among several in one input, and is None for an only one.

    A photo's `state` is None until the round is resolved. So is that of a ruling alone.
    In a tournament's folder, a typed exhibit `corrects` the photos before it. If it has a state,
    they are `superseded`. `problems` are those that only the whole folder shows.
    """

    input: Input
    number: int | None = None
    name: str | None = None
    game: Game[Any] | None = None
    state: Any = None
    sighting: "Sighting[Any] | None" = None
    ruling: Ruling | None = None
    refusal: Problem | None = None
    corrects: bool = False
    superseded: bool = False
    problems: tuple[Problem, ...] = ()
    claimed: int | None = None


def examine(given: Input, game: Game[Any] | None, edition: str | None = None) -> list[Exhibit]:
    try:
        content = given.photo or given.content()
        if isinstance(content, str):
            found = [_typed(given, block, game) for block in _states(content)]
        else:
            # OpenCV takes longer to import than a typed state takes to score.
            from scorecam.api import layouts

            found = [
                Exhibit(given, game=s.game, sighting=s)
                for s in layouts.sight(content, game, edition)
            ]
    except RefusalError as error:
        return [Exhibit(given, refusal=error.problem)]
    return found if len(found) == 1 else [replace(e, number=n) for n, e in enumerate(found, 1)]


def examine_all(
    count: int, look: Callable[[int, Game[Any] | None], list[Exhibit]], game: Game[Any] | None
) -> list[Exhibit]:
    """`look` examines one input. The first few cards of a game of turns may pass for another's.

    Only there is a photo read again, since the turns around it would show if that were wrong.
    """
    found = [look(number, game) for number in range(count)]
    usual = commonest_game([exhibit for exhibits in found for exhibit in exhibits])
    for number, (first, *_) in enumerate(found):
        if not game and usual and usual.in_turns and first.sighting and first.game is not usual:
            found[number] = look(number, usual)
    return [exhibit for exhibits in found for exhibit in exhibits]


def _states(text: str) -> list[Block]:
    """A row of dashes may also underline a title, or lie in a file that holds no state at all."""
    blocks = textform.blocks(text)
    meant = [bool(block.headers) or _familiar(block) for block in blocks]
    if not any(meant):
        return [Block(lines=[line for block in blocks for line in block.lines])]
    underlined_title = not meant[0] and len(blocks[0].lines) == 1
    return blocks[1:] if underlined_title else blocks


def _familiar(block: Block) -> bool:
    return any(game.familiarity(block.lines) for game in games.GAMES)


def _typed(given: Input, block: Block, expected: Game[Any] | None) -> Exhibit:
    exhibit = Exhibit(given, name=block.name)
    try:
        exhibit = replace(exhibit, game=_game_of(block, expected), ruling=block.ruling)
        if exhibit.ruling and not _familiar(block):
            return exhibit
        if exhibit.game is None:
            raise RefusalError("bad-state", _NOT_A_STATE)
        return replace(exhibit, state=exhibit.game.parse(block.lines))
    except RefusalError as error:
        return replace(exhibit, refusal=error.problem)


def _game_of(block: Block, expected: Game[Any] | None) -> Game[Any] | None:
    if line := block.headers.get("game"):
        try:
            return games.named(line.text)
        except UsageError as error:
            raise line.mistake(str(error)) from None
    likeliest = max(games.GAMES, key=lambda game: game.familiarity(block.lines))
    return expected or (likeliest if likeliest.familiarity(block.lines) else None)


def commonest_game(exhibits: Sequence[Exhibit]) -> Game[Any] | None:
    votes = Counter(exhibit.game for exhibit in exhibits if exhibit.game)
    return votes.most_common(1)[0][0] if votes else None


def of_game(exhibit: Exhibit, game: Game[Any]) -> Exhibit:
    """Refused, if it belongs to another game than the round's."""
    if exhibit.game is None or exhibit.game is game or exhibit.refusal:
        return exhibit
    message = f"this is {exhibit.game.name}, but the round is one of {game.name}"
    refusal = Problem("other-game", message)
    return replace(exhibit, game=None, state=None, sighting=None, ruling=None, refusal=refusal)


def resolved(
    exhibits: Sequence[Exhibit], players: Sequence[str], game: Game[Any], options: Options
) -> list[Exhibit]:
    """With a state for each sighting, settled against everything else in the round."""
    if not any(exhibit.sighting for exhibit in exhibits):
        return list(exhibits)
    from scorecam.api.layouts import LAYOUTS

    layout = LAYOUTS[game]
    found = [
        replace(e, sighting=e.sighting and layout.in_play(e.sighting, options)) for e in exhibits
    ]
    shown = [n for n, exhibit in enumerate(found) if exhibit.sighting or exhibit.state]
    # A photo that a person has corrected says nothing about the other boards.
    groups = [[n] for n in shown if found[n].superseded]
    for group in (*groups, [n for n in shown if not found[n].superseded]):
        inputs = [(players[n], found[n].sighting or found[n].state) for n in group]
        for n, state in zip(group, layout.resolve(game, inputs, options), strict=True):
            found[n] = replace(found[n], state=state)
    return found
