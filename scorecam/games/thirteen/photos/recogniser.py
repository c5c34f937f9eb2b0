"""How a player's cards of 13 are read."""

from scorecam.games.thirteen.photos.detection import detect
from scorecam.games.thirteen.photos.resolve import resolve
from scorecam.games.thirteen.photos.teaching import SUBJECT
from scorecam.vision.recogniser import Recogniser

RECOGNISER = Recogniser("cards", detect, resolve, str, SUBJECT)
