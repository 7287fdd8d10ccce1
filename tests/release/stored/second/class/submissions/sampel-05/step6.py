def card_name(n):
    return "A 2 3 4 5 6 7 8 9 10 J Q K".split()[(n - 1) % 13] + "HCSD"[(n - 1) // 13]
