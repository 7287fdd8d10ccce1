import random

def roll_dice():
    return int(random.uniform(0, 6)) + int(random.uniform(0, 6)) + 2

def main():
    random.seed()
    while True:
        total = roll_dice()
        print("Player rolled " + str(total))
        match total:
            case 7 | 11:
                print("Player Wins!")
                break
            case 2 | 3 | 12:
                print("House Wins!")
                break
            case _:
                print("No Winner : Roll again")

main()
