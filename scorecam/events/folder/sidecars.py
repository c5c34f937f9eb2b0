"""Finds the correction beside a photo, such as `anna.txt`, for commands given only the photo."""

import contextlib
from collections.abc import Collection
from pathlib import Path

from scorecam.core.words import name_key, say
from scorecam.events import names
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import parse_input


def namesakes(file: Path) -> list[Path]:
    """The file itself, its further photos and its correction."""
    stem = name_key(names.parse(file.name).stem)
    with contextlib.suppress(OSError):
        likely = (p for p in file.parent.iterdir() if name_key(p.name).startswith(stem))
        return sorted(p for p in likely if name_key(names.parse(p.name).stem) == stem)
    return []


def correction(file: Path) -> Path | None:
    if names.is_text(file.name):
        return None
    return next((path for path in namesakes(file) if names.is_text(path.name)), None)


def remark(file: Path, state: str | None, given: Collection[Path]) -> str | None:
    """A warning if a correction that was not `given` differs from the photo's `state`."""
    if (typed := correction(file)) is None or typed in given:
        return None
    parsed, *others = parse_input(Input(typed, str(typed), path=typed), None)
    if parsed.ruling and not others:
        return say(
            "{file} has a ruling, which is not applied here: {ruling}",
            file=typed,
            ruling=parsed.ruling.words,
        )
    bodies = [p.game.write(p.state) for p in (parsed, *others) if p.game and p.state]
    if any(p.ruling for p in (parsed, *others)) or (
        bodies and not any(b in (state or "") for b in bodies)
    ):
        return say("{file} has a correction, which is not applied here", file=typed)
    return None
