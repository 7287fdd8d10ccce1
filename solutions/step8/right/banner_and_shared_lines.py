import time
from cstdlib import rand, srand

def card_name(n):
    return "A 2 3 4 5 6 7 8 9 10 J Q K".split()[(n - 1) % 13] + "HCSD"[(n - 1) // 13]

def card_value(n):
    r = n % 13
    if r == 1:
        return 11
    elif r == 0 or r > 10:
        return 10
    else:
        return r

srand(int(time.time()))
cards = list(range(1, 53))

def take():
    return cards.pop(rand() % len(cards))

print("BLACKJACK: beat the dealer and you win. Over 21 and the house wins.")
print("Dealer draws to 17. Equal totals are a push.")
a, b, c = take(), take(), take()
print("Player draws " + card_name(a) + ", Player draws " + card_name(b) + ", Dealer draws " + card_name(c))
me = card_value(a) + card_value(b)
him = card_value(c)
playing = me < 21
while playing:
    print("You have", me, "against", him)
    print("Type h to hit or s to stand")
    if input() == "h":
        a = take()
        me += card_value(a)
        print("player draws:", card_name(a))
        playing = me < 21
    else:
        playing = False
while me <= 21 and him < 17:
    time.sleep(1)
    a = take()
    him += card_value(a)
    print("dealer draws:", card_name(a))
if me > 21 or me < him <= 21:
    print(me, "to", him, "- HOUSE WINS")
elif me == him:
    print(me, "to", him, "- PUSH")
else:
    print(me, "to", him, "- PLAYER WINS")
