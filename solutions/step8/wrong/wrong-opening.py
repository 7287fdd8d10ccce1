# The player opens with one card.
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

deck = list(range(1, 53))
random.shuffle(deck)
player = draw("Player")
dealer = draw("Dealer")
while player < 21:
    answer = input("Hit or stand? ")
    if answer == "s":
        break
    player += draw("Player")
if player > 21:
    print("House Wins!")
    exit()
while dealer < 17:
    dealer += draw("Dealer")
if dealer > 21 or player > dealer:
    print("Player Wins!")
elif player == dealer:
    print("Push")
else:
    print("House Wins!")
