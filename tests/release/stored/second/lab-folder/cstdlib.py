"""C's rand() and srand() for Python, with exactly the numbers that Linux (glibc) gives.

    from cstdlib import rand, srand

There is no need to read or change this file: the checker always uses its own copy.
"""

from itertools import islice
from operator import add

RAND_MAX = 2147483647

_numbers: list[int] = []  # each new number is the sum of the 31st and the 3rd from the end


def srand(seed: float) -> None:
    """Choose where the numbers start. The same seed always gives the same numbers."""
    if isinstance(seed, str) or not hasattr(seed, "__int__"):
        raise TypeError(f"srand() needs a whole number, not a {type(seed).__name__}")
    first = int(seed) % 2**32 or 1
    number = first - 2**32 if first > RAND_MAX else first  # C reads the seed as a signed int
    numbers = [first] + [number := number * 16807 % RAND_MAX for _ in range(30)]
    numbers += numbers[:3]
    # glibc makes 310 numbers and throws them away, to hide how alike two close seeds begin.
    numbers.extend(map(add, islice(numbers, 3, 3 + 310), islice(numbers, 31, None)))
    _numbers[:] = numbers[-31:]


def rand() -> int:
    """Return the next number, from 0 to RAND_MAX."""
    if not _numbers:
        srand(1)  # as in C, a program that never seeds starts from seed 1
    number = (_numbers.pop(0) + _numbers[-3]) % 2**32
    _numbers.append(number)
    return number >> 1
