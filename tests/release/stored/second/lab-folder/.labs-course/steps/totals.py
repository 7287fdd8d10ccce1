TOTALS = range(2, 13)
