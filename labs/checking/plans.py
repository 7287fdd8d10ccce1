"""What one run of a program can see. All of it follows from that game's seed."""

import random
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

DEFAULT_SEED = 210  # of the checks that students run

_BITS = 2**64 - 1
_EARLIEST_NS = 1_200_000_000 * 10**9  # the clock shows a moment between 2008 and 2033,
_SPAN_NS = 800_000_000 * 10**9  # which still fits a C int
_ONE_AFTERNOON_NS = 1_700_056_800 * 10**9
SAME_HOUR = range(1000, 1020)  # games played minutes apart, which a seed from the date makes alike


class Streak(NamedTuple):
    """A run of luck: after `start` draws, each of the next `length` repeats the one `lag` back.

    Any fair generator can do this, so the rules must still hold. It brings up rare cases
    at once: a very long game, or the same thing drawn three times over.
    """

    start: int
    lag: int
    length: int


class Invocation(NamedTuple):
    """A run as a shell would make it, where input ends after the plan's last answer.

    Each read at the end is a question with no answer, and more than `PAUSES` of those end the run.
    What goes to standard error is part of the output, as it is on a screen.
    """

    args: tuple[str, ...] = ()  # after the program's own name
    files: tuple[tuple[str, str], ...] = ()  # each one's path and text, put over any given files


class Plan(NamedTuple):
    seed: int  # names this game in `labs run`
    clock_ns: int  # the time when the run begins
    entropy: int  # 64 bits, from which the system's random bytes and the process id follow
    answers: tuple[str, ...] | None = None  # typed in turn; None gives every pause an empty line
    shift: int = 0  # added to each seed that the program gives, and to an unseeded generator's
    streak: Streak | None = None
    extra_answers: tuple[tuple[str, str], ...] = ()  # (prompt, answer), typed ahead of `answers`
    drifts: bool = False  # with a `shift`, every seeding starts its generator somewhere new
    invocation: Invocation | None = None

    @classmethod
    @lru_cache(maxsize=4096)  # a whole class plays the same games
    def of(cls, seed: int) -> "Plan":
        clock_ns = _EARLIEST_NS + scramble(3 * seed) % _SPAN_NS
        if seed in SAME_HOUR:
            clock_ns = _ONE_AFTERNOON_NS + SAME_HOUR.index(seed) * 151 * 10**9 + clock_ns % 10**9
        return cls(seed, clock_ns, scramble(3 * seed + 1))

    @property
    def luck(self) -> int:
        """64 bits for a referee's own choices, unrelated to what the program can see."""
        return scramble(3 * self.seed + 2)

    @property
    def is_moved(self) -> bool:
        """Whether the grader has picked where the generator starts, as `shifted` does."""
        return self.shift > 1

    def shifted(self) -> "Plan":
        """Let the grader pick the generator's starting state, whether or not the program seeds."""
        return self._replace(shift=self.luck % 2**30 + 1)

    def extra_answer_for(self, piece: str) -> str | None:
        """What is typed, in place of the next of `answers`, when the program asks after `piece`.

        A prompt is lower-case ASCII letters, and the piece's own must end with it. An empty one
        fits only a piece with no letters. Asking for more than `PAUSES` extra_answers ends the run.
        """
        if not self.extra_answers:
            return None
        letters = re.sub("[^A-Za-z]+", "", piece).lower()
        for prompt, answer in self.extra_answers:
            if letters.endswith(prompt) if prompt else not letters:
                return answer
        return None


def last_words(output: str, letter: str = r"[^\W\d]") -> str:
    """The last line that has a letter on it."""
    rows = (row for row in reversed(output.split("\n")) if re.search(letter, row))
    return next(rows, "").strip()[-200:]


@lru_cache(maxsize=1024)
def prompt_key(output: str) -> str:
    """The prompt that ends this output, as `Plan.extra_answers` has it: "Bet $5? " gives "bet"."""
    return re.sub("[^A-Za-z]+", "", last_words(output, "[A-Za-z]")).lower()[-24:]


def scramble(number: int) -> int:
    """64 well-mixed bits (SplitMix64), the same on every machine and Python version."""
    bits = (number + 1) * 0x9E3779B97F4A7C15 & _BITS
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _BITS
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _BITS
    return bits ^ bits >> 31


def game_seeds(check_seed: int) -> Iterator[int]:
    """Different six-digit seeds. A text seed is hashed, so they cannot give a secret one away."""
    generator = random.Random(f"vegas-labs {check_seed}")
    used = set()
    while True:
        seed = 100_000 + int(generator.random() * 900_000)
        if seed not in used:
            used.add(seed)
            yield seed
