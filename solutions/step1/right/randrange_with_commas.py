import random

count = 0
while count < 5:
    a = random.randrange(6) + 1
    b = random.randrange(6) + 1
    print("Player rolled", a, "+", b, "=", a + b)
    count = count + 1
