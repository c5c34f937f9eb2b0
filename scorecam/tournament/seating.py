"""Sorts the files into tables, which are what is scored together."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from pathlib import PurePosixPath
from typing import NamedTuple

from scorecam import games
from scorecam.formats import PHOTO_SUFFIXES
from scorecam.games.words import name_key
from scorecam.tournament.folder import Submission, natural
from scorecam.tournament.records import Record

_NOTES = re.compile(r"read ?me|notes?|notizen|liesmich|info|rules|regeln", re.IGNORECASE)


class Table(NamedTuple):
    """The files that are scored together. `game` is None if nothing tells it."""

    round: str
    name: str
    game: str | None
    submissions: list[Submission]

    @property
    def in_turns(self) -> bool:
        return self.game is not None and games.named(self.game).in_turns

    @property
    def groups(self) -> list[list[Submission]]:
        """Each photo with its further photos, then what was typed about it. Turns are in order."""
        groups = defaultdict(list)
        for s in self.submissions:
            groups[s.stem, name_key(s.player or "")].append(s)
        ordered = [sorted(group, key=lambda s: s.is_text) for group in groups.values()]
        if self.in_turns:
            ordered.sort(key=lambda group: natural(PurePosixPath(group[0].stem).name))
        return ordered

    def player(self, submission: Submission) -> str | None:
        return submission.turn_player if self.in_turns else submission.player


def strays(submissions: Sequence[Submission], records: Mapping[str, Record]) -> set[str]:
    """Files such as `notes.txt` or `rules.pdf`, which get a row but are no player's."""

    def is_meant(s: Submission) -> bool:
        record, path = records[s.file], PurePosixPath(s.file)
        typed = s.is_text and not _NOTES.fullmatch(path.stem)
        suffix = path.suffix.lower()
        photo = (record.is_photo and suffix != ".pdf") or suffix in PHOTO_SUFFIXES
        return typed or photo or bool(record.board or record.ruling) or s.turn is not None

    players = {name_key(s.player or s.stem) for s in submissions if is_meant(s)}
    return {s.file for s in submissions if name_key(s.player or s.stem) not in players}


def tables(
    submissions: Sequence[Submission], records: Mapping[str, Record], strays: Set[str]
) -> list[Table]:
    """In their natural order. A photo without round or player is a table of its own."""
    seated = [s for s in submissions if s.file not in strays]
    places: dict[tuple[str, str, str], list[Submission]] = defaultdict(list)
    for s in seated:
        alone = s.round is None and not s.player
        places[name_key(s.round or ""), name_key(s.table), s.stem if alone else ""].append(s)
    played = {game for s in seated if (game := records[s.file].game)}
    only_game = played.pop() if len(played) == 1 else None
    found = [
        part
        for place in sorted(places, key=lambda place: list(map(natural, place)))
        for table in _by_game(places[place], records, only_game)
        for part in _rulings_apart(table, records)
    ]
    apart = (s for s in submissions if s.file in strays)
    return [*found, *(Table(s.round or "", s.table, None, [s]) for s in apart)]


def _by_game(
    together: Sequence[Submission], records: Mapping[str, Record], fallback: str | None
) -> Iterator[Table]:
    """A correction says what its photo's game is. An unreadable file goes with the majority."""
    texts_last = sorted(together, key=lambda submission: submission.is_text)
    of_stem = {s.stem: game for s in texts_last if (game := records[s.file].game)}
    usual = Counter(of_stem.values()).most_common(1)[0][0] if of_stem else fallback
    members: dict[str | None, list[Submission]] = defaultdict(list)
    for submission in together:
        members[of_stem.get(submission.stem, usual)].append(submission)
    for game in sorted(members, key=str):
        yield Table(together[0].round or "", together[0].table, game, members[game])


def _rulings_apart(table: Table, records: Mapping[str, Record]) -> list[Table]:
    """In a game of turns, `dora.txt` with only a ruling is about a player, and is no turn."""
    if not table.in_turns:
        return [table]
    rulings = [
        s
        for s, *beside in table.groups
        if not beside and s.turn is None and records[s.file].ruling and not records[s.file].board
    ]
    turns = [s for s in table.submissions if s not in rulings]
    parts = [turns, *([ruling] for ruling in rulings)]
    return [table._replace(submissions=part) for part in parts if part]
