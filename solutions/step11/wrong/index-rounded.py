# Uses round().
def running_count(cards):
    count = 0
    for card in cards:
        rank = card[:-1]
        if rank in ["10", "J", "Q", "K", "A"]:
            count -= 1
        elif int(rank) <= 6:
            count += 1
    return count


def high_low_index(count, unseen):
    return round(count * 100 / unseen)


def bet_size(index):
    return max(1, index // 2)


def should_insure(index):
    return index > 8
