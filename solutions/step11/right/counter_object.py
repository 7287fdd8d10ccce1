# A class does the counting, on a copy of the list, and the functions wrap it.
class Counter:
    def __init__(self):
        self.count = 0

    def see(self, card):
        match card[:-1]:
            case "2" | "3" | "4" | "5" | "6":
                self.count += 1
            case "7" | "8" | "9":
                pass
            case _:
                self.count -= 1


def running_count(cards):
    counter, left = Counter(), cards[:]
    while left:
        counter.see(left.pop())
    return counter.count


def high_low_index(count, unseen):
    whole, rest = divmod(100 * count, unseen)
    return whole + 1 if rest and whole < 0 else whole


def bet_size(index):
    return sorted([1, int(index / 2)])[-1]


def should_insure(index):
    return bet_size(index + 1) >= 5
