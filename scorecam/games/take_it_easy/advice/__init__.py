"""Take it Easy's advice: the best board afterwards, and the best cell on the way."""

from scorecam.core.adviser import Adviser, Hints
from scorecam.core.words import say
from scorecam.games.take_it_easy.advice import hindsight, hints

ADVISER = Adviser(hindsight.best, Hints("tile", say("the called tile"), "568", 1, hints.advise))
