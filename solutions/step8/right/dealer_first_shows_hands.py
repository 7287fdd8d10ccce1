import random

def cardName(n):
    return "A 2 3 4 5 6 7 8 9 10 J Q K".split()[(n - 1) % 13] + "HCSD"[(n - 1) // 13]

def cardValue(n):
    rank = cardName(n)[:-1]
    if rank == "A":
        return 11
    return 10 if rank in "JQK" else int(rank)

class Hand:
    def __init__(self, owner, deck):
        self.owner, self.deck, self.cards = owner, deck, []

    def hit(self):
        self.cards.append(next(self.deck))
        print(f"{self.owner} draws {cardName(self.cards[-1])} (total {self.total})")

    @property
    def total(self):
        return sum(map(cardValue, self.cards))

    def __str__(self):
        return " ".join(map(cardName, self.cards))

def play():
    deck = iter(random.Random().sample(range(1, 53), 52))
    dealer, player = Hand("Dealer", deck), Hand("Player", deck)
    for hand in (dealer, dealer, player, player):
        hand.hit()
    while player.total <= 21:
        print(f"Your hand: {player}   Dealer's hand: {dealer}")
        choice = input("(h)it or (s)tand: ").lower()
        if choice == "s":
            break
        if choice == "h":
            player.hit()
    else:
        return "House Wins!"
    while dealer.total < 17:
        dealer.hit()
    if dealer.total > 21 or dealer.total < player.total:
        return "Player Wins!"
    return "Push" if dealer.total == player.total else "House Wins!"

if __name__ == "__main__":
    print(play())
