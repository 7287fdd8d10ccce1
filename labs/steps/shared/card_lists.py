"""Mistakes that any function of a list of cards can make."""

from labs.authoring import Mistake

RETURNS_TOO_SOON = Mistake(
    "returns-inside-loop",
    "Only one card is counted",
    "{name}() is right for one card. With more cards, it still counts only one of them.",
    advice="Look at what is indented under your loop. A `return` there ends the function on the "
    "first turn, and a total that is set there starts again on each turn.",
    points_at="stopping",
)
TEN_MISREAD = Mistake(
    "ten-misread",
    "The 10 is misread",
    "The 10s are wrong. 10 is the only rank with two characters.",
    advice="Print what your code takes as the rank of 10H.",
    points_at="values",
)
