"""Testing chance itself, with a bound on false alarms that holds however long we go on looking.

A gambler bets on the outcomes being uneven. Against fair ones, the chance that the stake is
ever multiplied by K is at most 1/K (Ville's inequality), whenever the betting stops. So a game
may end when it likes, and a doubtful program may be watched for longer.
"""

from collections.abc import Hashable, Mapping
from math import lgamma, log, log1p, sqrt
from typing import Generic, TypeVar

from labs.checking.mistakes import Line

Outcome = TypeVar("Outcome", bound=Hashable)

FALSE_ALARM = 1e-10  # for one tally; no step keeps more than 50
_CAUTIONS = (2, 50, 1000)  # gamblers who expect a gross, a middling and a slight bias


class Tally(Generic[Outcome]):
    """Counts of outcomes, each of which should come up with a known chance."""

    def __init__(self, weights: Mapping[Outcome, float]) -> None:
        whole = sum(weights.values())
        self.chances = {outcome: weight / whole for outcome, weight in weights.items()}
        self.counts = dict.fromkeys(weights, 0)

    @property
    def size(self) -> int:
        return sum(self.counts.values())

    @property
    def _threshold(self) -> float:
        """The false alarms are shared among the bets on all, on each one, and on absences."""
        bets = (len(self.counts) + 1) * len(_CAUTIONS) + len(self.counts)
        return log(bets / FALSE_ALARM)

    def missing(self) -> list[Outcome]:
        """Outcomes that would surely have come up by now."""
        size, threshold = self.size, self._threshold
        return [
            outcome
            for outcome, chance in self.chances.items()
            if not self.counts[outcome] and -size * log1p(-chance) > threshold
        ]

    def is_unfair(self) -> bool:
        size, threshold = self.size, self._threshold
        cells = [(self.counts[outcome], chance) for outcome, chance in self.chances.items()]
        if self._chi_square() < threshold * 0.9:
            return False  # far too even for any bet to have won, and quicker to see
        odd = [(n, p) for n, p in cells if (n - size * p) ** 2 > size * p * threshold / 4]
        games = [cells] + [[(n, chance), (size - n, 1 - chance)] for n, chance in odd]
        return bool(self.missing()) or any(
            _log_winnings(game, caution) > threshold for game in games for caution in _CAUTIONS
        )

    def is_doubtful(self) -> bool:
        """Uneven enough to be worth a longer look. This alone never fails a program."""
        size = self.size
        scarce = any(self.counts[each] < 2 / 3 * (size * p) for each, p in self.chances.items())
        return scarce or self.is_uneven()

    def is_uneven(self) -> bool:
        freedom = len(self.counts) - 1
        return self._chi_square() - freedom > max(2 * sqrt(2 * freedom), self.size / 500)

    def chart(self, notes: Mapping[Outcome, str]) -> tuple[Line, ...]:
        tallest = max(*self.counts.values(), 1)
        return tuple(
            Line(
                f"{outcome!s:>3} {'#' * round(24 * n / tallest):<24} {n:>5}", notes.get(outcome, "")
            )
            for outcome, n in self.counts.items()
        )

    def oddest(self) -> Outcome:
        size = self.size
        return max(self.counts, key=lambda outcome: self._square(outcome, size))

    def expected(self, outcome: Outcome) -> float:
        return self.size * self.chances[outcome]

    def _chi_square(self) -> float:
        size = self.size
        return sum(self._square(outcome, size) for outcome in self.counts) if size else 0.0

    def _square(self, outcome: Outcome, size: int) -> float:
        expected = size * self.chances[outcome]
        return (self.counts[outcome] - expected) ** 2 / expected


def _log_winnings(cells: list[tuple[int, float]], caution: float) -> float:
    """The likelihood of these counts under a Dirichlet mixture, over that under fair chances."""
    size = sum(count for count, _ in cells)
    winnings = lgamma(caution) - lgamma(caution + size)
    for count, chance in cells:
        prior = caution * chance
        winnings += lgamma(prior + count) - lgamma(prior) - count * log(chance)
    return winnings
