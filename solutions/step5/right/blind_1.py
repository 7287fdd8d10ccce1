import random
print("*"*44)
print("  WELCOME TO LUCKY LOU'S  -  $5 a game")
print("  7 or 11 on the first roll and you win!")
print("  2, 3 or 12 and the house wins.")
print("*"*44)
def show_money(p_wins,h_wins):
    m=(p_wins-h_wins)*5
    if m>0: print("You won $"+str(m)+"!")
    elif m<0: print("Pay $"+str(m)[1:]+" to the cashier or Lou breaks your legs")
    else: print("Nobody owes anybody a cent.")
w=0
l=0
go="y"
while go=="y":
    a=random.randint(1,6);b=random.randint(1,6)
    print("Player rolled",a,"+",b,"=",a+b)
    pt=a+b
    if pt==7 or pt==11:
        print("Player Wins!");w+=1
    elif pt in(2,3,12):
        print("House Wins!");l+=1
    else:
        while 1:
            print("   (remember: roll",pt,"and you win, roll 2, 3, 7 or 12 and you lose)")
            a=random.randint(1,6);b=random.randint(1,6)
            print("Player rolled",a,"+",b,"=",a+b)
            if a+b==pt:
                print("Player Wins!");w+=1;break
            if a+b in(2,3,7,12):
                print("House Wins!");l+=1;break
    print("Player wins:",w,"  House wins:",l)
    go=input("Feeling lucky, punk? ")
show_money(w,l)
