import secrets

VERDICTS = {7: "Player Wins!", 11: "Player Wins!", 2: "Dealer wins", 3: "Dealer wins", 12: "Dealer wins"}

def roll_dice() -> int:
    return sum(secrets.choice(range(1, 7)) for _ in range(2))

def play(turn: int = 1) -> None:
    total = roll_dice()
    print(f"[turn {turn}] Player rolled {total} -> {VERDICTS.get(total, 'No Winner : Roll again')}")
    if total not in VERDICTS:
        play(turn + 1)

if __name__ == "__main__":
    play()
