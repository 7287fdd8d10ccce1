def prize(rolls):
    pass
