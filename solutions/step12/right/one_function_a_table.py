# Camel case, the starred cells spotted by their hands, capitals in the answers, and debug lines.
from thorp_tables import *


def above(cell, index):
    if type(cell) == str:
        return cell == "Y"
    return cell < index


def wantSplit(total, soft, up, index):
    if total == 16 and up == 10:
        return index < 24
    if total == 6 and up == 8:
        return index > 6 or index < -2
    if total == 12 and soft:
        return above(SPLIT[11][up], index)
    return above(SPLIT[total // 2][up], index)


def wantDouble(total, soft, up, index):
    if soft and total == 17 and up == 2:
        return index >= 1 and index <= 10
    if soft:
        return 13 <= total <= 20 and above(DOUBLE_SOFT[total][up], index)
    return 5 <= total <= 11 and above(DOUBLE_HARD[total][up], index)


def wantStand(total, soft, up, index):
    if soft:
        return total > 18 or (total > 16 and above(STAND_SOFT[total][up], index))
    return total > 17 or (total > 11 and above(STAND_HARD[total][up], index))


def chooseMove(total, soft, up, index, canDouble, canSplit):
    print("thinking about", total, "against", up)
    if canSplit and wantSplit(total, soft, up, index):
        move = "Split"
    elif canDouble and wantDouble(total, soft, up, index):
        move = "Double"
    elif wantStand(total, soft, up, index):
        move = "Stand"
    else:
        move = "Hit"
    return move
