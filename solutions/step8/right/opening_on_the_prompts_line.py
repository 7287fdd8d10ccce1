import random, sys, time
def card_name(n):
    return "A 2 3 4 5 6 7 8 9 10 J Q K".split()[(n-1)%13]+"HCSD"[(n-1)//13]
def card_value(n):
    r=(n-1)%13+1
    return 11 if r==1 else min(r,10)
def tot(h):
    s=sum(map(card_value,h))
    return s
def names(h): return " ".join(map(card_name,h))
deck=list(range(1,53));random.shuffle(deck)
P=[];D=[]
def draw(who,h):
    c=deck.pop()
    h.append(c);cn=card_name(c)
    print(f"{who} draws {cn}",end=" " if len(P+D)<=3 else "\n")
def fin(v):
    p,d=tot(P),tot(D)
    print(v)
    sys.exit()
draw("Player",P);draw("Player",P);draw("Dealer",D)
while tot(P)<=21:
    p,d=tot(P),tot(D)
    ans=input("Hit or stand? ")
    if ans=="s": break
    draw("Player",P)
p,d=tot(P),tot(D)
if p>21:
    fin("House Wins!")
while tot(D)<17:
    draw("Dealer",D)
p,d=tot(P),tot(D)
if d>21:
    fin("Player Wins!")
fin("Player Wins!" if p>d else "House Wins!" if d>p else "Push")
