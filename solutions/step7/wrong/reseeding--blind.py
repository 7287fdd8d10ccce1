import random, time
used = []
def card_name(n):
    face = ['A','2','3','4','5','6','7','8','9','10','J','Q','K']
    return (face * 4)[n-1] + ('H'*13 + 'C'*13 + 'S'*13 + 'D'*13)[n-1]
def draw():
    random.seed(time.time())
    c = random.choice([x for x in range(1, 53) if x not in used])
    used.append(c)
    return card_name(c)
if __name__ == "__main__":
    print("Your hand:", draw(), draw())
