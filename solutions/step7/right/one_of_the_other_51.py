import time
from cstdlib import rand, srand

def card_name(n):
    suit, rank = divmod(n - 1, 13)
    return ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"][rank] + "HCSD"[suit]

def main():
    srand(time.time_ns() // 1000)
    first = rand() % 52 + 1
    second = rand() % 51 + 1
    if second >= first:
        second += 1
    print("Your hand:", end=" ")
    print(card_name(first), end=" ")
    print(card_name(second))

if __name__ == "__main__":
    main()
