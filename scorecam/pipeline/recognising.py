"""Tells which game a photo shows, and has its pieces detected."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from scorecam.core.game import Game
from scorecam.core.results import Problem, RefusalError
from scorecam.core.words import either, joined, say
from scorecam.pipeline import editions
from scorecam.registry import recognisers
from scorecam.vision import routing
from scorecam.vision.geometry import Pixels
from scorecam.vision.heatmaps import Area
from scorecam.vision.observations import RETAKE, Detection
from scorecam.vision.photo import Photo
from scorecam.vision.recogniser import Recogniser
from scorecam.vision.routing import LIKELY, Route

_WORTH_A_SEARCH, _PERHAPS, _SURE = 0.02, 0.3, 0.7
"""The router's probability of a game. Below the first, its pieces are not searched for. Unless they
are clearly legible, the photo is refused below the second, and is `check` below the third."""
_CERTAIN = 0.95
"""From this probability of a game with a router of its own, no other is looked for closely."""
_LEGIBLE, _MOST = math.log(0.9), 0.7
"""A legible piece's least log probability. Pieces are clearly legible if this share of the cells,
and at least the recogniser's `fewest_legible`, hold different legible ones."""

LOOKS_LIKE_A_PAD = Problem(
    "no-board",
    joined(
        "; ",
        [
            say("this looks like a score pad, and no board"),
            either(say("read it with `scorecam pad`"), say("it can be read as one")),
        ],
    ),
)
_NONE_OF_OURS = say(
    "the photo shows no board or cards of a game that scorecam knows; {retake}", retake=RETAKE
)
_UNFAMILIAR = Problem(
    "unfamiliar-game", say("these pieces may be another game's; check the reading")
)


def detect(
    source: Photo | bytes | Pixels, named: Game[Any] | None, edition: str | None
) -> Sequence[Detection[Any]]:
    """Raises `RefusalError` for a photo of none of the games, and for an unusable one."""
    if named and named not in recognisers():
        raise RefusalError(
            "no-board", say("{game} is not read from photos; type the state", game=named.title)
        )
    photo = source if isinstance(source, Photo) else Photo(source)
    try:
        return pieces(photo, named, edition)
    except RefusalError as error:
        from scorecam.vision.pad import scanning  # slow to import

        if error.problem.code == LOOKS_LIKE_A_PAD.code and scanning.writing_on_a_pad(photo):
            raise RefusalError(LOOKS_LIKE_A_PAD.code, LOOKS_LIKE_A_PAD.message) from None
        raise


def loose(photo: Photo, game: Game[Any], edition: str | None) -> Detection[Any]:
    """Finds pieces that lie in no layout, such as a hand. Raises `RefusalError` for none."""
    recogniser = recognisers()[game]
    taught, adapter = editions.adapter(edition) if edition else (None, None)
    route, adapter = (
        routing.route(photo, recogniser.router_output),
        adapter if taught is game else None,
    )
    is_worth_it = adapter or route.probability >= _WORTH_A_SEARCH
    if not (
        found := is_worth_it
        and recogniser.loose
        and recogniser.loose(game, photo, route.area, adapter)
    ):
        message = say("no pieces can be seen; lay them side by side, or type them")
        raise RefusalError("no-board", message)
    is_familiar = adapter or route.probability >= _SURE
    return found if is_familiar else replace(found, problems=(*found.problems, _UNFAMILIAR))


def pieces(photo: Photo, named: Game[Any] | None, edition: str | None) -> Sequence[Detection[Any]]:
    """As `detect`, but a refused photo is not looked at as a pad."""
    taught, adapter = editions.adapter(edition) if edition else (None, None)
    recogniser, route = _chosen(photo, named, taught)
    is_taught = taught is not None and recognisers()[taught] is recogniser
    if taught and is_taught and adapter:
        found = _of_a_sibling(photo, route.area, taught)
        found = found or recogniser.detect(_games_of(recogniser), photo, route.area, adapter)
    else:
        found = recogniser.detect(_games_of(recogniser), photo, route.area, None)
    if not found:
        raise RefusalError("no-board", _NONE_OF_OURS)
    # A taught edition is unlike the ones that the router knows, or it would not have been taught.
    if route.probability >= _SURE or is_taught or any(map(_is_clearly_legible, found)):
        return found
    if route.probability < _PERHAPS and not named:
        raise RefusalError("no-board", _NONE_OF_OURS)
    return [replace(one, problems=(*one.problems, _UNFAMILIAR)) for one in found]


def _chosen(
    photo: Photo, named: Game[Any] | None, taught: Game[Any] | None
) -> tuple[Recogniser, Route]:
    """Takes the named game if it is likely, then any likely game, then the named or taught one."""
    own_route = cache(partial(routing.route, photo))
    own_routers = {r.router_output for r in recognisers().values()} - {*routing.outputs()}
    routes = routing.routes(
        photo, lambda: any(own_route(r).probability >= _CERTAIN for r in own_routers)
    )
    options = {}
    is_known = max(route.probability for route in routes.values()) >= _SURE
    for candidate, own in recognisers().items():
        if own.router_output in routes:
            options[candidate] = own, routes[own.router_output]
        elif not is_known or candidate in (named, taught):  # its own router takes further time
            options[candidate] = own, own_route(own.router_output)
    likeliest = max(options, key=lambda game: options[game][1].rank)
    for game in (named, likeliest):
        if game and options[game][1].probability >= LIKELY:
            return options[game]
    if expected := named or taught:
        return options[expected]
    if options[likeliest][1].probability >= _WORTH_A_SEARCH:
        return options[likeliest]
    raise RefusalError("no-board", _NONE_OF_OURS)


def _games_of(recogniser: Recogniser) -> list[Game[Any]]:
    return [game for game, own in recognisers().items() if own is recogniser]


def _of_a_sibling(photo: Photo, area: Area, game: Game[Any]) -> Sequence[Detection[Any]]:
    """Reads without the taught edition, if the photo clearly shows another game of its family."""
    recogniser = recognisers()[game]
    if len(_games_of(recogniser)) == 1:
        return ()
    try:
        found = recogniser.detect(_games_of(recogniser), photo, area, None)
    except RefusalError:
        return ()
    return found if all(one.game is not game and _is_clearly_legible(one) for one in found) else ()


def _is_clearly_legible(detection: Detection[Any]) -> bool:
    cells = [seen for seen in detection.observations if not seen.empty]
    pieces = {int(seen.evidence.argmax()) for seen in cells if seen.evidence.max() > _LEGIBLE}
    return len(pieces) >= max(_MOST * len(cells), recognisers()[detection.game].fewest_legible)
