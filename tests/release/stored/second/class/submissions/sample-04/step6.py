def card_name(n):
    return "AH"
