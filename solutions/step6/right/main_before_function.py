def main():
    print(card_name(1), card_name(52))

def card_name(n):
    suits = ["H", "C", "S", "D"]
    while n > 13:
        n -= 13
        suits.pop(0)
    return ("?A23456789TJQK"[n] + suits[0]).replace("T", "10")

main()
