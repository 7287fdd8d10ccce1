# Rewrites a copy of the hand, pays in Decimal, and asks for hands with no main guard.
from decimal import Decimal


def points(cards):
    left = list(cards)
    result = []
    while len(left) > 0:
        name = left.pop()
        if len(name) == 3 or name[0] == "J" or name[0] == "Q" or name[0] == "K":
            result.append(10)
        elif name[0] == "A":
            result.append(11)
        else:
            result.append(int(name[0]))
    for i in range(len(result)):
        if result[i] == 11 and sum(result) > 21:
            result[i] = 1
    return result


def hand_value(cards):
    return float(sum(points(cards)))


def is_soft(cards):
    return 11 in points(cards)


def is_natural(cards):
    return sorted(points(cards)) == [10, 11]


def payout(player, dealer, bet):
    times = "0"
    if hand_value(player) <= 21:
        if is_natural(dealer):
            if is_natural(player):
                times = "1"
        elif is_natural(player):
            times = "2.5"
        elif hand_value(dealer) > 21 or hand_value(dealer) < hand_value(player):
            times = "2"
        elif hand_value(dealer) == hand_value(player):
            times = "1"
    return Decimal(times) * bet


typed = input("Your cards: ")
while typed != "":
    print(hand_value(typed.split()))
    typed = input("Your cards: ")
