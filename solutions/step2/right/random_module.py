import random

s = int(input("Seed from 1 to 1000000, or 0 for a surprise: "))
if s != 0:
    random.seed(s)
for i in range(5):
    a, b = random.randint(1, 6), random.randint(1, 6)
    print("Player rolled", a, "+", b, "=", a + b)
