"""Guesses what neither path nor roster says: whether a file is a board, its game, and its turn."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from scorecam.core.formats import PHOTO_SUFFIXES
from scorecam.core.game import round_kind_of
from scorecam.events import names
from scorecam.events.folder.rounds import in_order
from scorecam.events.model import NONE, Name, PlacedBy, Submission, paths_of
from scorecam.events.plan.settings_tree import SettingsTree

_NOTES = re.compile(r"read ?me|notes?|notizen|liesmich|info|rules|regeln", re.IGNORECASE)


def with_strays(submissions: Sequence[Submission]) -> list[Submission]:
    """Marks files such as `notes.txt` or `rules.pdf` as stray, which means nobody's score."""

    def is_meant(s: Submission) -> bool:
        file = s.parts[0].files[0]
        path = PurePosixPath(file.path)
        typed = file.is_text and not _NOTES.fullmatch(path.stem)
        photo = file.record.is_photo and path.suffix.lower() != ".pdf"
        shown = any(board.body or board.ruling for board in file.record.boards)
        is_turn = names.turn(s.seat.player.text)[0] is not None
        return typed or photo or shown or is_turn or path.suffix.lower() in PHOTO_SUFFIXES

    meant = [s for s in submissions if is_meant(s)]
    players, rounds = {Name(s.title) for s in meant}, {s.seat.round for s in meant}

    def stray(s: Submission) -> Submission:
        seat = s.seat._replace(round=s.seat.round if s.seat.round in rounds else NONE, player=NONE)
        return replace(s, stray=True, seat=seat)

    return [s if Name(s.title) in players else stray(s) for s in submissions]


def with_games(submissions: Sequence[Submission], settings: SettingsTree) -> list[Submission]:
    """Gives each submission its game: the one in the settings, or else the one that it shows.

    A second game in a round needs two boards. A single one is taken for a mistake, and refused.
    """
    everywhere = Counter(s.parts[0].own_game for s in submissions if s.parts[0].own_game)
    only = next(iter(everywhere)) if len(everywhere) == 1 else None
    found = []
    for round_, members in _by(submissions, 1).items():
        votes = Counter(s.parts[0].own_game for s in members if s.parts[0].own_game)
        usual = max(votes, key=lambda game: (votes[game], everywhere[game]), default=only)
        played = {game for game in votes if votes[game] > 1 or not round_[0]} | {usual}
        for (_, table), together in _by(members, 2).items():
            named = settings.in_force(round_[0].text, table.text, paths_of(together)).played
            own = Counter(
                s.parts[0].own_game for s in together if s.parts[0].own_game in played - {None}
            )
            here = own.most_common(1)[0][0] if own else usual
            for s in together:
                shown = s.parts[0].own_game if s.parts[0].own_game in played else None
                found.append(replace(s, game=named or shown or here or s.parts[0].game))
    return found


def _by(
    submissions: Iterable[Submission], depth: int
) -> Mapping[tuple[Name, ...], list[Submission]]:
    """Groups by round at `depth` 1, and by round and table at `depth` 2."""
    groups = defaultdict(list)
    for s in submissions:
        groups[(s.seat.round, s.seat.table)[:depth]].append(s)
    return groups


def with_turns(submissions: Sequence[Submission]) -> list[Submission]:
    """Numbers turns by labels such as `03-anna`. Others take the free numbers, in photo order."""
    turns = [s for s in submissions if round_kind_of(s.game_rules).numbers_inputs]
    numbered = {}
    for together in _by(turns, 2).values():
        given = {s.address: _number(s) for s in together}
        first = min(s.game_rules.first_turn for s in together if s.game_rules)
        free = (n for n in itertools.count(first) if n not in given.values())
        slots: dict[str, int] = {}
        for s in in_order(together):
            number, placed = given[s.address], s.placed_by
            if number is None and not s.parts[0].is_bare_ruling:
                number = slots[s.address[0]] if s.address[0] in slots else next(free)
                slots[s.address[0]], placed = number, PlacedBy.GUESS
            label = s.seat.player.text
            player = Name(label if s.is_tagged else names.turn(label)[1] or "")
            seat = s.seat._replace(player=player, turn=number)
            numbered[s.address] = replace(s, seat=seat, placed_by=placed)
    return [numbered.get(s.address, s) for s in submissions]


def _number(submission: Submission) -> int | None:
    of_the_path = names.parse(submission.address[0]).label
    typed = None if submission.is_tagged else submission.seat.player.text
    numbers = (names.turn(label)[0] for label in (typed, of_the_path))
    return next((number for number in numbers if number is not None), None)
