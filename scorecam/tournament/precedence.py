"""Which of the files for one player, or for one turn, has the say."""

from collections.abc import Sequence
from dataclasses import replace

from scorecam.pipeline.parsing import ParsedInput


def combined(
    photos: Sequence[ParsedInput], typed: Sequence[ParsedInput], in_turns: bool
) -> list[ParsedInput]:
    """A typed state wins over the photos beside it, which then only serve as pictures."""
    if not photos:
        one_file = len({parsed.input.label for parsed in typed}) == 1
        return list(typed) if one_file else sorted(typed, key=lambda parsed: not parsed.state)
    corrections = [replace(parsed, corrects=True) for parsed in typed]
    if any(photo.page for photo in photos):
        if len(typed) > 1:
            return _page_by_page(photos, corrections)
    elif in_turns:
        photos = _one_turn(photos)
    if states := [parsed for parsed in typed if parsed.state]:
        return [*(_superseded(photo, states) for photo in photos), *corrections]
    if len(typed) == 1 and typed[0].ruling and any(photo.number for photo in photos):
        return _ruled_together(photos, corrections[0])
    return [*photos, *corrections]


def _page_by_page(photos: Sequence[ParsedInput], typed: Sequence[ParsedInput]) -> list[ParsedInput]:
    """Each board of a scan, followed by what was typed in its place.

    `scorecam read` prints nothing for a blank page, so the states may be those of the others.
    A board for which nothing was typed counts as it was read.
    """
    legible = [photo for photo in photos if not photo.refusal]
    paired = legible if len(legible) == len(typed) else photos
    states = dict(zip(map(id, paired), typed, strict=False))
    found = []
    for photo in photos:
        if state := states.get(id(photo)):
            found.append(replace(photo, name=state.name, superseded=bool(state.state)))
            found.append(replace(state, number=photo.number))
        elif paired is photos:
            found.append(photo)
    beyond = enumerate(typed[len(paired) :], len(photos) + 1)
    return [*found, *(replace(state, number=n, corrects=False) for n, state in beyond)]


def _superseded(photo: ParsedInput, states: Sequence[ParsedInput]) -> ParsedInput:
    state = next((state for state in states if state.number == photo.number), states[0])
    detection = photo.detection if state.number == photo.number else None
    return replace(
        photo, number=state.number, name=state.name, detection=detection, superseded=True
    )


def _ruled_together(boards: Sequence[ParsedInput], ruling: ParsedInput) -> list[ParsedInput]:
    """Several boards in one photo can all be accepted, but a total is one player's."""
    if ruling.ruling and ruling.ruling.kind == "accept":
        pairs = ((board, replace(ruling, number=board.number, name=None)) for board in boards)
        return [parsed for pair in pairs for parsed in pair]
    return [*(_superseded(board, [ruling]) for board in boards), ruling]


def _one_turn(photos: Sequence[ParsedInput]) -> list[ParsedInput]:
    """A retake is no further turn. The photo that shows the most cards counts."""
    best = max(
        photos, key=lambda photo: len(photo.detection.observations) if photo.detection else 0
    )
    retakes = (photo for photo in photos if photo is not best)
    return [best, *(replace(p, detection=None, corrects=True, superseded=True) for p in retakes)]
