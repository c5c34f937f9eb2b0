"""How IOTA's grid is read."""

from scorecam.core.squaregrid import Place
from scorecam.games.iota.photos.detection import detect, loose
from scorecam.games.iota.photos.resolve import resolve
from scorecam.games.iota.photos.teaching import SUBJECT
from scorecam.vision.recogniser import Recogniser

RECOGNISER = Recogniser("grid", detect, resolve, Place, SUBJECT, loose=loose)
