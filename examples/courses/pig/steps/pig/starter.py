"""Pig. Read the handout with: labs show pig"""

import random

# TODO: play turns until the score is 20 or more.
