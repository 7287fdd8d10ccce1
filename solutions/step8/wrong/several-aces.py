# Only one ace in a hand can drop to 1.
import random

def card_name(n):
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    suits = ["H", "C", "S", "D"]
    return ranks[(n - 1) % 13] + suits[(n - 1) // 13]

def card_value(n):
    rank = (n - 1) % 13 + 1
    if rank == 1:
        return 11
    if rank > 10:
        return 10
    return rank

def draw(who):
    card = deck.pop()
    print(who, "draws", card_name(card))
    return card_value(card)

def total(values):
    if sum(values) > 21 and 11 in values:
        return sum(values) - 10
    return sum(values)

deck = list(range(1, 53))
random.shuffle(deck)
mine = [draw("Player"), draw("Player")]
player = total(mine)
theirs = [draw("Dealer")]
dealer = total(theirs)
while player < 21:
    answer = input("Hit or stand? ")
    if answer == "s":
        break
    mine.append(draw("Player"))
    player = total(mine)
if player > 21:
    print("House Wins!")
    exit()
while dealer < 17:
    theirs.append(draw("Dealer"))
    dealer = total(theirs)
if dealer > 21 or player > dealer:
    print("Player Wins!")
elif player == dealer:
    print("Push")
else:
    print("House Wins!")
