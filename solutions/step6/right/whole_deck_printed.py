DECK = [rank + suit for suit in "HCSD" for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split()]

def card_name(n):
    return DECK[n - 1]

for n in range(1, 53):
    print(n, card_name(n))
exit()
