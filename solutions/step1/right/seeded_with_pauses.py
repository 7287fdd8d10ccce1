import sys
import time
import cstdlib

def main():
    cstdlib.srand(time.time_ns())
    print("warning: no money changes hands", file=sys.stderr)
    total = 0
    for i in range(5):
        input("Press Enter for roll " + str(i + 1) + " of 5... ")
        dice = [int(cstdlib.rand() / (cstdlib.RAND_MAX + 1) * 6) + 1 for _ in range(2)]
        total += sum(dice)
        print("DEBUG", dice)
        print("Player rolled {} + {} = {}   (running total {})".format(*dice, sum(dice), total))

if __name__ == "__main__":
    main()
