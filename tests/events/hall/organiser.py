"""An evening of an organiser, who puts files into folders and runs `batch` after every step."""

import contextlib
import csv
import html
import io
import itertools
import json
import re
from collections import defaultdict
from unittest import mock

import typer

from scorecam.app.night import Phone
from scorecam.app.state import State
from scorecam.cli.season import season
from scorecam.events import batch, reopening
from scorecam.events.folder import listing
from scorecam.events.handouts import documents, outputs
from scorecam.events.night import Night
from scorecam.events.workers import Pool
from tests.events.hall import promises
from tests.events.hall.dice import NAMES, TABLES, keys_of, typed
from tests.events.hall.oracle import EASY, THIRTEEN, Sheet, means
from tests.events.hall.page import places_in
from tests.events.hall.promises import require

OUTS = ("out", "results", "week 2")


def rows_of(path):
    text = path.read_text("utf-8-sig") if path.exists() else ""
    return list(csv.DictReader(text.splitlines()))


def standings_in(out):
    """Whether they are final, and the places."""
    rows = rows_of(out / "standings.csv")
    places = {r["player"]: (int(r["rank"]), float(r["total"])) for r in rows if r["total"]}
    return any(row["status"] == "final" for row in rows), places


def as_toml(hall):
    lines = {"game": hall.game, "players": hall.players, **hall.rules}
    lines = {key: json.dumps(value) for key, value in lines.items() if value}
    for kind in {decision.kind for decision in hall.decisions}:
        own = (keys_of(decision) for decision in hall.decisions if decision.kind == kind)
        tables = (", ".join(f"{k} = {json.dumps(v)}" for k, v in one.items()) for one in own)
        lines[kind] = "[" + ", ".join("{" + table + "}" for table in tables) + "]"
    return "".join(f"{key} = {value}\n" for key, value in sorted(lines.items()))


class Organiser:
    """`shown` is the round of `seating.csv`, and `given` has the seatings of rounds to come.

    `unused` has those after which another round was played.
    """

    def __init__(self, dice, root, log):
        self.dice, self.root, self.log = dice, root, log
        self.hall, self.folder, self.out = dice.hall(folders=True), root / "photos", root / "out"
        self.files, self.serial, self.styles, self.unused = {}, itertools.count(), {}, {}
        self.shown, self.given, self.drawn_by, self.outs = None, {}, {}, set()
        self.step(lambda: None)

    def step(self, action, *arguments):
        self.log(action.__name__, *arguments)
        before = dict(self.hall.sheets)
        action(*arguments)
        if self.dice.chance(0.2):
            self.out = self.root / self.dice.choice(OUTS)
        self.keep_the_evening(before)
        self.write_the_folder()
        self.run_the_batch()
        self.take_over_the_seating()
        final, places = standings_in(self.out)
        promises.check_standings(self.hall, final, places)
        if self.dice.chance(0.15 if final else 0.03):
            self.check_the_others(final, places)
        return final

    def run_the_batch(self):
        """As the command does, but without the report, slips and workbook, which take longest."""
        run = batch.run(self.folder, self.out, None, {}, Pool(), pages=False)
        with mock.patch.object(documents, "workbook"):
            outputs.write(run, self.out, [listing.REPORT, listing.SLIPS, listing.WORKBOOK])
        reopening.save_location(reopening.EventLocation(self.folder, self.out, None, {}))
        self.queue = [score for score, _ in run.outcome.queue]
        self.log("  in", self.out.name, [(s.round, s.name, s.codes) for s in self.queue])

    def check_the_others(self, final, places):
        with (
            contextlib.redirect_stdout(said := io.StringIO()),
            contextlib.redirect_stderr(said),
            contextlib.suppress(typer.Exit),
        ):
            season([self.dice.choice((self.out, self.folder))], self.root / "season")
        self.log("  season", repr(said.getvalue()))
        its_final, its_places = standings_in(self.root / "season")
        require(its_final == final, "the season disagrees", its_final)
        totals = [{player: total for player, (_, total) in p.items()} for p in (places, its_places)]
        require(not final or totals[0] == totals[1], "the season disagrees", totals)
        for table in Phone(State(Night(self.folder, pool=Pool()))).look()["standings"]:
            require((table["final"], places_in(table)) == (final, places), "the page disagrees")

    def keep_the_evening(self, before):
        """A folder from which most files go at once holds another evening, so some wait."""
        earlier = {(path, text) for path, text in self.files.items() if not path.endswith(".toml")}

        def is_another():
            gone = len(earlier - self.contents().items())
            return 2 * gone > len(earlier) and (gone >= 3 or self.out not in self.outs)

        for key, sheet in before.items():
            if is_another():
                self.hall.sheets[key] = sheet
        if is_another():
            self.hall.sheets = before

    def contents(self):
        hall, pads = self.hall, defaultdict(dict)
        files = {f"{round_}/scorecam.toml": "over = true\n" for round_ in hall.over}
        for sheet in hall.sheets.values():
            folder = "/".join(filter(None, [sheet.round, sheet.table]))
            if self.styles[sheet.round] == "pads" and sheet.score is not None:
                pads[f"{folder}/pad.csv"][sheet.player] = str(sheet.score)
            else:
                files[f"{folder}/{sheet.player}.txt"] = typed(hall.game, sheet.score)
        files |= {path: f"{','.join(p)}\n{','.join(p.values())}\n" for path, p in pads.items()}
        return files | {"scorecam.toml": as_toml(hall)}

    def write_the_folder(self):
        files = self.contents()
        for path in self.files.keys() - files.keys():
            self.log("  deletes", path)
            (self.folder / path).unlink()
        for path, text in sorted(files.items() - self.files.items()):
            self.log("  writes", path, repr(text))
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_text(text, "utf-8")
        self.files, self.outs = files, self.outs | {self.out}

    # Seatings

    def take_over_the_seating(self):
        hall, page = self.hall, (self.out / "standings.html").read_text("utf-8")
        title = re.search(r"<h2>Seating for (?:round )?(.*)</h2>", page)
        seating = {r["player"]: r["table"] for r in rows_of(self.out / "seating.csv") if r["table"]}
        self.log("  gives out", title and title[1], seating)
        asked = (score.round for score in self.queue if "no-seating" in score.codes)
        self.shown = html.unescape(title[1]) if title else next(asked, None)
        if not title:
            return
        round_, rules = self.shown, (hall.rules.get("seating"), hall.rules.get("table_size"))
        known = hall.seatings if round_ in hall.begun else self.given
        there = hall if round_ in hall.begun else hall.with_round(round_)
        if not known.get(round_) and hall.scores(round_):
            return  # it only shows the folders
        if round_ not in known and self.unused.get(round_, {"": ""}).items() <= seating.items():
            self.drawn_by[round_] = None  # it stays, since it was given out
        elif not known.get(round_) or (
            self.drawn_by[round_] not in (rules, None) and not hall.scores(round_)
        ):
            promises.check_drawn(there, round_, seating)
            self.drawn_by[round_] = rules
        else:
            old = promises.as_named_in(seating, known[round_])
            promises.check_adjusted(there, round_, old, seating)
            if self.drawn_by[round_]:  # else whoever was left out of it stays out
                promises.check_seated(there, round_, seating)
        guests = {s.player for s in hall.sheets.values() if s.round == round_ and known.get(round_)}
        guests -= known.get(round_, {}).keys()
        known[round_] = {player: seating[player] for player in seating if player not in guests}

    def edit_the_seating(self, is_careful=False):
        hall, dice, rows = self.hall, self.dice, rows_of(self.out / "seating.csv")
        if not (rows and self.shown) or (self.shown not in hall.begun and not rows[0]["table"]):
            return
        who = [row["player"] for row in rows if is_careful or dice.chance(0.9)]
        seating = dice.tables(who, (3 if hall.game == THIRTEEN else 2) if is_careful else 1)
        if {row["player"]: row["table"] for row in rows} != seating != {}:
            self.log("  seats", self.shown, seating)
            lines = ["player,table", *map(",".join, seating.items())]
            (self.out / "seating.csv").write_text("\n".join(lines), "utf-8")
            (hall.seatings if self.shown in hall.begun else self.given)[self.shown] = seating
            self.drawn_by[self.shown] = None

    def sort_the_files(self, round_):
        """Into the folders of a seating, which is made up if the round has none that will do."""
        hall = self.hall
        if hall.seatings.get(round_):
            tables = {}
        else:
            playing = [sheet.player for sheet in hall.scores(round_)]
            tables = self.dice.tables(playing, 3 if hall.game == THIRTEEN else 2)
        for key, sheet in hall.sheets.items():
            if sheet.round == round_:
                hall.sheets[key] = sheet._replace(table=tables.get(sheet.player, ""))

    # Rounds and sheets

    def play_a_round(self):
        """People sit as they were told, if it was for a round of this name."""
        hall, dice = self.hall, self.dice
        due = [name for name in hall.planned if name not in hall.begun]
        free = [name for name in dice.round_names if not any(means(name, b) for b in hall.begun)]
        if not free:
            return
        round_ = due[0] if due and isinstance(hall.rules["rounds"], list) else free[0]
        # A seating stays given out, even once `seating.csv` has gone back to an earlier round.
        told = next((name for name in reversed(self.given) if means(name, round_)), None)
        if not hall.with_round(round_).expected(round_):
            return
        hall.begun.append(round_)
        if told:
            hall.seatings[round_], self.drawn_by[round_] = self.given[told], self.drawn_by[told]
        self.given, self.unused = {}, self.unused | self.given
        self.styles[round_] = dice.choice(("files", "files", "pads" * (hall.game == EASY)))
        players = hall.expected(round_)
        tables = hall.seatings.get(round_) or dice.tables(players, 2 + (hall.game == THIRTEEN))
        has_folders = dice.chance(0.4)
        for player in players[: dice.choice((1, 2, None, None, None, None))]:
            self.hand_in(round_, player, tables.get(player, "") * has_folders)

    def hand_in(self, round_, player, table):
        score = None if self.dice.chance(0.07) else self.dice.score(self.hall.game)
        key = self.hall.file_of(round_, player) or next(self.serial)
        self.hall.sheets[str(key)] = Sheet(round_, player, score, table)

    def complete(self, round_):
        hall = self.hall
        folders = sorted({sheet.table for sheet in hall.scores(round_)} - {""})
        for player in (p for p in hall.expected(round_) if not hall.file_of(round_, p)):
            own = folders and hall.seatings.get(round_, {}).get(player, self.dice.choice(folders))
            self.hand_in(round_, player, own or "")

    def hand_in_anything(self):
        """A stranger's sheet, a correction, or a file that goes into another table's folder."""
        if self.hall.begun:
            round_, player = self.dice.choice(self.hall.begun), self.dice.player(self.hall, 0.3)
            self.hand_in(round_, player, self.dice.choice(("", "", *TABLES)))

    def swap_folders(self):
        sheets = self.hall.sheets
        if sheets:
            one = self.dice.choice(sorted(sheets))
            two = self.dice.choice([k for k in sheets if sheets[k].round == sheets[one].round])
            tables = [self.hall.table_of(sheets[key]) for key in (two, one)]
            for key, table in zip((one, two), tables, strict=True):
                sheets[key] = sheets[key]._replace(table=table)

    def lose_a_sheet(self):
        sheets = self.hall.sheets
        if spare := [
            key for key, sheet in sheets.items() if len(self.hall.scores(sheet.round)) > 1
        ]:
            del sheets[self.dice.choice(spare)]

    # Settings

    def configure(self, rules):
        self.hall.rules |= rules

    def change_the_rules(self):
        self.configure(self.dice.other_rules(self.hall))

    def add_player(self):
        self.hall.players = list(dict.fromkeys([*self.hall.players, self.dice.choice(NAMES)]))

    def decide(self):
        self.hall.decisions.append(self.dice.decision(self.hall))

    def take_back(self, decision=None):
        if self.hall.decisions:
            self.hall.decisions.remove(decision or self.dice.choice(self.hall.decisions))

    # The course of the evening

    def surprise(self):
        often = (self.decide, self.decide, self.change_the_rules, self.edit_the_seating) * 2
        seldom = (self.swap_folders, self.lose_a_sheet, self.add_player, self.take_back)
        return (self.dice.choice((*often, *seldom, self.hand_in_anything, self.play_a_round)),)

    def remedy(self, matter):
        hall = self.hall
        match matter.code:
            case "missing":
                return self.complete, matter.round
            case "unplayed":
                return (self.play_a_round,)
            case "deals-to-come":
                return hall.over.add, matter.round
            case "unplanned" | "no-order":
                return self.configure, {"rounds": list(hall.begun)}
            case "unclear-decision":
                return self.take_back, matter.about
        if len(hall.scores(matter.round)) < (3 if hall.game == THIRTEEN else 2):
            return (self.add_player,)
        if self.shown == matter.round and self.dice.chance(0.6):
            return self.edit_the_seating, True
        return self.sort_the_files, matter.round
