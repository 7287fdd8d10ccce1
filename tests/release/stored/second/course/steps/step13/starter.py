from house import JACKPOT


def prize(total):
    return 0
