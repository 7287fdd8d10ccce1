import secrets

def card_name(n):
    faces = {1: "A", 11: "J", 12: "Q", 13: "K"}
    rank = (n - 1) % 13 + 1
    return faces.get(rank, str(rank)) + "HCSD"[(n - 1) // 13]

names = [card_name(n) for n in range(1, 53)]
hand = []
for _ in range(2):
    hand.append(names.pop(secrets.randbelow(len(names))))
print("Your hand:", hand)
print("Cards left:", len(names))
