import random

def card_name(n):
    return "A 2 3 4 5 6 7 8 9 10 J Q K".split()[(n - 1) % 13] + "HCSD"[(n - 1) // 13]

def card_value(n):
    return [11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10][(n - 1) % 13]

def total(hand):
    values = [card_value(card) for card in hand]
    while sum(values) > 21 and 11 in values:
        values[values.index(11)] = 1
    return sum(values)

def deal(who, hand):
    hand.append(deck.pop())
    print(who, "draws", card_name(hand[-1]))

deck = list(range(1, 53))
random.shuffle(deck)
player, dealer = [], []
for _ in range(2):
    deal("Player", player)
    deal("Dealer", dealer)
while total(player) < 21 and input("h or s? ") == "h":
    deal("Player", player)
if total(player) > 21:
    print("Bust! You lose.")
    exit()
while total(dealer) <= 16:
    deal("Dealer", dealer)
print("Player has", total(player), "and dealer has", total(dealer))
if total(dealer) > 21:
    print("Dealer busts, you win!")
elif total(dealer) > total(player):
    print("Dealer wins.")
elif total(dealer) < total(player):
    print("You win!")
else:
    print("It's a tie.")
