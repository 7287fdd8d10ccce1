import random

def card_name(n):
    i = 0
    for suit in "HCSD":
        for rank in ["A", *range(2, 11), "J", "Q", "K"]:
            i += 1
            if i == n:
                return f"{rank}{suit}"

def main():
    c1 = random.randint(1, 52)
    c2 = random.randint(1, 52)
    while c1 == c2:
        c2 = (c2 + 12) % 52 + 1
    print("Your hand:", card_name(c1), card_name(c2))

if __name__ == "__main__":
    main()
