"""Random editions of the hex games, far more varied than any that was printed."""

import math
from dataclasses import dataclass, replace

from models.training.render.chance import Colour, Dice, rgb
from models.training.render.glyphs import Split, families

KNOWN_STRIPES = "a1a7a4 f4bcc6 f370a9 0cace4 049b91 e40c0f abba3f f38b05 fdda29"
KNOWN_GROUNDS = "121214 5a2f22 0a6468 1c2560 4b2a6b"
KNOWN_SHARE = 0.3
"""Of Take it Easy's training editions. Low enough that the numerals must decide."""

_BURLEY_STRIPES = (
    "181818 f4f4f4 f4bcc6 58b8e8 98989c e02818 a8d030 f08818 f8d820 181818 f4f4f4 803098"
)
_LIMIT_STRIPES = (
    "c0c4c8 f4bcc6 f060a0 80c8f0 7088a8 e02018 a8d030 f08818 f8d820 181818 f4f4f4 803098"
)
_BURLEY_GROUNDS, _LIMIT_GROUND = ("601878", "e88820"), "d8a030"

EDGES = ("wave", "teeth", "saw", "battlement", "scallop")


@dataclass(frozen=True)
class Stripe:
    """Lengths are in tile heights."""

    colour: Colour
    width: float
    edge: str
    period: float
    depth: float
    side: int


@dataclass(frozen=True)
class Lettering:
    """`height` and `radius` are in tile heights, `stroke` and `outline` in numeral heights."""

    font: str
    style: str
    height: float
    radius: float
    drop: float
    stroke: float
    outline: float
    stretch: float
    slant: float
    wobble: float
    barred: bool
    underlined: bool
    dark: Colour
    pale: Colour
    signs: str = ""
    """What stands for 1 to 12, if not their numerals."""


@dataclass(frozen=True)
class Symbols:
    degrees: float
    radius: float
    size: float
    sun: Colour
    moon: Colour
    backing: Colour | None


@dataclass(frozen=True)
class Edition:
    ground: Colour
    stripes: dict[int, Stripe]
    lettering: Lettering
    symbols: Symbols | None
    order: tuple[int, ...]
    pipes: float
    piping: Colour | None
    border: Colour | None
    mottle: float
    woven: bool = False
    """Whether any stripe may lie on top, on a honeycomb ground, with a starburst for a bonus."""


def random_edition(dice: Dice, split: Split, *, limit: bool, symbols: bool) -> Edition:
    known = split == "train" and not limit and dice.chance(KNOWN_SHARE)
    ground = _ground(dice, known)
    plain = dice.chance(0.05 if known else 0.45)
    width = dice.uniform(0.15, 0.23) if known else dice.uniform(0.1, 0.28)
    return Edition(
        ground=ground,
        stripes={
            number: _stripe(dice, colour, width, plain)
            for number, colour in enumerate(_palette(dice, split, known), 1)
        },
        lettering=_lettering(dice, split, classic=dice.chance(0.9 if known else 0.45)),
        symbols=_symbols(dice, ground) if symbols else None,
        order=(2, 1, 0) if dice.chance(0.5) else tuple(dice.sample(range(3), 3)),
        pipes=dice.uniform(0.3, 0.8) if plain and dice.chance(0.4) else 0,
        piping=dice.choice([dice.dark(), dice.pale()]) if dice.chance(0.2) else None,
        border=dice.choice([dice.dark(), dice.pale(), dice.colour()]) if dice.chance(0.3) else None,
        mottle=dice.uniform(4, 28) if dice.chance(0.25) else 0,
    )


def in_burleys_style(dice: Dice, edition: Edition, *, limit: bool) -> Edition:
    """Shaded pipes on a honeycomb, with a sun or moon below the falling numeral."""
    ground = dice.near(rgb(_LIMIT_GROUND if limit else dice.choice(_BURLEY_GROUNDS)), 12)
    codes, width = (_LIMIT_STRIPES if limit else _BURLEY_STRIPES).split(), dice.uniform(0.13, 0.2)
    stripes = {
        number: _stripe(dice, dice.near(rgb(code), 10), width, plain=True)
        for number, code in enumerate(codes, 1)
    }
    symbols = replace(
        _symbols(dice, ground),
        degrees=dice.uniform(56, 68),
        radius=dice.uniform(0.34, 0.42),
        size=dice.uniform(0.18, 0.27),
    )
    pipes = dice.uniform(0.4, 0.8)
    return replace(
        edition, ground=ground, stripes=stripes, symbols=symbols, pipes=pipes, woven=True
    )


def _palette(dice: Dice, split: Split, known: bool) -> list[Colour]:
    colours = [dice.near(rgb(code), 13) for code in KNOWN_STRIPES.split()]
    colours += [dice.colour() for _ in range(3)]
    if known:
        return colours
    if split == "train" and dice.chance(0.35):
        return dice.sample(colours, len(colours))
    return [
        dice.colour((0.35, 1), (0.5, 1)) if dice.chance(0.8) else dice.colour() for _ in colours
    ]


def _ground(dice: Dice, known: bool) -> Colour:
    if dice.chance(0.85 if known else 0.25):
        return dice.near(rgb(dice.choice(KNOWN_GROUNDS.split())), 10)
    return dice.choice([dice.pale(), dice.dark(), dice.colour(), dice.colour()])


def _stripe(dice: Dice, colour: Colour, width: float, plain: bool) -> Stripe:
    return Stripe(
        colour=colour,
        width=width * dice.uniform(0.92, 1.08),
        edge=dice.choice(EDGES),
        period=dice.log_uniform(0.05, 0.3),
        depth=0 if plain else width * dice.uniform(0.2, 0.5),
        side=dice.choice([-1, 1]),
    )


def _lettering(dice: Dice, split: Split, classic: bool) -> Lettering:
    others = ["outlined", "inverse", "inverse", "plain", "plain", "badge", "tinted"]
    height = dice.uniform(0.2, 0.32) if classic else dice.uniform(0.17, 0.32)
    return Lettering(
        font=dice.choice(dice.choice(families(split))),
        style="outlined" if classic else dice.choice(others),
        height=height,
        radius=dice.uniform(0.25, min(0.38, 0.49 - height / 2)),
        drop=dice.uniform(-4, 9) if dice.chance(0.5) else 0,
        stroke=dice.uniform(0.13, 0.25),
        outline=dice.uniform(0.045, 0.125),
        stretch=dice.uniform(0.8, 1.15),
        slant=dice.uniform(-0.08, 0.25) if dice.chance(0.35) else 0,
        wobble=dice.uniform(0.01, 0.04) if split == "train" and dice.chance(0.6) else 0,
        barred=dice.chance(0.3),
        underlined=dice.chance(0.06),
        dark=dice.colour((0, 0.6), (0, 0.17)),
        pale=dice.colour((0, 0.1), (0.88, 1)),
    )


def _symbols(dice: Dice, ground: Colour) -> Symbols:
    central = dice.chance(0.25)
    backing = dice.choice([dice.dark(), dice.pale()]) if dice.chance(0.3 + 0.4 * central) else None

    def visible(usual: str) -> Colour:
        colour = dice.near(rgb(usual), 20) if dice.chance(0.7) else dice.colour()
        while math.dist(colour, backing or ground) < 120:
            colour = dice.colour()
        return colour

    return Symbols(
        degrees=dice.choice([0, 180, 60, 120, 240, 300, 90]) + dice.spread(5),
        radius=0 if central else dice.uniform(0.28, 0.42),
        size=dice.uniform(0.14, 0.25),
        sun=visible("ffd23c"),
        moon=visible("dde4f5"),
        backing=backing,
    )
