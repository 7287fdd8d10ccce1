# Café Royale dice — saved by a Windows editor.
import random

print("¡Olé! Five rolls at the Café Royale")
for i in range(5):
	dice = [random.randint(1, 6), random.randint(1, 6)]
	print(f"Player rolled {dice[0]} + {dice[1]} = {sum(dice)}")
