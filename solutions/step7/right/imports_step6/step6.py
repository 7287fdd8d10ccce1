def card_name(n):
    ranks = "A 2 3 4 5 6 7 8 9 10 J Q K".split()
    return ranks[(n - 1) % 13] + "HCSD"[(n - 1) // 13]

print("Testing:", card_name(1), card_name(52))
