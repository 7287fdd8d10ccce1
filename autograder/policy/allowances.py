"""What the term allows each student in one lab.

`term/following.py` keeps it in the lab's gradebook, so that a grade still needs nothing else.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

TERM_SETTING = "term"
Attempts = Literal["", "latest", "best"]


class Allowance(NamedTuple):
    extra_days: float = 0  # on every due time
    least_left: float = 0  # of their late days, as this lab begins. These two differ where it
    most_left: float = 0  # is not known how many an earlier lab took.
    taken_by: str = ""  # such as "lab1 took 2"


class TermRules(NamedTuple):
    file: str = ""  # term.toml, from the gradebook's folder
    late_days: int = 0
    attempts: Attempts = ""
    allowances: Mapping[str, Allowance] = {}  # by student, where it is not the usual one
    counted: Sequence[str] = ()  # the earlier labs whose late days have been seen
    moves: Mapping[str, str] = {}  # by student: the last time that the term moved their grade here

    def allowance(self, student_id: str) -> Allowance:
        return self.allowances.get(student_id) or Allowance(0, self.late_days, self.late_days)


def rules_from(setting: Any) -> TermRules:
    rules = TermRules(*setting or ())
    return rules._replace(allowances={it: Allowance(*own) for it, own in rules.allowances.items()})
