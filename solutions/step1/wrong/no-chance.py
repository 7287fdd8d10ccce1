# The rolls are typed in.
print("Player rolled 2 + 5 = 7")
print("Player rolled 4 + 2 = 6")
print("Player rolled 6 + 2 = 8")
print("Player rolled 5 + 1 = 6")
print("Player rolled 4 + 2 = 6")
