"""Pairs the photos to teach with the states that a person has confirmed."""

from pathlib import Path

from scorecam.api.exhibits import examine
from scorecam.api.sources import Input
from scorecam.editions.teaching import Confirmed
from scorecam.results import RefusalError


def with_state_beside(photo: Path) -> Confirmed:
    """Raises `RefusalError`."""
    text = photo.parent / f"{photo.stem}.txt"
    beside = text if text.exists() else text.with_suffix(".TXT")
    if photo.is_file() and not beside.exists():
        advice = f"`scorecam read` prints what it sees; correct that, and save it as {text.name}"
        raise RefusalError("unreadable-file", f"{photo} has no state beside it: {advice}")
    return confirmed(Input(photo, str(photo), path=photo), Input(beside, str(beside), path=beside))


def confirmed(photo: Input, state: Input) -> Confirmed:
    """Raises `RefusalError`."""
    try:
        data = photo.content()
    except RefusalError as error:
        raise RefusalError(error.problem.code, f"{photo.label}: {error}") from None
    if not isinstance(data, bytes):
        raise RefusalError("not-a-photo", f"{photo.label}: this is text; name the photo beside it")
    exhibit, *others = examine(state, None)
    if exhibit.refusal:
        raise RefusalError(exhibit.refusal.code, f"{state.label}: {exhibit.refusal.message}")
    if others or exhibit.game is None or exhibit.state is None:
        raise RefusalError("bad-state", f"{state.label}: teaching needs the state of one board")
    return Confirmed(photo.label, data, exhibit.game, exhibit.state)
