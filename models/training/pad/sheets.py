"""A tally laid out on paper: freehand, or in a printed form. Lengths are in digit heights."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from models.training.pad import tallies
from models.training.pad.tallies import Tally
from models.training.pad.writers import Glyph, Writer, box_of, moved
from models.training.render.chance import Colour, Dice
from models.training.render.stage import Stage
from scorecam.vision.geometry import Floats, pose
from scorecam.vision.pad.ink import GlyphKind


class Rule(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    width: float


class Label(NamedTuple):
    """Print, around x, y. `room` is the most that it may be wide."""

    text: str
    x: float
    y: float
    height: float
    room: float
    pale: bool = False


@dataclass
class Sheet:
    """`box` is the paper's top left and bottom right. `patches` are printed areas of colour.

    `cells` has the box of each written number, by its row and player. `things` lay something on it.
    """

    writer: Writer
    box: Floats
    ruling: Colour = (0, 0, 0)
    rules: list[Rule] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    patches: list[tuple[Floats, Colour]] = field(default_factory=list)
    cells: dict[tuple[int, int], Floats] = field(default_factory=dict)
    things: list[Callable[[Stage], None]] = field(default_factory=list)


class Scribe:
    """Writes one cell after another, with the corrections and flourishes of one person."""

    def __init__(self, dice: Dice, writer: Writer, mess: float) -> None:
        self.dice, self.writer = dice, writer
        self.rings, self.strikes, self.blots = (
            mess * dice.choice(odds) for odds in ((0, 0, 0.04, 0.25), (0, 0.03, 0.06), (0, 0.03))
        )
        self.align = dice.choice([0, 0, 1, -1])
        self.cells: dict[tuple[int, int], Floats] = {}

    def write(
        self, written: list[Glyph], x: float, y: float, room: float, *, ruled: bool = False
    ) -> Floats:
        """Squeezed into `room` if need be. Returns its box."""
        dice, unrest = self.dice, self.writer.unrest
        width = max(float(np.ptp(box_of(written)[:, 0])), 0.1)
        size = float(np.exp(dice.gauss(0, 0.06 * unrest)))
        squeeze = min(1, room / (width * size))
        spare = min(max(room - width, 0) / 2, 0.8)
        x += spare * (0.7 * self.align + dice.spread(0.3))
        place = pose(x, y + dice.gauss(0, 0.08 * unrest), dice.gauss(0, 2.5 * unrest), size)
        written = moved(written, place @ np.diag([squeeze, squeeze**0.4, 1]))
        self.writer.writing.glyphs += [replace(glyph, ruled=ruled) for glyph in written]
        return box_of(written)

    def cell(
        self, tally: Tally, at: tuple[int, int], x: float, y: float, room: float, *, ruled: bool
    ) -> None:
        """Writes the text of one row and player."""
        if not (text := tally.rows[at[0]][at[1]]):
            return
        if at[0] in tally.struck_rows:
            self.cells[at] = self.write(self._struck(text), x, y, room)
        elif text.startswith("~"):
            wrong, _, right = text[1:].partition(" ")
            self.cells[at] = self._correction(wrong, right, x, y, room, once=True, ruled=ruled)
        else:
            self.cells[at] = self.number(text, x, y, room, ruled=ruled)

    def strike_rows(self, tally: Tally) -> None:
        """Each with one stroke that follows its numbers."""
        for row in sorted(tally.struck_rows):
            if boxes := [box for (n, _), box in self.cells.items() if n == row]:
                middles = np.array([box.mean(0) for box in boxes])
                along = int(np.ptp(middles, axis=0).argmax())
                reach = np.eye(2)[along] * (np.ptp(boxes[0], axis=0)[along] / 2 + 0.7)
                path = np.vstack([middles[0] - reach, middles, middles[-1] + reach])
                path += self.dice.arrays.normal(0, 0.07, path.shape)
                self.writer.writing.lines.append(path)

    def number(self, text: str, x: float, y: float, room: float, *, ruled: bool = False) -> Floats:
        """Returns its box."""
        dice, writer = self.dice, self.writer
        if room > 1.25 * len(text) + 0.7 and dice.chance(self.strikes):
            wrong = str(dice.randrange(10 ** len(text)))
            return self._correction(wrong, text, x, y, room, once=False, ruled=ruled)
        written = writer.word(text)
        if text.isdecimal() and dice.chance(self.blots):
            n = dice.randrange(len(written))
            (under,), over = writer.word(str(dice.randrange(10))), written[n]
            under = replace(under, place=over.place @ pose(scale=0.85), kind=GlyphKind.NOTHING)
            written[n : n + 1] = under, replace(over, heavy=True)
        box = self.write(written, x, y, room, ruled=ruled)
        if text[-1].isdecimal() and dice.chance(self.rings):
            writer.ring(box)
        elif dice.chance(self.rings / 6):
            writer.line((box[0, 0] - 0.2, box[1, 1] + 0.2), (box[1, 0] + 0.2, box[1, 1] + 0.2))
        return box

    def _correction(
        self, wrong: str, right: str, x: float, y: float, room: float, *, once: bool, ruled: bool
    ) -> Floats:
        """A struck number, with the right one beside it if there is one."""
        shift, own_room = (room / 4 + 0.15, room / 2 - 0.3) if right else (0, room)
        box = self.write(self._struck(wrong), x - shift, y, own_room, ruled=ruled)
        self.writer.strike(box, once=once)
        if not right:
            return box
        y -= self.dice.uniform(0, 0.3)
        return self.write(self.writer.word(right), x + shift, y, own_room + 0.2, ruled=ruled)

    def _struck(self, text: str) -> list[Glyph]:
        return [replace(glyph, struck=True) for glyph in self.writer.word(text)]

    def word(self, text: str, x: float, y: float, room: float) -> None:
        self.write(self.writer.word(text, lettered=True), x, y, room)


def breadth(writer: Writer, texts: list[str]) -> float:
    """About what the longest of these takes."""
    longest = max(1, *map(len, texts))
    return longest * 0.66 * writer.breadth + (longest - 1) * writer.gap


def freehand(dice: Dice, writer: Writer, tally: Tally, mess: float) -> Sheet:
    """A column for each player, on plain, lined or squared paper."""
    scribe, players, lined = Scribe(dice, writer, mess), len(tally.rows[0]), dice.chance(0.5)
    room = breadth(writer, [text for row in tally.rows for text in row]) + dice.uniform(0, 1.8)
    pitch = room + (dice.uniform(0.3, 2) if lined else dice.uniform(0.9, 3) + 2 * writer.gap)
    beside = room / 2 + dice.uniform(0.7, 1.2) if tally.bids else 0
    pitch += 1.6 * bool(tally.bids)
    step, left, right = dice.uniform(1.3, 2.4), -pitch / 2, (players - 0.5) * pitch
    drifts = dice.arrays.normal(0, 0.02 * writer.unrest, players)
    sets_off = dice.choice(["rule"] * 4 + ["short", "double", "gap"])
    numbered, slope, y = (
        dice.choice(["", "", "", "", "{}", "{}.", "word"]),
        dice.gauss(0, 0.01),
        0.0,
    )
    if tally.names or dice.chance(0.9):
        for player in range(players):
            name = tally.names[player] if tally.names else tallies.word(dice)
            scribe.write(
                writer.word(name, lettered=name.isalpha()), player * pitch, -step, pitch - 0.5
            )
        if dice.chance(0.7):
            writer.line((left, -step / 2), (right, -step / 2 + slope * right))
    for n, row in enumerate(tally.rows):
        if n in tally.sums:
            y += step * (1 if sets_off == "gap" else dice.choice([0.15, 0.3]))
            _rule_off(writer, sets_off, y - 0.56 * step, pitch, players, slope)
        elif numbered == "word":
            scribe.word(tallies.word(dice), left - 2.4, y, 3.8)
        elif numbered:
            text = numbered.format(1 + n - sum(k < n for k in tally.sums))
            scribe.write(writer.word(text), left - 1.3, y, 1.8)
        for player in range(len(row)):
            x = player * pitch + np.clip(drifts[player] * y, -0.15 * pitch, 0.15 * pitch)
            ruled = n in tally.sums and sets_off != "gap"
            scribe.cell(
                tally, (n, player), x - 0.8 * bool(beside), y + slope * x, room, ruled=ruled
            )
            if n < len(tally.bids):
                bid = moved(writer.word(tally.bids[n][player]), pose(scale=dice.uniform(0.7, 1)))
                scribe.write(bid, x - 0.8 + beside, y + slope * x, 0.8)
        y += step
    scribe.strike_rows(tally)
    for player in range(0 if numbered else 1, players * lined):
        x = (player - 0.5) * pitch
        writer.line((x, -1.6 * step), (x + 0.4 * drifts[player] * y, y + dice.uniform(-0.6, 2)))
    margins = dice.arrays.uniform(1, 7, (2, 2)) * [[-1], [1]]
    box = np.array([(left - 4 * bool(numbered), -2 * step), (right, y)]) + margins
    if dice.chance(0.15):
        scribe.word(tallies.word(dice), dice.uniform(0, right), -2.3 * step, 7)
    return stationery(dice, Sheet(writer, box, cells=scribe.cells), step)


def _rule_off(writer: Writer, way: str, y: float, pitch: float, players: int, slope: float) -> None:
    spans = [(-pitch / 2, (players - 0.5) * pitch)]
    if way == "short":
        spans = [((n - 0.35) * pitch, (n + 0.35) * pitch) for n in range(players)]
    for start, end in spans * (way != "gap"):
        for height in (y, y - 0.2)[: 1 + (way == "double")]:
            writer.line((start, height + slope * start), (end, height + slope * end))


def addition(dice: Dice, writer: Writer) -> Sheet:
    """Sums as at school: digits far apart and under one another, with a plus and carries."""
    digits, rows, sums = dice.randint(2, 4), dice.randint(3, 5), dice.choice([1, 1, 2, 3])
    pitch, step, ruled = dice.uniform(0.8, 1.7), dice.uniform(1.3, 2), dice.chance(0.7)
    apart = digits * pitch + dice.uniform(2.5, 6) * pitch
    for x in np.arange(sums) * apart:
        for row in range(rows):
            length = digits - dice.chance(0.2)
            text = tallies.figures(dice, 1, 1, length).rows[0][0]
            for n, glyph in enumerate(writer.word(text)):
                wanted = x + (n + digits - length) * pitch + dice.gauss(0, 0.08)
                (glyph,) = moved([glyph], pose(wanted - glyph.place[0, 2], row * step))
                writer.writing.glyphs.append(replace(glyph, ruled=ruled and row == rows - 1))
        if ruled:
            writer.line((x - 1.5, (rows - 1.5) * step), (x + digits * pitch, (rows - 1.5) * step))
            writer.writing.glyphs += moved(writer.word("+"), pose(x - 1.2, (rows - 2) * step))
        for n in range((digits - 1) * ruled):
            if dice.chance(0.3):
                (carry,) = moved(writer.word("1"), pose(x + n * pitch, -0.95, scale=0.42))
                writer.writing.glyphs.append(replace(carry, kind=GlyphKind.NOTHING))
    box = np.array([(-7, -6), (sums * apart + 3, rows * step + 5)])
    return stationery(dice, Sheet(writer, box), step)


def loose_digits(dice: Dice, writer: Writer) -> Sheet:
    """Rows of scores below ten, with no lines between them and little room."""
    scribe, pitch, step = Scribe(dice, writer, 0.3), dice.uniform(1.1, 2.2), dice.uniform(1.3, 2.6)
    rows, columns = dice.randint(2, 6), dice.randint(5, 9)
    for row in range(rows):
        start = dice.gauss(0, 0.2)
        for column in range(columns):
            scribe.number(str(dice.randrange(10)), start + column * pitch, row * step, 1)
    box = np.array([(-5, -5), (columns * pitch + 4, rows * step + 4)])
    return stationery(dice, Sheet(writer, box), step)


def stationery(dice: Dice, sheet: Sheet, step: float) -> Sheet:
    """Plain, or with lines or squares that the writing may or may not keep to."""
    kind = dice.choice(["plain", "plain", "lined", "squared"])
    (left, top), (right, bottom) = sheet.box
    pitch = step / dice.choice([1, 1, 2] if kind == "squared" else [1])
    pitch, start = pitch * dice.choice([1, 1, dice.uniform(0.7, 1.3)]), dice.uniform(0.45, 0.7)
    width = dice.uniform(0.02, 0.06)
    sheet.ruling = dice.near(dice.choice([(150, 170, 205), (160, 160, 165), (110, 120, 150)]), 18)
    if kind != "plain":
        heights = np.arange(start + top // pitch * pitch + pitch, bottom, pitch)
        sheet.rules += [Rule((left, y), (right, y), width) for y in heights]
    if kind == "squared":
        sheet.rules += [Rule((x, top), (x, bottom), width) for x in np.arange(left, right, pitch)]
    return sheet
