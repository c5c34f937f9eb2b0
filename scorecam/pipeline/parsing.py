"""What each input holds: a `ParsedInput` for each board in a photo, or state in a file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from scorecam import registry
from scorecam.core import textform
from scorecam.core.game import Game
from scorecam.core.results import Problem, RefusalError, UsageError
from scorecam.core.tags import Tag
from scorecam.core.text import Text
from scorecam.core.textform import Block, Line, Ruling
from scorecam.core.words import reason, say
from scorecam.pipeline import limits
from scorecam.pipeline.inputs import Input

if TYPE_CHECKING:
    from scorecam.vision.observations import Detection

_NOT_A_STATE = say(
    "this is neither a photo nor a state of any game; "
    "a typed state has lines such as `A: 928 164 963`, `Rt2 Bp2` or `blue: 5`"
)


@dataclass(frozen=True)
class ParsedInput:
    """One board of a photo, or one state of a typed file.

    `number` counts from 1 among the boards of one input, and `page` among the pages of one file.
    Each is None if there is only one. `notes` are remarks on the file. `tags` are the name tags
    beside the board, and `questions` are the `question:` lines of a typed state.

    A photo's `state` is None until the round is resolved, and a ruling alone never has one. A photo
    that a person has corrected is `superseded`: it only serves as a picture. The word `pass` is a
    state of any game of turns, so its `game` is only a guess.
    """

    input: Input
    number: int | None = None
    name: str | None = None
    game: Game[Any] | None = None
    state: Any = None
    detection: "Detection[Any] | None" = None
    ruling: Ruling | None = None
    refusal: Problem | None = None
    superseded: bool = False
    only_named: bool = False
    page: int | None = None
    notes: tuple[str, ...] = ()
    tags: tuple[Tag, ...] = ()
    questions: tuple[Problem, ...] = ()
    is_pass: bool = False


def parse_input(
    given: Input, game: Game[Any] | None, edition: str | None = None
) -> list[ParsedInput]:
    try:
        content = given.opened or given.content()
        if isinstance(content, Text):
            typed = (_typed(given, block, game) for block in _states(content.string))
            found = [replace(parsed, notes=content.notes) for parsed in typed]
        else:
            # OpenCV takes longer to import than a typed state takes to score.
            from scorecam.pipeline import paging

            found = [
                ParsedInput(given, page=page, refusal=seen, tags=tags)
                if isinstance(seen, Problem)
                else ParsedInput(given, page=page, game=seen.game, detection=seen, tags=tags)
                for page, seen, tags in paging.detect(content, game, edition)
            ]
    except RefusalError as error:
        return [ParsedInput(given, refusal=error.problem)]
    return found if len(found) == 1 else [replace(e, number=n) for n, e in enumerate(found, 1)]


def _states(text: str) -> list[Block]:
    """Splits a file at `---`, unless the dashes underline a title or the file holds no state."""
    blocks = textform.blocks(text)
    limits.check_file(len(blocks))
    meant = [bool(block.headers or block.questions) or _familiar(block) for block in blocks]
    if not any(meant):
        return [Block(lines=[line for block in blocks for line in block.lines])]
    underlined_title = not meant[0] and len(blocks[0].lines) == 1
    return blocks[1:] if underlined_title else blocks


def _familiar(block: Block) -> bool:
    return any(game.familiarity(block.lines) for game in registry.games())


def _typed(given: Input, block: Block, expected: Game[Any] | None) -> ParsedInput:
    parsed = ParsedInput(given, name=block.name, questions=tuple(block.questions))
    try:
        parsed = replace(parsed, game=_game_of(block, expected), ruling=block.ruling)
        if parsed.ruling and not _familiar(block):
            return parsed
        if block.name and not block.lines:
            parsed = replace(parsed, only_named=True)
            raise RefusalError("bad-state", say("no pieces are typed for {name}", name=block.name))
        if parsed.game is None:
            raise RefusalError("bad-state", _NOT_A_STATE)
        lines = block.lines or [Line(1, "")]  # a game can then always name a line
        state = parsed.game.questioned(parsed.game.parse(lines), is_open=bool(block.questions))
        return replace(parsed, state=state, is_pass=textform.is_pass(lines))
    except RefusalError as error:
        return replace(parsed, refusal=error.problem)


def _game_of(block: Block, expected: Game[Any] | None) -> Game[Any] | None:
    if line := block.headers.get("game"):
        try:
            return registry.named(line.text)
        except UsageError as error:
            raise line.mistake(reason(error)) from None
    likeliest = max(registry.games(), key=lambda game: game.familiarity(block.lines))
    return expected or (likeliest if likeliest.familiarity(block.lines) else None)


def commonest_game(parsed_inputs: Sequence[ParsedInput]) -> Game[Any] | None:
    known = [parsed for parsed in parsed_inputs if parsed.game]
    votes = Counter(parsed.game for parsed in [p for p in known if not p.is_pass] or known)
    return votes.most_common(1)[0][0] if votes else None


def of_game(parsed: ParsedInput, game: Game[Any]) -> ParsedInput:
    """The input as it is, or refused if it belongs to another game than the round's."""
    if parsed.game is None or parsed.game is game or parsed.refusal:
        return parsed
    if parsed.is_pass and game.round_kind is parsed.game.round_kind:
        return replace(parsed, game=game)
    this = say("page {page}", page=parsed.page) if parsed.page else say("this")
    message = say(
        "{this} is {game}, but the round is one of {other}",
        this=this,
        game=parsed.game.title,
        other=game.title,
    )
    refusal = Problem("other-game", message)
    return replace(parsed, game=None, state=None, detection=None, ruling=None, refusal=refusal)
