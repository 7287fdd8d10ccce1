"""The tables of Edward Thorp's complete point count, from *Beat the Dealer*, as plain data.

They follow xblackjack's tables and four other transcriptions, not the book itself. Two cells are
in doubt: some have 0 for hard 16 against 10, and "never" for 4,4 against 6.

A number means: do it if the index is greater than this. A starred cell is one of `FOOTNOTES`.
"""

from collections.abc import Callable
from typing import NamedTuple

Cell = int | str
Rows = dict[int, tuple[Cell, ...]]

ALWAYS = Y = "Y"
NEVER = N = "-"


class Footnote(NamedTuple):
    words: str
    holds: Callable[[int], bool]


FOOTNOTES = {
    "1*": Footnote("from 1 to 10", lambda index: 1 <= index <= 10),
    "24*": Footnote("below 24", lambda index: index < 24),
    "6*": Footnote("above 6 or below -2", lambda index: index > 6 or index < -2),
}

# fmt: off
# By total. Always stand on 18 or more, and never on 11 or less.
STAND_HARD: Rows = {
    #        2     3     4     5     6     7     8     9    10     A
    17: (    Y,    Y,    Y,    Y,    Y,    Y,    Y,    Y,    Y,  -15),
    16: (  -21,  -25,  -30,  -34,  -35,   10,   11,    6,    2,   14),
    15: (  -12,  -17,  -21,  -26,  -28,   13,   15,   12,    8,   16),
    14: (   -5,   -8,  -13,  -17,  -17,   20,   38,    N,    N,    N),
    13: (    1,   -2,   -5,   -9,   -8,   50,    N,    N,    N,    N),
    12: (   14,    6,    2,   -1,    0,    N,    N,    N,    N,    N),
}

# By total. Always stand on 19 or more, and never on 16 or less.
STAND_SOFT: Rows = {
    #        2     3     4     5     6     7     8     9    10     A
    18: (    Y,    Y,    Y,    Y,    Y,    Y,    Y,    N,   12,   -6),
    17: (    N,    N,    N,    N,    N,   29,    N,    N,    N,    N),
}

# By total.
DOUBLE_HARD: Rows = {
    #        2     3     4     5     6     7     8     9    10     A
    11: (  -23,  -26,  -29,  -33,  -35,  -26,  -16,  -10,   -9,   -3),
    10: (  -15,  -17,  -21,  -24,  -26,  -17,   -9,   -3,    7,    6),
    9:  (    3,    0,   -5,  -10,  -12,    4,   14,    N,    N,    N),
    8:  (    N,   22,   11,    5,    5,   22,    N,    N,    N,    N),
    7:  (    N,   45,   21,   14,   17,    N,    N,    N,    N,    N),
    6:  (    N,    N,   27,   18,   24,    N,    N,    N,    N,    N),
    5:  (    N,    N,    N,   20,   26,    N,    N,    N,    N,    N),
}

# By total: 20 is A,9 and 13 is A,2.
DOUBLE_SOFT: Rows = {
    #        2     3     4     5     6     7     8     9    10     A
    20: (    N,   20,   12,    8,    8,    N,    N,    N,    N,    N),
    19: (    N,    9,    5,    1,    0,    N,    N,    N,    N,    N),
    18: (    N,   -2,  -15,  -18,  -23,    N,    N,    N,    N,    N),
    17: ( "1*",   -6,  -14,  -28,  -30,    N,    N,    N,    N,    N),
    16: (    N,   21,   -6,  -16,  -32,    N,    N,    N,    N,    N),
    15: (    N,   19,   -7,  -16,  -23,    N,    N,    N,    N,    N),
    14: (    N,   11,   -3,  -13,  -19,    N,    N,    N,    N,    N),
    13: (    N,   10,    2,  -19,  -13,    N,    N,    N,    N,    N),
}

# By the value of each card: 11 is A,A.
SPLIT: Rows = {
    #        2     3     4     5     6     7     8     9    10     A
    11: (    Y,    Y,    Y,    Y,    Y,  -33,  -24,  -22,  -20,  -17),
    10: (   25,   17,   10,    6,    7,   19,    N,    N,    N,    N),
    9:  (   -3,   -8,  -10,  -15,  -14,    8,  -16,  -22,    N,   10),
    8:  (    Y,    Y,    Y,    Y,    Y,    Y,    Y,    Y,"24*",  -18),
    7:  (  -22,  -29,  -35,    Y,    Y,    Y,    Y,    N,    N,    N),
    6:  (    0,   -3,   -8,  -13,  -16,   -8,    N,    N,    N,    N),
    5:  (    N,    N,    N,    N,    N,    N,    N,    N,    N,    N),
    4:  (    N,   18,    8,    0,    5,    N,    N,    N,    N,    N),
    3:  (  -21,  -34,    Y,    Y,    Y,    Y, "6*",    N,    N,    N),
    2:  (   -9,  -15,  -22,  -30,    Y,    Y,    N,    N,    N,    N),
}
# fmt: on
