# Lets Python say when a row is missing or a cell is text, and asks for a hand with no main guard.
import thorp_tables


def look(name, row, up, index, missing=False):
    try:
        cell = getattr(thorp_tables, name)[row][up]
        return index - cell > 0
    except KeyError:
        return missing
    except TypeError:
        if not cell.endswith("*"):
            return cell != "-"
        edge = int(cell[:-1])
        return {1: 0 < index < 11, 24: index < edge, 6: abs(index - 2) > 4}[edge]


def choose_move(total, soft, up, index, can_double=False, can_split=False):
    kind = "SOFT" if soft else "HARD"
    if can_split and look("SPLIT", 11 if soft else total // 2, up, index):
        return "split"
    if can_double and look("DOUBLE_" + kind, total, up, index):
        return "double"
    return "stand" if look("STAND_" + kind, total, up, index, total >= 18) else "hit"


print(choose_move(int(input("Total? ")), False, int(input("Up card? ")), 0))
