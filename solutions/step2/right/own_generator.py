from random import Random

def rolls(generator):
    for _ in range(5):
        yield generator.choices(range(1, 7), k=2)

def main():
    answer = int(input("seed> "))
    for dice in rolls(Random(answer or None)):
        print("Player rolled", " + ".join(map(str, dice)), "=", sum(dice))

if __name__ == "__main__":
    main()
