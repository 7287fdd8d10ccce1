"""Step 6: the names of the cards."""

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = ["H", "C", "S", "D"]


def card_name(n):
    """Return the name of card n, from 1 (AH) to 52 (KD)."""
    place = n - 1  # lists count from 0
    return RANKS[place % 13] + SUITS[place // 13]


def main():
    for n in range(1, 53, 12):
        print(f"Card {n} is {card_name(n)}")


if __name__ == "__main__":
    main()
