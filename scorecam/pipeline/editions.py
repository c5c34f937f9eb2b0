"""Adds confirmed photos to an edition, and refits its classifiers when the nets change."""

import contextlib
import hashlib
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from scorecam import registry
from scorecam.core.game import Game
from scorecam.core.results import RefusalError, ScorecamError, UsageError
from scorecam.core.words import joined, say
from scorecam.vision import inference, routing
from scorecam.vision.adapter import Adapter
from scorecam.vision.photo import Photo
from scorecam.vision.teaching import storage
from scorecam.vision.teaching.storage import Edition
from scorecam.vision.teaching.subjects import Examples

_METHOD = b"1"
"""Raise it when the features or the fitting change, so that editions refit themselves."""

_fitting = threading.Lock()


class Confirmed(NamedTuple):
    """A photo's file, and the state that a person says it shows."""

    label: str
    data: bytes
    game: Game[Any]
    state: Any


def teach(name: str, photos: Sequence[Confirmed], *, only_if_helpful: bool = False) -> Edition:
    """Adds to what the edition knows. A photo that it has seen before replaces itself."""
    with _fitting:
        earlier = storage.load(storage.path(name)) if storage.path(name).exists() else None
        game = registry.named(earlier.game) if earlier else photos[0].game
        parts = dict(_by_photo(earlier)) if earlier else {}
        for photo in photos:
            if photo.game is not game:
                raise UsageError(
                    say(
                        "{photo} is {game}, but {name} is an edition of {other}",
                        photo=photo.label,
                        game=photo.game.name,
                        name=name,
                        other=game.name,
                    )
                )
            if game not in registry.recognisers():
                raise UsageError(
                    say("{game} is not read from photos; type the state", game=game.title)
                )
            try:
                examples = _examples(photo)
            except RefusalError as error:
                raise RefusalError(error.problem.code, joined(": ", [photo.label, error])) from None
            parts[hashlib.sha256(photo.data).hexdigest()] = examples
        edition = _fitted(_joined(storage.path(name).stem, game, parts))
        if edition.heads or lacking(edition) or not only_if_helpful:
            storage.save(edition)
        return edition


def _examples(confirmed: Confirmed) -> Examples:
    row, photo = registry.recognisers()[confirmed.game], Photo(confirmed.data)
    area = routing.route(photo, row.router_output).area
    return row.teaching.examples(photo, area, confirmed.game, confirmed.state)


def _by_photo(edition: Edition) -> list[tuple[str, Examples]]:
    photos = dict.fromkeys(edition.photos.tolist())
    return [(p, Examples(*(a[edition.photos == p] for a in edition.examples))) for p in photos]


def _joined(name: str, game: Game[Any], parts: dict[str, Examples]) -> Edition:
    crops, labels, pieces = map(np.concatenate, zip(*parts.values(), strict=True))
    photos = np.repeat(list(parts), [len(part.labels) for part in parts.values()])
    _, pieces = np.unique(np.char.add(photos, pieces.astype(str)), return_inverse=True)
    return Edition(name, game.name, Examples(crops, labels, pieces), photos)


def lacking(edition: Edition) -> list[str]:
    """The numbers, colours or shapes that no photo has shown yet. Fitting waits for them."""
    game, labels = registry.named(edition.game), edition.examples.labels
    values = registry.recognisers()[game].teaching.values(game, labels)
    return [word for (question, label), word in values.items() if label not in labels[:, question]]


@cache
def _net(model: inference.ModelFile) -> str:
    return hashlib.sha256(_METHOD + inference.model_file(model)).hexdigest()


def _fitted(edition: Edition) -> Edition:
    game = registry.named(edition.game)
    subject = registry.recognisers()[game].teaching
    edition = replace(edition, fitted_to=_net(subject.model), heads=(), accuracy=(0, 0, 0))
    if lacking(edition):
        return edition
    from scorecam.vision.teaching import fitting  # scikit-learn is slow to import

    asked = sorted({question for question, _ in subject.values(game, edition.examples.labels)})
    fit = fitting.fit(subject, edition.examples, asked)
    accuracy = (fit.pieces, fit.before.sure, fit.after.sure)
    return replace(edition, heads=tuple(fit.heads) if fit.helps else (), accuracy=accuracy)


def adapter(name: str) -> tuple[Game[Any], Adapter | None]:
    """Raises `UsageError` if there is no such edition."""
    file = storage.existing(name)
    with _fitting:
        return _adapter(file, file.stat().st_mtime_ns)


@lru_cache(8)
def _adapter(file: Path, _changed: int) -> tuple[Game[Any], Adapter | None]:
    edition = storage.load(file)
    game = registry.named(edition.game)
    model = registry.recognisers()[game].teaching.model
    if edition.fitted_to != _net(model):
        edition = _fitted(edition)
        with contextlib.suppress(ScorecamError):  # on a read-only disk it is refitted each time
            storage.save(edition)
    return game, Adapter(edition.heads) if edition.heads else None
