import random
R = ['A','2','3','4','5','6','7','8','9','10','J','Q','K']
def card_name(n): return R[(n-1)%13] + 'HCSD'[(n-1)//13]
def card_value(n): return [11,2,3,4,5,6,7,8,9,10,10,10,10][(n-1)%13]

def calculate_score(cards):
    vals = [card_value(c) for c in cards]
    if 11 in vals and sum(vals) > 21:
        vals.remove(11)
        vals.append(1)
    return sum(vals)

def compare(u, c):
    if u > 21: return "You went over. You lose 😭"
    if c > 21: return "Opponent went over. You win 😁"
    if u == c: return "Push 🙃"
    return "You win 😃" if u > c else "You lose 😤"

def play_game():
    deck = list(range(1, 53)); random.shuffle(deck)
    user, comp = [], []
    def deal(h, name):
        h.append(deck.pop()); print(f"{name} draws {card_name(h[-1])}")
    for _ in range(2):
        deal(user, "Player"); deal(comp, "Dealer")
    while calculate_score(user) <= 21:
        print(f"   current score: {calculate_score(user)}")
        if input("Type 'h' to get another card, type 's' to pass: ") != 'h':
            while calculate_score(comp) < 17:
                deal(comp, "Dealer")
            break
        deal(user, "Player")
    print(compare(calculate_score(user), calculate_score(comp)))

if __name__ == "__main__":
    play_game()
