def cardName(number):
    if number <= 13:
        suit = "H"
    elif number <= 26:
        suit = "C"
    elif number <= 39:
        suit = "S"
    else:
        suit = "D"
    rank = number % 13
    if rank == 1:
        return "A" + suit
    elif rank == 11:
        return "J" + suit
    elif rank == 12:
        return "Q" + suit
    elif rank == 0:
        return "K" + suit
    return str(rank) + suit
