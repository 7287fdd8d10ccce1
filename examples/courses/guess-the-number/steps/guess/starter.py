"""Guess the number. Read the handout with: labs show guess"""

from time import time

from cstdlib import rand, srand

# TODO: pick a number, and answer guesses until one is correct.
