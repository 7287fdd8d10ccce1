import random as rd

def show_money(p_wins, h_wins):
    total = p_wins*5 - h_wins*5
    if total > 0:
        print("You won ${}!".format(total))
    if total < 0:
        print("Pay ${} to the cashier please".format(abs(total)))
    if total == 0:
        print("Even steven")

def throw():
    x = rd.randrange(1,7)
    y = rd.randrange(1,7)
    print("Player rolled {} + {} = {}".format(x,y,x+y))
    return x+y

def chase(point):
    t = throw()
    if t == point: return True
    if t in (2,3,7,12): return False
    return chase(point)

def casino(me, them):
    t = throw()
    if t in (7,11) or (t not in (2,3,12) and chase(t)):
        print("You win :)")
        me += 1
    else:
        print("You lose :(")
        them += 1
    if input("one more? y or n\n") == "y":
        casino(me, them)
    show_money(me, them)

if __name__ == '__main__':
    casino(0,0)
