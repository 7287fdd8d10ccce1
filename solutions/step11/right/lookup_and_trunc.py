# A dictionary keyed by first character, exact fractions, and one-line functions.
import math
from fractions import Fraction

TAGS = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys("1JQKA", -1)

running_count = lambda cards: sum(TAGS[card[0]] for card in cards)
high_low_index = lambda count, unseen: math.trunc(Fraction(count, unseen) * 100)
bet_size = lambda index: index >> 1 if index > 1 else 1
should_insure = lambda index: index >= 9
