RARE = (2, 12)  # déjà vu
