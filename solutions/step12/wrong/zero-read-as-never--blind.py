from thorp_tables import DOUBLE_HARD, DOUBLE_SOFT, SPLIT, STAND_HARD, STAND_SOFT


def says_yes(table, row, up, index):
    cell = table.get(row, {}).get(up)
    if not cell or cell == "-":
        return False
    if cell == "Y":
        return True
    if cell == "1*":
        return 1 <= index <= 10
    if cell == "24*":
        return index < 24
    if cell == "6*":
        return index > 6 or index < -2
    return index > cell


def choose_move(total, soft, up, index, can_double, can_split):
    pair = total // 2
    if soft:
        pair = 11
    if can_split and says_yes(SPLIT, pair, up, index):
        return "split"
    if can_double and says_yes(DOUBLE_SOFT if soft else DOUBLE_HARD, total, up, index):
        return "double"
    if total >= (19 if soft else 18):
        return "stand"
    if says_yes(STAND_SOFT if soft else STAND_HARD, total, up, index):
        return "stand"
    return "hit"
