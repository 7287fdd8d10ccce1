while True:
    try:
        bet = int(input("Your bet? "))
    except ValueError:
        print("Whole dollars only")
        continue
    if 5 <= bet <= 500:
        break
    print("Outside the limits")
print(f"Bet taken: ${bet}")
