import random
import time

def roll_dice():
    return sum(random.choices([1, 2, 3, 4, 5, 6], k=2))

def throw():
    input("(press Enter to throw 2 dice)")
    time.sleep(2)
    total = roll_dice()
    print(f"Player rolled {total}.")
    return total

random.seed(time.time())
print("[bold]Craps[/bold] <script>alert(1)</script>")
print("=1+1")
total = point = throw()
won = total in (7, 11)
if total in (4, 5, 6, 8, 9, 10):
    print(f"Point: {point}")
    total = throw()
    while total not in (point, 2, 3, 7, 12):
        total = throw()
    won = total == point
print("Congratulations, you win!" if won else "Sorry, dealer wins.")
