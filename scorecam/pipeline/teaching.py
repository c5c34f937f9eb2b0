"""Pairs the photos to teach with the states that a person has confirmed."""

from pathlib import Path

from scorecam.core import text
from scorecam.core.results import RefusalError
from scorecam.core.words import joined, say
from scorecam.pipeline.editions import Confirmed
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import parse_input
from scorecam.pipeline.single_page import check_single
from scorecam.vision.photo import PhotoFile


def with_state_beside(photo: Path) -> Confirmed:
    """Raises `RefusalError`."""
    typed = photo.parent / f"{photo.stem}.txt"
    beside = typed if typed.exists() else typed.with_suffix(".TXT")
    if photo.is_file() and not beside.exists():
        advice = say(
            "`scorecam read` prints what it sees; correct that, and save it as {typed}",
            typed=typed.name,
        )
        raise RefusalError(
            "unreadable-file",
            say("{photo} has no state beside it: {advice}", photo=photo, advice=advice),
        )
    return confirmed(Input(photo, str(photo), path=photo), Input(beside, str(beside), path=beside))


def confirmed(photo: Input, state: Input) -> Confirmed:
    """Raises `RefusalError`."""
    try:
        data = photo.content()
        if isinstance(data, bytes):
            check_single(PhotoFile(data), say("teaching"))
    except RefusalError as error:
        raise RefusalError(error.problem.code, joined(": ", [photo.label, error])) from None
    if not isinstance(data, bytes):
        raise RefusalError(
            "not-a-photo", say("{photo}: this is text; name the photo beside it", photo=photo.label)
        )
    parsed, *others = parse_input(state, None)
    text.warn_of_guess(state.label, parsed.notes)
    if parsed.refusal:
        raise RefusalError(parsed.refusal.code, joined(": ", [state.label, parsed.refusal.message]))
    if others or parsed.game is None or parsed.state is None:
        raise RefusalError(
            "bad-state", say("{state}: teaching needs the state of one board", state=state.label)
        )
    return Confirmed(photo.label, data, parsed.game, parsed.state)
