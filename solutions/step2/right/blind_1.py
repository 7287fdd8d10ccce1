import random
import datetime

def main():
    seed = int(input("Seed (0 = clock)? "))
    if not seed:
        seed = datetime.datetime.now().second
    random.seed(seed)
    for turn in range(5):
        m = random.choice(range(1,7))
        n = random.choice(range(1,7))
        print(f"Player rolled {m} + {n} = {m+n}")

if __name__ == '__main__':
    main()
