"""How IOTA's grid is read."""

from scorecam.games.iota.table import Place
from scorecam.vision.grid.detection import detect, loose
from scorecam.vision.grid.resolve import resolve
from scorecam.vision.recogniser import Recogniser
from scorecam.vision.routing import Family
from scorecam.vision.teaching.iota import SUBJECT

RECOGNISER = Recogniser(Family.GRID, detect, resolve, Place._make, SUBJECT, loose=loose)
