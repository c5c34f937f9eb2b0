"""How a player's cards of 13 are read."""

from scorecam.vision.cards.detection import detect
from scorecam.vision.cards.resolve import resolve
from scorecam.vision.recogniser import Recogniser
from scorecam.vision.routing import Family
from scorecam.vision.teaching.thirteen import SUBJECT

RECOGNISER = Recogniser(Family.CARDS, detect, resolve, str, SUBJECT)
