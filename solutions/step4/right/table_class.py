import random
import sys
from dataclasses import dataclass

RED, GREEN, PLAIN = "\x1b[31m", "\x1b[32m", "\x1b[0m"
dice = random.SystemRandom()

def roll_dice():
    a, b = dice.randint(1, 6), dice.randint(1, 6)
    print(f"Player rolled {a}+{b}={a + b}")
    return a + b

@dataclass
class Table:
    winners: frozenset = frozenset({7, 11})
    losers: frozenset = frozenset({2, 3, 12})

    def play(self):
        total = roll_dice()
        if total not in self.winners | self.losers:
            self.winners, self.losers = {total}, self.losers | {7}
            while (total := roll_dice()) not in self.winners | self.losers:
                print("still going", file=sys.stderr)
        return total in self.winners

def main():
    print(f"{GREEN}You win!{PLAIN}" if Table().play() else f"{RED}You lose!{PLAIN}")
    return 0

if __name__ == "__main__":
    sys.exit(main())
