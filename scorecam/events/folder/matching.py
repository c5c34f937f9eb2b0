"""Finds the file that each row of a roster means, however loosely it is written."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from scorecam.core.results import UsageError
from scorecam.core.words import joined, listed, name_key, say
from scorecam.events import names
from scorecam.events.model import RosterRow
from scorecam.events.names import ParsedName

_PART = re.compile(r"(.+?) ?#([1-9]\d{0,2})")


class Matches(NamedTuple):
    """`of_files` is by path. `of_parts` has rows such as `scan.pdf#2`, by path and index."""

    of_files: dict[str, RosterRow]
    of_parts: dict[tuple[str, int], RosterRow]
    unmatched: list[RosterRow]


def match(rows: Sequence[RosterRow], named: Mapping[str, ParsedName]) -> Matches:
    index, found = _by_name(named) if rows else {}, Matches({}, {}, [])
    for row in rows:
        paths, part = _meant(row.file, row.round, index), None
        if not paths and (part := _PART.fullmatch(row.file)):
            paths = _meant(part[1], row.round, index)
        if len(paths) > 1:
            message = say(
                "{file} may be {paths}; write the folder too",
                file=row.file,
                paths=listed(paths, "or"),
            )
            raise UsageError(joined(": ", [row.where, message]))
        if not paths:
            found.unmatched.append(row)
            continue
        if part:
            earlier = found.of_parts.setdefault((paths[0], int(part[2]) - 1), row)
        else:
            earlier = found.of_files.setdefault(paths[0], row)
        if earlier[2:] != row[2:]:
            message = say(
                "{file} is listed differently in {where}", file=row.file, where=earlier.where
            )
            raise UsageError(joined(": ", [row.where, message]))
    return found


def _folded(file: str) -> PurePosixPath:
    return PurePosixPath(name_key(names.not_downloaded(file) or file).replace("\\", "/"))


def _by_name(named: Mapping[str, ParsedName]) -> dict[str, list[str]]:
    """The paths by file name, with and without suffix. `anna` means the photo, if there is one."""
    photographed = {name_key(one.stem) for path, one in named.items() if not names.is_text(path)}
    index = defaultdict(list)
    for path in sorted(named, key=names.natural):
        name = _folded(path)
        hidden = names.is_text(path) and name_key(named[path].stem) in photographed
        for key in {name.name} if hidden else {name.name, name.stem}:
            index[key].append(path)
    return index


def _meant(file: str, round_: str, by_name: Mapping[str, list[str]]) -> list[str]:
    """The paths whose ends best match `file`, which may have fewer folders or more."""
    if not (wanted := _folded(file).parts):
        return []

    def likeness(path: str) -> tuple[int, bool, bool, bool]:
        folders = _folded(path).parts[:-1]
        pairs = list(zip(reversed(wanted[:-1]), reversed(folders), strict=False))
        shared = len(pairs) if all(a == b for a, b in pairs) else -1
        in_its_round = bool(round_) and (name_key(round_),) == folders[:1]
        return shared, path == file, in_its_round, len(folders) == len(wanted) - 1

    # A photo may have been converted since, or a typed state may stand in for it.
    for name in (wanted[-1], PurePosixPath(wanted[-1]).stem):
        if _PART.fullmatch(file) and name != wanted[-1]:
            break
        if candidates := [path for path in by_name.get(name, []) if likeness(path)[0] >= 0]:
            best = max(map(likeness, candidates))
            return [path for path in candidates if likeness(path) == best]
    return []
