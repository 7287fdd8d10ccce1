# Text cells become functions, and the three questions are a list that is tried in order.
import thorp_tables as t

SPECIAL = {
    "Y": lambda i: True,
    "-": lambda i: False,
    "1*": lambda i: i in range(1, 11),
    "24*": lambda i: i <= 23,
    "6*": lambda i: not -2 <= i <= 6,
}


def choose_move(total, soft, up, index, can_double, can_split):
    questions = [
        ("split", can_split, t.SPLIT, 11 if soft else total / 2, "-"),
        ("double", can_double, t.DOUBLE_SOFT if soft else t.DOUBLE_HARD, total, "-"),
        ("stand", True, t.STAND_SOFT if soft else t.STAND_HARD, total, "Y" if total > 17 else "-"),
    ]
    for move, allowed, table, row, default in questions:
        cell = table.get(row, {}).get(up, default)
        if allowed and SPECIAL.get(cell, lambda i: i > cell)(index):
            return move
    return "hit"
