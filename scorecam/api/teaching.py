"""Pairs the photos to teach with the states that a person has confirmed."""

from pathlib import Path

from scorecam.api.exhibits import examine
from scorecam.api.sources import Input
from scorecam.editions.teaching import Confirmed
from scorecam.results import RefusalError


def confirmed(photo: Path, state: str | None = None) -> Confirmed:
    """Without a `state`, it is the text file beside the photo. Raises `RefusalError`."""
    try:
        data = Input(photo, str(photo), path=photo).content()
    except RefusalError as error:
        raise RefusalError(error.problem.code, f"{photo}: {error}") from None
    if not isinstance(data, bytes):
        raise RefusalError("not-a-photo", f"{photo}: this is text; name the photo beside it")
    beside = next(
        (p for suffix in (".txt", ".TXT") if (p := photo.with_suffix(suffix)).exists()), None
    )
    if state is None and beside is None:
        advice = (
            f"`scorecam read` prints what it sees; correct that, and save it as {photo.stem}.txt"
        )
        raise RefusalError("unreadable-file", f"{photo} has no state beside it: {advice}")
    given = Input(state, str(photo)) if state else Input(beside or "", str(beside), path=beside)
    exhibit, *others = examine(given, None)
    if exhibit.refusal:
        raise RefusalError(exhibit.refusal.code, f"{given.label}: {exhibit.refusal.message}")
    if others or exhibit.game is None or exhibit.state is None:
        raise RefusalError("bad-state", f"{given.label}: teaching needs the state of one board")
    return Confirmed(str(photo), data, exhibit.game, exhibit.state)
