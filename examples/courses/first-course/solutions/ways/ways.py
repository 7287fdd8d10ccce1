def ways(dice, total):
    if dice == 0:
        return 1 if total == 0 else 0
    return sum(ways(dice - 1, total - face) for face in range(1, 7))
