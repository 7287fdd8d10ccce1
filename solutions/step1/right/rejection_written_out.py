# No loop over the rolls, and rand() % 8 with the bad values thrown away.
from cstdlib import *

def die():
    n = rand() % 8
    while n == 0 or n == 7:
        n = rand() % 8
    return n

def show():
    x = die()
    y = die()
    print("player rolled " + str(x) + "+" + str(y) + "=" + str(x + y))

show()
show()
show()
show()
show()
exit()
