def card_name(n: int) -> str:
    if not 1 <= n <= 52:
        raise ValueError("no such card")
    suit, rank = divmod(n - 1, 13)
    print("debug:", suit, rank)
    letter = {0: "A", 10: "J", 11: "Q", 12: "K"}.get(rank, rank + 1)
    return f"{letter}{'HCSD'[suit]}"

if __name__ == "__main__":
    assert card_name(52) == "KD"
    input("Press Enter to finish")
