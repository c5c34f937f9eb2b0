"""The route that tells the page what the games are made of."""

from typing import Any

from fastapi import APIRouter

from scorecam import games
from scorecam.games.game import Game
from scorecam.games.hex.game import HexGame
from scorecam.games.thirteen.hands import DECKS
from scorecam.report.breakdown import COLOURS, NUMBER_COLOURS

router = APIRouter(prefix="/api")


def _columns(letters: str, lengths: str) -> str:
    pairs = zip(letters, lengths, strict=True)
    return "".join(f"{letter}:{' .' * int(length)}\n" for letter, length in pairs)


_BLANKS: dict[Game[Any], str] = {
    games.TAKE_IT_EASY: _columns("ABCDE", "34543"),
    games.TAKE_IT_TO_THE_LIMIT: _columns("ABCDEFG", "4567654") + _columns("XYZ", "232"),
    games.IOTA: "?\n",
    games.THIRTEEN: "blue: 0\n",
}
"""The states from which a player starts who taps theirs in."""


@router.get("/games")
async def catalogue() -> dict[str, Any]:
    return {
        "games": list(map(_described, games.GAMES)),
        "decks": {name: deck.colours for name, deck in DECKS.items()},
        "colours": {**COLOURS, **{str(number): c for number, c in NUMBER_COLOURS.items()}},
    }


def _described(game: Game[Any]) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title,
        "rules": {rule.name: rule.values for rule in game.rules},
        "flags": game.flags,
        "in_turns": game.in_turns,
        "lowest_wins": game.lowest_wins,
        "numbers": game.tiles.numbers if isinstance(game, HexGame) else None,
        "blank": f"game: {game.name}\n{_BLANKS[game]}",
    }
