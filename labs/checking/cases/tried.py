"""One case, with what is expected of it and what a student's program did."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from labs.checking.cases.case import CallCase, Case, Outcome, Snippet
from labs.checking.output.comparison import Mismatch, Outputs
from labs.checking.output.numbers import Rounding
from labs.checking.plans import Plan

NEARLY = 0.5  # what a case is worth if its answer is right, but not in every way

Fault = Literal["", "ending", "output", "file", "status", "raised", "value", "arguments", "changes"]
Compare = Callable[[Sequence[Outputs]], list[Mismatch | None]]


class Tried(NamedTuple):
    case: Case
    wanted: Outcome
    check: str
    number: int | None  # among the published cases, as `labs run` takes it
    rounding: Rounding
    is_exact: bool
    got: Outcome = Outcome()
    plan: Plan | None = None  # of a run
    fault: Fault = ""
    worth: float = 1
    mismatch: Mismatch | None = None  # in its output or a file. With no fault, it is of wording.
    file: str = ""

    @property
    def function(self) -> str | None:
        """The one that it calls. It is "" for a snippet, and None for a run."""
        if isinstance(self.case, CallCase):
            return self.case.function.name
        return "" if isinstance(self.case, Snippet) else None

    def failing(self, fault: Fault, worth: float = 0) -> "Tried":
        return self._replace(fault=fault, worth=worth)


def with_output_compared(tried: Sequence[Tried], compare: Compare) -> list[Tried]:
    """These must be all the cases that print alike, since together they show what is wording."""
    outputs = [
        Outputs(
            each.got.pieces,
            each.wanted.pieces,
            each.case.given,
            each.rounding,
            each.is_exact,
            bool(each.wanted.status),
        )
        for each in tried
    ]
    judged = []
    for each, mismatch in zip(tried, compare(outputs) if outputs else [], strict=True):
        is_wrong = mismatch and not mismatch.is_wording
        if not each.fault or (is_wrong and each.fault == "value" and each.wanted.value is None):
            each = (each.failing("output", _worth(mismatch, each)) if is_wrong else each)._replace(
                mismatch=mismatch
            )
        judged.append(each)
    return judged


def _worth(mismatch: Mismatch | None, tried: Tried) -> float:
    """Capitals are only a matter of form where they are not those of the input."""
    is_data = mismatch and mismatch.wanted.lower() in tried.case.given.lower()
    what = mismatch and mismatch.what
    return NEARLY if what == "decimals" or (what == "capitals" and not is_data) else 0
