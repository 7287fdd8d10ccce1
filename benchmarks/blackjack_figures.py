"""Figures, worked out elsewhere, that a right blackjack engine gives."""

from typing import NamedTuple


class Edge(NamedTuple):
    ev: float
    stderr: float


# Basic strategy, no insurance, a fresh shoe each round. The exact ones are from Eric Farmer's
# analyser, given these charts; uk's is from an independent simulation of 2e9 rounds.
EDGES = {
    "reno": Edge(-0.004645, 0),
    "vegas": Edge(-0.004059, 0),
    "uk": Edge(-0.006247, 0.000025),
}

# By up card: the chance of 17, 18, 19, 20, 21, a natural and a bust. One deck, hitting soft 17.
DEALER_TOTALS = {
    2: (0.129779, 0.133108, 0.133172, 0.125623, 0.121973, 0.000000, 0.356345),
    3: (0.123527, 0.131936, 0.124949, 0.124210, 0.117303, 0.000000, 0.378075),
    4: (0.122786, 0.115374, 0.121907, 0.117790, 0.116348, 0.000000, 0.405796),
    5: (0.116656, 0.123838, 0.117448, 0.105239, 0.106858, 0.000000, 0.429961),
    6: (0.116106, 0.113810, 0.116056, 0.109615, 0.106657, 0.000000, 0.437756),
    7: (0.372345, 0.138583, 0.077334, 0.078897, 0.072987, 0.000000, 0.259854),
    8: (0.130857, 0.362989, 0.129445, 0.068290, 0.069791, 0.000000, 0.238627),
    9: (0.121886, 0.103921, 0.357391, 0.122250, 0.061109, 0.000000, 0.233442),
    10: (0.114418, 0.112879, 0.114662, 0.328879, 0.036466, 0.078431, 0.214264),
    11: (0.056121, 0.140951, 0.141483, 0.143747, 0.063578, 0.313725, 0.140394),
}
