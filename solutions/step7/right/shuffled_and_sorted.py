import random

def cardName(n):
    return "A 2 3 4 5 6 7 8 9 10 J Q K".split()[(n - 1) % 13] + "HCSD"[(n - 1) // 13]

deck = list(range(1, 53))
print("Shuffling 52 cards...")
random.shuffle(deck)
hand = sorted([deck.pop(), deck.pop()])
print("YOUR HAND: " + ", ".join(cardName(card) for card in hand) + ".")
