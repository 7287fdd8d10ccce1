def prize_in(prizes, total):
    return prizes.get(str(total), 0)
