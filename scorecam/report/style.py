"""What a result's game declares about its pieces' looks and its words."""

from typing import NamedTuple

from scorecam import registry
from scorecam.core.looks import Looks, Wording


class Style(NamedTuple):
    looks: Looks
    wording: Wording

    @classmethod
    def of(cls, name: str | None) -> "Style":
        """The defaults if no game has this name, as for a refused photo or a score pad."""
        game = registry.find(name) if name else None
        return cls(game.looks, game.wording) if game else cls(Looks(), Wording())
