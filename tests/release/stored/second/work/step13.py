from house import JACKPOT
from rare import RARE


def prize(total):
    return JACKPOT if total in RARE else 0
