"""The words that name pieces and their attributes. `words.term` finds them by their English."""

from scorecam.core.words import say

ATTRIBUTES = (
    *(say("vertical"), say("rising"), say("falling"), say("symbol")),
    *(say("colour"), say("shape"), say("number"), say("kind")),
)
VALUES = (
    *(say("red"), say("yellow"), say("green"), say("blue"), say("purple")),
    *(say("circle"), say("square"), say("triangle"), say("plus"), say("wild")),
    *(say("circles"), say("squares"), say("triangles"), say("pluses")),
    *(say("sun"), say("moon"), say("suns"), say("moons"), say("gold"), say("silver")),
    *(say("board"), say("Nexus"), say("Orchid"), say("Scrapyard")),
)
