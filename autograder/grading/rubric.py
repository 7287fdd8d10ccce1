"""The rubric: its entries as they now stand, who has which, and the scores that follow.

A student's mark names an entry and holds none of its points, so changing the entry rescores
everyone who has it.
"""

from collections.abc import Callable, Container, Iterable, Mapping

from autograder.gradebook.records import Mark, RubricEntry
from autograder.policy.grades import Scores

GIVEN, WITHHELD = 1.0, 0.0  # a rubric mark's `points`
FIRST_LABEL = "1"
COUNTS_UP = "up"  # the label of no real entry. While it stands, its item is scored up from 0.


class Rubric:
    def __init__(self, history: Iterable[RubricEntry], points: Mapping[str, float]) -> None:
        """Each item starts with one entry, which gives full marks or leaves the checker's."""
        last = {entry.slot: entry for entry in history}
        self.counting_up = {
            item for (item, label), it in last.items() if label == COUNTS_UP and not it.is_removed
        }
        first = (
            RubricEntry(item, FIRST_LABEL, "Good work", most * (item in self.counting_up))
            for item, most in points.items()
        )
        self._last = {entry.slot: entry for entry in first} | last
        self._entries = [entry for entry in self._last.values() if entry.label != COUNTS_UP]
        self._in_force = [entry for entry in self._entries if not entry.is_removed]

    def entry(self, item: str, label: str) -> RubricEntry | None:
        """Its latest version, even if that removes it."""
        return self._last.get((item, label))

    def entries(self, item: str, with_removed: bool = False) -> list[RubricEntry]:
        entries = self._entries if with_removed else self._in_force
        return [entry for entry in entries if entry.item == item]

    def applied(
        self, marks: Iterable[Mark], mistakes_in: Callable[[str], Container[str]]
    ) -> list[RubricEntry]:
        """One student's entries: those given to them, and those that go with their mistakes."""
        said = {(mark.item, mark.label): mark.points for mark in marks if mark.kind == "rubric"}

        def has(entry: RubricEntry) -> bool:
            if entry.mistake:  # it goes when the mistake does, even if it was given by hand
                return said.get(entry.slot) != WITHHELD and entry.mistake in mistakes_in(entry.item)
            return said.get(entry.slot) == GIVEN

        return list(filter(has, self._in_force))


def rubric_scores(
    entries: Iterable[RubricEntry], points: Mapping[str, float], shares: Scores
) -> dict[str, float]:
    """Add each item's entries to its starting score: a step at 80% of 10, with -1, scores 7."""
    moves: dict[str, float] = {}
    for entry in entries:
        moves[entry.item] = moves.get(entry.item, 0) + entry.points
    return {
        item: round(min(max(share * points[item] + move, 0), points[item]), 2)
        for item, move in moves.items()
        if item in points and (share := shares.get(item)) is not None
    }
