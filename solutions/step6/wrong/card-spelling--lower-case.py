# The suits are in small letters.
def card_name(n):
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    suits = ["h", "c", "s", "d"]
    return ranks[(n - 1) % 13] + suits[(n - 1) // 13]
