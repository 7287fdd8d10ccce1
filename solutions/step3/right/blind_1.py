#!/usr/bin/env python3
import logging, sys
from random import Random
from time import time_ns

logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
luck = Random(time_ns())

def roll_dice():
    faces = []
    while len(faces) < 2:
        bits = luck.getrandbits(3)
        if 1 <= bits <= 6:
            faces.append(bits)
    logging.info("Player rolled %d + %d = %d", *faces, sum(faces))
    return sum(faces)

for total in iter(roll_dice, None):
    if total in (7, 11):
        logging.info("Player Wins!")
        quit()
    if total in (2, 3, 12):
        logging.warning("House Wins!")
        quit()
    logging.info("No Winner : Roll again")
