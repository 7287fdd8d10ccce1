def best(cards, total=0, aces=0):
    if not cards:
        soft = aces > 0 and total <= 11
        return total + 10 * soft, soft
    rank = cards[0].rstrip("HCSD")
    points = int(rank) if rank.isdigit() else 1 if rank == "A" else 10
    return best(cards[1:], total + points, aces + (points == 1))


def hand_value(cards):
    return best(cards)[0]


def is_soft(cards):
    return best(cards)[1]
