"""An evening on the page: slips and changes of mind, and between them work on what is open."""

import copy
import json

from scorecam import ScorecamError
from scorecam.app.night import BoardAddress, Phone, RoundStart
from scorecam.app.state import State
from scorecam.events import batch
from scorecam.events.edits import planning, players
from scorecam.events.night import Night
from scorecam.events.workers import Pool
from tests.events.hall import promises
from tests.events.hall.dice import NAMES, TABLES, keys_of, typed
from tests.events.hall.oracle import THIRTEEN, Sheet, means
from tests.events.hall.promises import require, seating_of, tables_of


class RefusedError(Exception):
    pass


def places_in(table):
    return {p["player"]: (p["rank"], p["total"]) for p in table["places"] if p["total"] is not None}


class Page:
    def __init__(self, dice, root, log):
        self.dice, self.root, self.log = dice, root, log
        self.hall, self.past, self.future = dice.hall(), [], []
        self.folder = root / "night"
        self.folder.mkdir()
        settings = {"game": self.hall.game, "players": self.hall.players, **self.hall.rules}
        text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items() if value)
        (self.folder / "scorecam.toml").write_text(text)
        self.log(settings)
        self.restart()

    def step(self, action, *arguments):
        """Whether the standings are final afterwards."""
        before, latest = copy.deepcopy(self.hall), self.night["undo"]
        try:
            action(*arguments)
        except RefusedError:
            self.hall, self.night = before, self.phone.look()
        if action != self.undo_or_redo and self.night["undo"] != latest:
            self.past.append(before)
            self.future.clear()
        return self.check()

    def call(self, method, *arguments, refused=None, **options):
        """`refused` is None where the manual does not say."""
        self.log(method, *(getattr(a, "__name__", a) for a in arguments), options)
        try:
            answer = getattr(self.phone, method)(*arguments, **options)
        except ScorecamError as error:
            self.log("  refused:", error)
            require(refused is not False, "needless refusal", error)
            raise RefusedError from error
        require(not refused, "not refused")
        self.night = answer if answer and "standings" in answer else self.phone.look()
        return answer

    # What the page shows

    def seatings(self):
        seated = (round_ for round_ in self.night["rounds"] if round_["is_seated"])
        return {r["name"]: seating for r in seated if (seating := seating_of(r["seating"]))}

    def shown(self):
        return {s["file"]: s for s in self.night["scores"] if s["file"]}

    def check(self):
        hall, night = self.hall, self.night
        seatings = {round_: own for round_ in hall.seatings if (own := hall.seated(round_))}
        require(self.seatings() == seatings, "other seating", self.seatings(), seatings)
        seats = {f: (s["round"], s["player"]) for f, s in self.shown().items()}
        require(seats == {f: s[:2] for f, s in hall.sheets.items()}, "other sheets", seats)
        for file, sheet in hall.sheets.items():
            table = self.shown()[file]["table"] or ""
            require(
                sheet.score is None or table == hall.table_of(sheet), "other table", file, table
            )
        require(len(night["standings"]) <= 1, "other game")
        final = any(table["final"] for table in night["standings"])
        try:
            promises.check_standings(hall, final, final and places_in(night["standings"][0]))
            promises.check_plays(hall, self.phone.plays()["plays"], final)
        except promises.BrokenError:
            self.log([(s["round"], s["reasons"]) for s in night["scores"] + night["unfinished"]])
            raise
        if final and self.dice.chance(0.05):
            self.check_the_batch()
        return final

    def check_the_batch(self):
        (page,) = self.phone.state.night.outcome().standings
        roster = next(self.folder.glob("roster.csv"), None)
        (theirs,) = batch.run(self.folder, self.root / "out", roster, {}, Pool()).outcome.standings
        require(theirs == page, "the batch disagrees", theirs, page)

    def take_over_seatings(self, player=None, was_expected=()):
        hall, shown = self.hall, self.seatings()
        old, hall.seatings = hall.seatings, shown
        require(shown.keys() <= old.keys(), "seated unasked", shown)
        for round_, seating in old.items():
            promises.check_adjusted(hall, round_, seating, shown.get(round_, {}))
            if player and round_ in shown:
                promises.check_decided(hall, round_, player, round_ in was_expected, shown[round_])

    # Rounds and rules

    def restart(self):
        self.log("restart")
        self.phone = Phone(State(Night(self.folder, pool=Pool())))
        self.night = self.phone.look()

    def configure(self, rules):
        self.call("edit", planning.configure, rules, refused=False)
        self.hall.rules |= rules

    def change_the_rules(self):
        self.configure(self.dice.other_rules(self.hall))

    def start_round(self):
        hall = self.hall
        due = [name for name in hall.planned if name not in hall.begun]
        name = self.call("start_round", RoundStart(hall.game, {}), refused=False)["started"]
        require(name not in hall.begun, "other round", name)
        hall.players = hall.named  # whoever has turned up is expected from now on
        hall.begun.append(name)
        require(means(name, due[0]) if due else name == hall.rounds[-1], "other round", name, due)
        if hall.rules.get("seating"):
            self._take_over_draw(name)

    def _take_over_draw(self, round_):
        seating = self.seatings().get(round_, {})
        self._seat(round_, seating)
        promises.check_drawn(self.hall, round_, seating)

    def _seat(self, round_, seating):
        hall = self.hall
        if len(tables := set(seating.values())) == 1:
            seating |= dict.fromkeys((sheet.player for sheet in hall.scores(round_)), *tables)
        hall.seatings = {r: s for r, s in (hall.seatings | {round_: seating}).items() if s}
        hall.sheets |= {
            f: s._replace(table="") for f, s in hall.sheets.items() if s.round == round_
        }

    def delete_round(self, round_=None):
        hall, round_ = self.hall, round_ or self.some_round()
        self.call("edit", planning.delete_round, round_, refused=False)
        self._put_aside(*(file for file, sheet in hall.sheets.items() if sheet.round == round_))
        hall.begun.remove(round_)
        hall.seatings.pop(round_, None)
        hall.over.discard(round_)

    def break_off(self, round_):
        self.call("edit", planning.configure_round, round_, {"over": True}, None, refused=False)
        self.hall.over.add(round_)

    def draw(self):
        self.call("seat", round_ := self.some_round(), None)
        self._take_over_draw(round_)

    def seat(self, round_=None):
        """Properly if it is for a given round, and otherwise perhaps not."""
        hall, dice, is_careful = self.hall, self.dice, round_ or self.dice.chance(0.6)
        round_ = round_ or self.some_round()
        playing = [sheet.player for sheet in hall.scores(round_)]
        waiting = [p for p in hall.expected(round_) if not hall.file_of(round_, p)]
        who = [player for player in playing + waiting if is_careful or dice.chance(0.85)]
        if seating := dice.tables(who, (3 if hall.game == THIRTEEN else 2) if is_careful else 1):
            tables = {table: sorted(own) for table, own in tables_of(seating).items()}
            is_too_many = hall.game == THIRTEEN and max(map(len, tables.values())) > 6
            self.call("seat", round_, tables, refused=is_too_many or 1 in map(len, tables.values()))
            self._seat(round_, seating)

    def some_round(self):
        if not self.hall.begun:
            raise RefusedError
        return self.hall.begun[-1] if self.dice.chance(0.5) else self.dice.choice(self.hall.begun)

    # Players and decisions

    def add_player(self):
        name = self.dice.choice(NAMES)
        self.call("edit", players.add_player, name)
        self.hall.players += [name] * (name not in self.hall.players)
        self.take_over_seatings()

    def remove_player(self):
        hall, name = self.hall, self.dice.player(self.hall, 0)
        self.call("edit", players.remove_player, name, with_scores=True)
        self._put_aside(*(file for file, sheet in hall.sheets.items() if sheet.player == name))
        hall.players = [player for player in hall.players if player != name]
        hall.decisions = [decision for decision in hall.decisions if decision.player != name]
        self.take_over_seatings()

    def rename(self):
        hall, old, new = self.hall, self.dice.player(self.hall, 0), self.dice.choice(NAMES)
        is_a_merger = old != new and new in self.night["players"]
        have_met = any(hall.file_of(r, old) and hall.file_of(r, new) for r in hall.begun)
        self.call(
            "edit", players.rename_player, old, new, refused=(have_met and old != new) or None
        )

        def renamed(one):
            return one._replace(player=new) if one.player == old else one

        hall.players = list(dict.fromkeys(new if p == old else p for p in hall.players))
        for round_, seating in hall.seatings.items():
            if old in seating and (new not in seating or hall.file_of(round_, old)):
                seating[new] = seating.pop(old)
            elif old != new:
                seating.pop(old, None)
        hall.sheets = {file: renamed(sheet) for file, sheet in hall.sheets.items()}
        hall.decisions = list(map(renamed, hall.decisions))
        if is_a_merger:
            self.take_over_seatings()

    def decide(self, decision=None, undone=False):
        hall, decision = self.hall, decision or self.dice.decision(self.hall)
        player = decision.player
        was_expected = [r for r in hall.begun if player in hall.expected(r)]
        keys = keys_of(decision)
        self.call("edit", players.decide, decision.kind, keys, undone=undone, refused=None)
        if undone:
            hall.decisions.remove(decision)
        else:
            hall.decisions.append(decision)
        self.take_over_seatings(player, was_expected)

    def take_back(self):
        if self.hall.decisions:
            self.decide(self.dice.choice(self.hall.decisions), undone=True)

    # Sheets

    def hand_in(self, round_, player, table=None, taken="refuse"):
        hall, dice = self.hall, self.dice
        seating, holder = hall.seatings.get(round_, {}), hall.file_of(round_, player)
        score = None if dice.chance(0.07) else dice.score(hall.game)
        if table is None:
            table = self._likely_table(round_, player)
        is_held = holder and (score is None or hall.sheets[holder].score is not None)
        refused = table not in ("", seating.get(player, table))
        refused = refused or (is_held and taken == "refuse" and (score is not None or None))
        data = [typed(hall.game, score).encode()]
        board = self.call(
            "hand_in", round_, player, data, table=table, taken=taken, refused=refused
        )
        if holder:
            table = table or (hall.sheets[holder].score is not None and hall.sheets[holder].table)
            self._put_aside(holder)
        self._lay_down(board["file"], Sheet(round_, player, score, table or ""))
        if score is None:
            self.take_over_seatings()

    def _likely_table(self, round_, player):
        if seating := self.hall.seatings.get(round_):
            own = seating.get(player) or self.dice.choice(sorted(seating.values()))
            return self.dice.choice((own, ""))
        used = sorted(self.hall.tables(round_))
        if not used:
            return self.dice.choice(("", "", "1"))
        return self.dice.choice(TABLES[:2]) if any(used) and self.hall.game != THIRTEEN else used[0]

    def _lay_down(self, file, sheet):
        """In a round with a seating, its player sits where it lies from now on."""
        hall, seating = self.hall, self.hall.seatings.get(sheet.round)
        if seating and sheet.score is not None and (table := sheet.table or hall.table_of(sheet)):
            seating[sheet.player] = table
        hall.sheets[file] = sheet._replace(table="") if seating else sheet

    def hand_in_anything(self):
        dice = self.dice
        table, taken = dice.choice(("", "", *TABLES)), dice.choice(("refuse", "replace", "replace"))
        self.hand_in(self.some_round(), dice.player(self.hall, 0.3), table, taken)

    def some_file(self):
        files = [file for file, sheet in self.hall.sheets.items() if sheet.score is not None]
        if not files:
            raise RefusedError
        return self.dice.choice(files)

    def move(self):
        hall, dice, file = self.hall, self.dice, self.some_file()
        was = hall.sheets[file]
        offers = {"player": dice.player(hall), "round": self.some_round()}
        offers["table"] = dice.choice(TABLES)
        change = dict(dice.sample(sorted(offers.items()), dice.choice((1, 1, 2))))
        round_, player = change.get("round", was.round), change.get("player", was.player)
        holder, taken = hall.file_of(round_, player), dice.choice(("swap", "swap", "replace"))
        seat = hall.seatings.get(round_, {}).get(player)
        asked = change.get("table") if change.get("table") != hall.table_of(was) else None
        refused = bool(asked and seat and asked != seat and (round_, player) != was[:2])
        self.call("change", BoardAddress(file), change | {"taken": taken}, refused=refused)
        held = hall.sheets[holder] if holder else None
        if held and holder != file:
            if taken == "swap" and held.score is not None:
                hall.sheets[holder] = was._replace(score=held.score)
            else:
                self._put_aside(holder)
        is_at_a_table = held and held.score is not None
        table = asked or seat or (hall.table_of(held) if is_at_a_table else "")
        if not (table or round_ in hall.seatings or is_at_a_table):
            table = hall.table_of(was) if round_ == was.round else change.get("table", "")
        self._lay_down(file, Sheet(round_, player, was.score, table))

    def correct(self):
        hall, file = self.hall, self.some_file()
        score = self.dice.score(hall.game)
        key = {"state": typed(THIRTEEN, score)} if hall.game == THIRTEEN else None
        self.call("change", BoardAddress(file), key or {"ruling": f"total {score}"}, refused=False)
        hall.sheets[file] = hall.sheets[file]._replace(score=score)

    def set_aside(self, file=None):
        file = file or self.some_file()
        if self.dice.chance(0.7):
            self.call("change", BoardAddress(file), {"aside": True}, refused=False)
        else:
            self.call("remove", file, 0, None, refused=False)
        self._put_aside(file)

    def _put_aside(self, *files):
        self.hall.aside |= {file: self.hall.sheets.pop(file) for file in files}

    def undo_or_redo(self):
        forwards = bool(self.future) and self.dice.chance(0.7)
        source, target = (self.future, self.past) if forwards else (self.past, self.future)
        if source:
            stack = "redo" if forwards else "undo"
            self.call("reverse", stack, self.night[stack]["number"], refused=False)
            target.append(self.hall)
            self.hall = source.pop()

    # The course of the evening

    def surprise(self):
        """An action that nothing calls for."""
        often = (self.decide, self.move, self.undo_or_redo) * 3
        sometimes = (self.hand_in_anything, self.change_the_rules, self.seat) * 2
        seldom = (
            *(self.add_player, self.remove_player, self.rename, self.take_back, self.draw),
            *(self.start_round, self.delete_round, self.correct, self.set_aside, self.restart),
        )
        return (self.dice.choice(often + sometimes + seldom),)

    def remedy(self, matter):
        """An action, with its arguments, that should settle this."""
        hall = self.hall
        match matter.code:
            case "missing":
                return self.hand_in, matter.round, matter.about
            case "unplayed":
                return (self.start_round,)
            case "deals-to-come" if len(hall.begun) < 3 and self.dice.chance(0.7):
                return (self.start_round,)
            case "deals-to-come":
                return self.break_off, matter.round
            case "unplanned" | "no-order":
                return self.configure, {"rounds": list(hall.begun)}
            case "unclear-decision":
                return self.decide, matter.about, True
            case "empty":
                return self.delete_round, matter.round
        if len(hall.scores(matter.round)) < (3 if hall.game == THIRTEEN else 2):
            return (self.add_player,)
        return self.seat, matter.round
