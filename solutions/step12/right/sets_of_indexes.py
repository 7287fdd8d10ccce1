# Turns every cell, once, into the indexes at which it says yes.
from thorp_tables import DOUBLE_HARD, DOUBLE_SOFT, SPLIT, STAND_HARD, STAND_SOFT

ALL = range(-100, 101)
WORDS = {"Y": ALL, "-": (), "1*": range(1, 11), "24*": range(-100, 24), "6*": set(ALL) - set(range(-2, 7))}
YES = {}
for key, table in [("split", SPLIT), (("double", 0), DOUBLE_HARD), (("double", 1), DOUBLE_SOFT), (("stand", 0), STAND_HARD), (("stand", 1), STAND_SOFT)]:
    for row, cells in table.items():
        for column, cell in cells.items():
            YES[key, row, column] = WORDS[cell] if cell in WORDS else range(cell + 1, 101)


def choose_move(total, soft, up, index, can_double, can_split):
    move = "hit"
    if index in YES.get((("stand", soft), total, up), ALL if total >= 18 else ()):
        move = "stand"
    if can_double and index in YES.get((("double", soft), total, up), ()):
        move = "double"
    if can_split and index in YES["split", total // 2 + 5 * soft, up]:
        move = "split"
    return move
