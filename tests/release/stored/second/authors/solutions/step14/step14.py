def doubled(face):
    return 2 * face


face = int(input("Which face? "))
print("Player rolled", doubled(face))
