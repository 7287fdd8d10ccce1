RANKS = dict(zip("A 2 3 4 5 6 7 8 9 10 J Q K".split(), [11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]))
DECK = [(rank + suit, value) for suit in "HCSD" for rank, value in RANKS.items()]

def card_name(n):
    return DECK[n - 1][0]

def card_value(n):
    return DECK[n - 1][1]
