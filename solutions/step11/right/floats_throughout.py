# Divides first, which loses nothing within one deck, and answers in whole floats.
import math
import re


def running_count(cards):
    text = " ".join(cards)
    return float(len(re.findall("[2-6]", text)) - len(re.findall("10|[JQKA]", text)))


def high_low_index(count, unseen):
    return math.modf(count / unseen * 100)[1]


def bet_size(index):
    return max(index / 2 // 1, 1.0)


def should_insure(index):
    return not index <= 8
