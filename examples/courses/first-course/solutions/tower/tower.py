floors = int(input("How many floors? "))
for floor in range(1, floors + 1):
    print(" " * (floors - floor) + "/\\" * floor)
