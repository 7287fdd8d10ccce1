"""Basic strategy: the best play for someone who does not count."""

from typing import NamedTuple

from labs.casino.cards import ACE, VALUES
from labs.casino.hands import Hand, Move


class BasicStrategy(NamedTuple):
    """Each row has a letter for each up card, 2 to 10 and then the ace.

    H: hit. S: stand. D: double, or else hit. d: double, or else stand. P: split. -: play the
    total. With no row, hit below hard 17 or soft 18.
    """

    hard: dict[int, str]
    soft: dict[int, str]
    pairs: dict[int, str]

    def decide(self, hand: Hand, up: int, index: int, may_double: bool, may_split: bool) -> Move:
        column = VALUES.index(up)
        if may_split and hand.pair in self.pairs and self.pairs[hand.pair][column] == "P":
            return "split"
        row = (self.soft if hand.soft else self.hard).get(hand.total)
        if row is None:
            return "hit" if hand.total < (18 if hand.soft else 17) else "stand"
        if may_double and row[column] in "Dd":
            return "double"
        return "hit" if row[column] in "HD" else "stand"


_STIFF = {12: "HHSSSHHHHH"} | dict.fromkeys((13, 14, 15, 16), "SSSSSHHHHH")
_PAIRS = {ACE: "PPPPPPPPPP", 9: "PPPPP-PP--", 8: "PPPPPPPPPP", 7: "PPPPPP----", 6: "PPPPP-----"}

_RENO = BasicStrategy(
    hard=_STIFF | {10: "DDDDDDDDHH", 11: "DDDDDDDDDD"},
    soft={18: "SSSSSSSHHH"},
    pairs=_PAIRS | {3: "--PPPP----", 2: "-PPPPP----"},
)
_VEGAS = BasicStrategy(
    hard=_STIFF | {9: "HDDDDHHHHH", 10: "DDDDDDDDHH", 11: "DDDDDDDDDH"},
    soft={
        13: "HHHDDHHHHH",
        14: "HHHDDHHHHH",
        15: "HHDDDHHHHH",
        16: "HHDDDHHHHH",
        17: "HDDDDHHHHH",
        18: "SddddSSHHH",
    },
    pairs=_PAIRS | {4: "---PP-----", 3: "PPPPPP----", 2: "PPPPPP----"},
)
# With no hole card, a dealer's natural takes extra bets too, so fewer are made against 10 or A.
_UK = BasicStrategy(
    hard=_VEGAS.hard | {11: "DDDDDDDDHH"},
    soft={18: "SSSSSSSHHH"},
    pairs=_VEGAS.pairs | {ACE: "PPPPPPPPP-", 8: "PPPPPPPP--"},
)
BASIC = {"uk": _UK, "reno": _RENO, "vegas": _VEGAS}
