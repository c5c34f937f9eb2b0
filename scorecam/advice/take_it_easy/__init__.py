"""Take it Easy's advice: the best board afterwards, and the best cell on the way."""

from scorecam.advice.adviser import Adviser, Hints
from scorecam.advice.take_it_easy import hindsight, hints
from scorecam.words import say

ADVISER = Adviser(hindsight.best, Hints("tile", say("the called tile"), "568", 1, hints.advise))
