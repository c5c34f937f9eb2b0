"""Where editions are kept: one file each, of plain arrays and never a pickle."""

import hashlib
import io
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path

import numpy as np

from scorecam.core import files
from scorecam.core.results import UsageError
from scorecam.core.words import listed, name_key, quoted, say
from scorecam.vision.adapter import Head
from scorecam.vision.geometry import Floats
from scorecam.vision.teaching.subjects import SIZE, Examples

FORMAT = 1
SUFFIX = ".npz"

_NAME = re.compile(r"\w[\w -]{0,59}")
_MOST_BYTES = 300_000_000


@dataclass(frozen=True)
class Edition:
    """`photos` holds the SHA-256 of each example's photo. `heads` is empty if they do not help.

    `fitted_to` identifies the net that the heads were fitted to. `accuracy` counts the pieces
    tested, and those read right and sure without and with the heads.
    """

    name: str
    game: str
    examples: Examples
    photos: Floats
    fitted_to: str = ""
    heads: tuple[Head, ...] = ()
    accuracy: tuple[int, ...] = (0, 0, 0)


def folder() -> Path:
    return files.home() / "editions"


def path(name: str) -> Path:
    if not _NAME.fullmatch(key := name_key(name)):
        raise UsageError(
            say("{name} cannot name an edition; use letters, digits, - and _", name=quoted(name))
        )
    return folder() / f"{key}{SUFFIX}"


def names() -> list[str]:
    return sorted(file.stem for file in folder().glob(f"*{SUFFIX}") if _NAME.fullmatch(file.stem))


def existing(name: str) -> Path:
    if not path(name).is_file():
        known = (
            say("there is {editions}", editions=listed(names()))
            if names()
            else say("`scorecam teach` makes one")
        )
        raise UsageError(say("there is no edition {name}; {known}", name=quoted(name), known=known))
    return path(name)


def fingerprint(name: str) -> str:
    """Changes with what the edition was taught, but not when it refits itself."""
    file = existing(name)
    return _fingerprint(file, file.stat().st_mtime_ns)


@lru_cache(8)
def _fingerprint(file: Path, _changed: int) -> str:
    edition = load(file)
    return hashlib.sha256(edition.photos.tobytes() + edition.examples.labels.tobytes()).hexdigest()


def save(edition: Edition) -> None:
    arrays = {
        "format": np.array(FORMAT),
        "game": np.array(edition.game),
        "photos": edition.photos,
        "fitted_to": np.array(edition.fitted_to),
        "accuracy": np.array(edition.accuracy),
        **edition.examples._asdict(),
        **{f"{key}{n}": a for n, head in enumerate(edition.heads) for key, a in vars(head).items()},
    }
    data = io.BytesIO()
    np.savez_compressed(data, allow_pickle=False, **arrays)
    files.write(path(edition.name), data.getvalue())


def load(file: Path) -> Edition:
    """Raises `UsageError` for anything but a whole edition."""
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                raise ValueError("too large")
        with np.load(file, allow_pickle=False) as arrays:
            if (version := int(arrays["format"])) != FORMAT:
                raise UsageError(
                    say(
                        "{file} has format {version}; a newer scorecam may read it",
                        file=file,
                        version=version,
                    )
                )
            return _edition(file.stem, dict(arrays))
    except UsageError:
        raise
    except OSError as error:
        raise UsageError(
            say("{file} cannot be read: {cause}", file=file, cause=error.strerror)
        ) from None
    except Exception:  # a damaged archive raises all kinds of errors
        raise UsageError(say("{file} is not an edition, or is damaged", file=file)) from None


def _edition(name: str, arrays: Mapping[str, Floats]) -> Edition:
    examples = Examples(*(arrays[key] for key in Examples._fields))
    if examples.crops.shape[1:] != (SIZE, SIZE, 3) or {len(a) for a in examples} != {
        len(arrays["photos"])
    }:
        raise ValueError("the arrays do not belong together")
    count = sum(key.startswith("bias") for key in arrays)
    heads = (Head(*(arrays[f"{field.name}{n}"] for field in fields(Head))) for n in range(count))
    return Edition(
        name=name,
        game=str(arrays["game"]),
        examples=examples,
        photos=arrays["photos"],
        fitted_to=str(arrays["fitted_to"]),
        heads=tuple(heads),
        accuracy=tuple(arrays["accuracy"].tolist()),
    )
