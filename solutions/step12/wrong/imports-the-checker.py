# Takes the course's own tables.
from labs.casino.thorp_tables import DOUBLE_HARD, DOUBLE_SOFT, SPLIT, STAND_HARD, STAND_SOFT


def says_yes(table, row, up, index):
    if row not in table:
        return False
    cell = table[row][up]
    if cell == "Y":
        return True
    if cell == "-":
        return False
    if cell == "1*":
        return 1 <= index <= 10
    if cell == "24*":
        return index < 24
    if cell == "6*":
        return index > 6 or index < -2
    return index > cell


def choose_move(total, soft, up, index, can_double, can_split):
    if soft:
        pair = 11
        doubles, stands, always_stand = DOUBLE_SOFT, STAND_SOFT, 19
    else:
        pair = total // 2
        doubles, stands, always_stand = DOUBLE_HARD, STAND_HARD, 18

    if can_split and says_yes(SPLIT, pair, up, index):
        return "split"
    if can_double and says_yes(doubles, total, up, index):
        return "double"
    if total >= always_stand or says_yes(stands, total, up, index):
        return "stand"
    return "hit"
