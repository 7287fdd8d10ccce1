import random
from step6 import card_name

a, b = random.sample(range(1, 53), 2)
print("Your hand:", card_name(a), card_name(b))
