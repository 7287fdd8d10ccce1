"""Mistakes that any function of a list of cards can make."""

from labs.authoring import Mistake

RETURNS_TOO_SOON = Mistake(
    "returns-inside-loop",
    "Only one card is counted",
    "{name}() is right for one card, but with more it still counts only one of them. A `return` "
    "inside a loop ends the function on the first time round, and a total that is set inside a "
    "loop starts again each time. Look at what is indented under your loop.",
    points_at="stopping",
)
TEN_MISREAD = Mistake(
    "ten-misread",
    "The 10 is misread",
    "The 10s are wrong. Theirs is the only rank with two characters, so the first character of a "
    "name is not always its rank. Print what your code takes as the rank of 10H.",
    points_at="values",
)
