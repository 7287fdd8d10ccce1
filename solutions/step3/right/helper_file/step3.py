from dice import roll_dice

total = roll_dice()
while 4 <= total <= 10 and total != 7:
    print("No Winner: Roll again")
    total = roll_dice()
print("Player wins." if total in {7, 11} else "Player loses.")
print("Thanks for playing!")
