"""Taught editions: listing them, "learn from this", and removing one."""

import contextlib

from scorecam.app.state import State, Values
from scorecam.core.results import UsageError
from scorecam.core.words import name_key, say
from scorecam.events.errors import ConflictError
from scorecam.pipeline import editions
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.teaching import confirmed
from scorecam.vision.teaching import storage
from scorecam.vision.teaching.storage import Edition


def listed(state: State) -> Values:
    found = []
    for name in storage.names():
        with contextlib.suppress(UsageError):  # `scorecam editions` reports a damaged one
            found.append(_described(storage.load(storage.path(name))))
    return {"editions": found, "default": state.night.edition}


def photo_of(state: State, file: str) -> bytes:
    """The contents of one of the game night's photos. Raises `NotFoundError` for any other file."""
    state.night.event().submission(file)
    return Input(b"", file, path=state.night.folder / file).data()


def teach(name: str, photo: bytes, typed: str, *, only_if_helpful: bool) -> Values:
    example = confirmed(
        Input(photo, say("the photo")), Input(typed.encode(errors="replace"), say("the state"))
    )
    return _described(editions.teach(name, [example], only_if_helpful=only_if_helpful))


def remove(state: State, name: str) -> Values:
    """Refuses an edition that the game night uses, since its folder could no longer be read."""
    files = state.night.event().settings.files.values()
    in_use = [state.night.edition, *(file.values.get("edition") for file in files)]
    if name_key(name) in map(name_key, filter(None, in_use)):
        raise ConflictError(
            "in-use", say("the game night is read with this edition; choose another there first")
        )
    storage.existing(name).unlink()
    return listed(state)


def _described(edition: Edition) -> Values:
    return {
        "name": edition.name,
        "game": edition.game,
        "photos": len(set(edition.photos)),
        "lacking": editions.lacking(edition),
        "helps": bool(edition.heads),
        **dict(zip(("tested", "before", "after"), map(int, edition.accuracy), strict=True)),
    }
