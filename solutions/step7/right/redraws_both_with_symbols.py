from random import randint

SYMBOLS = str.maketrans("HCSD", "♥♣♠♦")

def card_name(n):
    return "A,2,3,4,5,6,7,8,9,10,J,Q,K".split(",")[(n - 1) % 13] + "HCSD"[(n - 1) // 13]

print("A♠ Welcome to the card table A♠")
x = y = 0
while x == y:
    x, y = randint(1, 52), randint(1, 52)
print(f"Your hand: \033[1m{card_name(x)}\033[0m and \033[1m{card_name(y)}\033[0m")
print((card_name(x) + " " + card_name(y)).translate(SYMBOLS))
