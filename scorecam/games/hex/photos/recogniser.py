"""How boards of striped tiles are read."""

from scorecam.games.hex.board import Cell
from scorecam.games.hex.photos.detection import detect, in_play
from scorecam.games.hex.photos.resolve import resolve
from scorecam.games.hex.photos.teaching import SUBJECT
from scorecam.vision.recogniser import Recogniser

RECOGNISER = Recogniser("hex", detect, resolve, Cell, SUBJECT, in_play, has_board=True)
