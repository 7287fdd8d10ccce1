# There is a space between the rank and the suit.
def card_name(n):
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    suits = ["H", "C", "S", "D"]
    return ranks[(n - 1) % 13] + " " + suits[(n - 1) // 13]
