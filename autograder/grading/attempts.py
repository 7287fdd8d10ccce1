"""What each of a student's attempts would earn, and which one counts."""

import math
from collections.abc import Callable

from autograder.gradebook.records import Programs, Record, StoredProgram, work_arrival
from autograder.policy.grades import Terms
from autograder.policy.lateness import DaysLate

ShareOf = Callable[[StoredProgram], float | None]


class Attempts:
    """By the checks alone, since marks by hand are for just one of them.

    None is later than `most_days`, to which a mark by hand has waived their lateness.
    """

    def __init__(
        self, record: Record, terms: Terms, share_of: ShareOf, most_days: float = math.inf
    ) -> None:
        self._record, self._terms, self._share_of = record, terms, share_of
        self._most_days = most_days

    def scores(self, programs: Programs) -> dict[str, float]:
        points = self._terms.points
        return {step: (self._share_of(it) or 0) * points[step] for step, it in programs.items()}

    def days_late(self, programs: Programs) -> DaysLate:
        days = self._terms.days_late(self._record, work_arrival(programs) or self._record.arrival)
        return DaysLate(*(min(each, self._most_days) for each in days))

    def penalty(self, programs: Programs) -> float:
        return self._terms.percents_off(self.days_late(programs))[0] / 100

    def total(self, programs: Programs) -> float:
        return round(sum(self.scores(programs).values()) * (1 - self.penalty(programs)), 2)

    def with_best(self) -> Record:
        """Of two that earn the same, the one that takes fewer late days, and then the later.

        One that could not be checked may be the best, so it is chosen, and leaves the grade blank.
        """
        record = self._record

        def worth(programs: Programs) -> tuple[bool, float, float, float]:
            is_unknown = None in map(self._share_of, programs.values())
            order = (work_arrival(programs) or record.arrival).order
            return is_unknown, self.total(programs), -self.days_late(programs).least, order

        best = max(record.earlier, key=lambda each: worth(each.programs), default=None)
        if best is None or record.refusal or worth(best.programs) <= worth(record.programs):
            return record
        notes = [note for note in record.notes if not note.endswith("the latest was graded.")]
        return record._replace(
            programs=best.programs,
            arrival=work_arrival(best.programs) or record.arrival,
            notes=[*notes, f"The best attempt counts, and that is {best.name}."],
            warnings=[it for it in record.warnings if not it.startswith("Only an earlier attempt")],
            unreadable={},
        )
