import thorp_tables

def read_cell(cell, index):
    match cell:
        case "Y":
            return True
        case "-":
            return False
        case "1*":
            return index in range(1, 11)
        case "24*":
            return index < 24
        case "6*":
            return not (-2 <= index <= 6)
        case _:
            return index > int(cell)

def play_soft(total, up, index, can_double):
    if total >= 19:
        return "stand"
    if can_double and total in thorp_tables.DOUBLE_SOFT:
        if read_cell(thorp_tables.DOUBLE_SOFT[total][up], index):
            return "double"
    if total in thorp_tables.STAND_SOFT:
        if read_cell(thorp_tables.STAND_SOFT[total][up], index):
            return "stand"
    return "hit"

def play_hard(total, up, index, can_double):
    if total >= 18:
        return "stand"
    if can_double and total in thorp_tables.DOUBLE_HARD:
        if read_cell(thorp_tables.DOUBLE_HARD[total][up], index):
            return "double"
    if total in thorp_tables.STAND_HARD:
        if read_cell(thorp_tables.STAND_HARD[total][up], index):
            return "stand"
    return "hit"

def choose_move(total, soft, up, index, can_double, can_split):
    if can_split:
        card = 11 if soft else total // 2
        if read_cell(thorp_tables.SPLIT[card][up], index):
            return "split"
    if soft:
        return play_soft(total, up, index, can_double)
    return play_hard(total, up, index, can_double)
