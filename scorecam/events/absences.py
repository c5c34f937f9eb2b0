"""Who is expected in a round, and has neither handed in nor been excused."""

from collections.abc import Iterable

from scorecam.events import names
from scorecam.events.model import Event, Name


def missing(event: Event, round_: Name, game: str | None, also: Iterable[Name] = ()) -> list[Name]:
    """A round may list its own players. Else it takes the announced ones, and all of its game.

    `also` are present though no seat names them, as when turns go round in a given order.
    """
    home = event.settings.folder_of(round_.text)
    here = [s for s in event.seated if s.seat.round == round_]
    in_any_game = {*also, *(s.seat.player for s in here)}
    in_this_game = {*also, *(s.seat.player for s in here if s.game in (game, None))}
    if home and "players" in event.settings.below(home)[0].values:
        absent = [p for p in map(Name, event.settings.of(home).players) if p not in in_any_game]
    else:
        regulars = (s.seat.player for s in event.seated if s.game == game and s.ruling != "absent")
        absent = [player for player in event.announced if player not in in_any_game]
        absent += [player for player in regulars if player and player not in in_this_game]
    absent += [player for player in at_tables(event, round_) if player not in in_any_game]
    excused = set(map(Name, event.settings.regulations.excused(round_.text)))
    return sorted(
        dict.fromkeys(p for p in absent if p not in excused),
        key=lambda player: names.natural(player.key),
    )


def at_tables(event: Event, round_: Name) -> list[Name]:
    """Those whom the settings of its tables list."""
    return [Name(p) for players in event.settings.seating(round_.text).values() for p in players]
