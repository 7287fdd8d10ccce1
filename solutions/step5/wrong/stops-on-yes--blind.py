import random

def show_money(p_wins, h_wins):
    if h_wins > p_wins:
        print("Pay $", 5 * (h_wins - p_wins), " to the cashier on your way out.", sep='')
    elif h_wins < p_wins:
        print("You won $", 5 * (p_wins - h_wins), "!", sep='')
    else:
        print("You broke even.")

def shoot(point=0):
    one = random.randint(0, 5) + 1
    two = random.randint(0, 5) + 1
    print("Player rolled", one, "+", two, "=", one + two)
    if one + two == point or (not point and one + two in (7, 11)):
        print("Player Wins!\n")
        return 1
    if one + two in (2, 3, 7, 12):
        print("House Wins!\n")
        return 0
    return shoot(point or one + two)

def main():
    chips = 20
    games = wins = 0
    playing = True
    while playing and chips > 0:
        outcome = shoot()
        games += 1
        wins += outcome
        chips += 1 if outcome else -1
        print("chips:", "o" * chips)
        playing = input("Let it ride? ") == "y"
    show_money(wins, games - wins)

if __name__ == "__main__":
    main()
