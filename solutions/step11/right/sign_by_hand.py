# Camel case, whole numbers only, 0 and 1 for booleans, and debug lines.
def runningCount(cards):
    low = 0
    high = 0
    i = 0
    while i < len(cards):
        if len(cards[i]) == 3 or not cards[i][0].isdigit():
            high = high + 1
        elif cards[i][0] < "7":
            low = low + 1
        i = i + 1
    print("low", low, "high", high)
    return low - high


def highLowIndex(count, unseen):
    if count < 0:
        return -(-count * 100 // unseen)
    return count * 100 // unseen


def betSize(index):
    bet = 1
    while 2 * (bet + 1) <= index:
        bet += 1
    return bet


def shouldInsure(index):
    if index > 8:
        return 1
    else:
        return 0


print(runningCount(["2H", "KS"]))
input("Press Enter to finish")
