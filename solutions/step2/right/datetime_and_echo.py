from datetime import datetime
from cstdlib import rand, srand

print("What seed would you like?")
text = input()
while not text.strip().lstrip("-").isdigit():
    text = input("A whole number, please: ")
if int(text) == 0:
    now = int(datetime.now().timestamp())
    print("Using the clock:", now)
    srand(now)
else:
    print("Using seed", text)
    srand(int(text))

n = 1
while n <= 5:
    d1 = 1 + rand() % 6
    d2 = 6 - rand() % 6
    print(f"{n}) Player rolled {d1} + {d2} = {d1 + d2}")
    n += 1
