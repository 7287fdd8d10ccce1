winnings = float(input("Winnings? "))
percent = int(input("Tip, in percent? "))
tip = winnings * percent / 100
print(f"Tip: ${tip:.2f}")
print(f"You keep: ${winnings - tip:.2f}")
