import random
import time

def card_value(n):
    rank = (n - 1) % 13
    if rank == 0: return 11
    if rank > 8: return 10
    return rank + 1

def card_name(n):
    rank = (n - 1) % 13
    letter = {0: "A", 10: "J", 11: "Q", 12: "K"}
    return (letter[rank] if rank in letter else str(rank + 1)) + "HCSD"[(n - 1) // 13]

def best(hand):
    low = sum(1 if card_value(c) == 11 else card_value(c) for c in hand)
    if any(card_value(c) == 11 for c in hand) and low + 10 <= 21:
        return low + 10
    return low

player = []
dealer = []

def deal_to(hand):
    while True:
        c = random.randint(1, 52)
        if c not in player + dealer:
            break
        print("[debug] clash on", c)
    hand.append(c)
    time.sleep(0.01)
    print("The", "player" if hand is player else "dealer", "draws:", card_name(c))
    print("[debug]", player, dealer)

if __name__ == "__main__":
    print("Aces are 1 or 11 (I did the challenge!)")
    for h in [player, dealer, player, dealer]:
        deal_to(h)
    state = "me"
    while state != "done":
        if state == "me":
            if best(player) > 21: state = "done"
            elif input("Your total is %d. What do you do?\n> " % best(player)) == "h": deal_to(player)
            else: state = "them"
        elif best(dealer) < 17: deal_to(dealer)
        else: state = "done"
    a, b = best(player), best(dealer)
    print("Player:", a, "| Dealer:", b)
    print("Result:", "House Wins!" if a > 21 or a < b <= 21 else "Push" if a == b else "Player Wins!")
    print("Run me again to see if you win next time")
