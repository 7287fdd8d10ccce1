from random import choice

print("*** PIG: reach 20 and you win ***")
score = turn = 0
while score < 20:
    die = choice(range(1, 7))
    print(f"You rolled a {die}!")
    turn = turn + die if die > 1 else 0
    if die == 1 or input(f"{turn} this turn. r or h? ").lower() != "r":
        score, turn = score + turn, 0
        print(f"--- score = {score} ---")
print("YOU WIN")
