from itertools import product

NAMES = dict(enumerate((f"{r}{s}" for s, r in product("HCSD", ["A", *range(2, 11), *"JQK"])), 1))
card_name = lambda n: NAMES[n]
