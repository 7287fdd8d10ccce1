# The jack and the queen have changed places.
def card_name(n):
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Q", "J", "K"]
    suits = ["H", "C", "S", "D"]
    return ranks[(n - 1) % 13] + suits[(n - 1) // 13]
