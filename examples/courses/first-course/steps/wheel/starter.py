# Read the handout with: labs show wheel

# TODO: ask for a bet, spin the wheel, and say who wins.
