"""The casino's source of chance: SplitMix64, which is small enough for the kernel to share.

Because both engines draw the same numbers, one seed gives one result with numba or without.
"""

import os

STEP = 0x9E3779B97F4A7C15
MIXERS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
_MASK = 2**64 - 1


class Chance:
    def __init__(self, seed: int | None = None, stream: int = 0) -> None:
        """Each `stream` of a seed starts at an unrelated place in the generator's cycle."""
        seed = fresh_seed() if seed is None else seed
        self.state = _mix((_mix(seed & _MASK) + stream * STEP) & _MASK)

    def below(self, n: int) -> int:
        """A number from 0 to n - 1. The chances differ by at most 1 in 2**32."""
        self.state = (self.state + STEP) & _MASK
        return (_mix(self.state) >> 32) * n >> 32

    def die(self) -> int:
        return self.below(6) + 1


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


def _mix(bits: int) -> int:
    bits = (bits ^ bits >> 30) * MIXERS[0] & _MASK
    bits = (bits ^ bits >> 27) * MIXERS[1] & _MASK
    return bits ^ bits >> 31
