# Left over from trying things out. Its name hides Python's own random module.
print("trying out random numbers")
