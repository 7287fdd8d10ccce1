"""Screening edited programs on a few cases, which costs far less than making the checks."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, repeat, zip_longest
from math import ceil
from statistics import fmean
from typing import Any, NamedTuple

from labs.checking.diagnosis.edits import Edit
from labs.checking.diagnosis.evidence import TOO_LONG, CallEvidence, Evidence, Standing
from labs.checking.functions.calling import calls_past_stops
from labs.checking.mistakes import Failed, Finding, aim_of
from labs.checking.program import Call, Program
from labs.checking.values.display import written

GAMES, _CALLS = 12, 40  # that fail, and as many again that pass
MOST_LINES = 20_000  # in a run, since an edit may make a loop endless
ENOUGH = 0.5  # of the failing cases, for an edit to mend one mistake among several
_FEW = 5  # cases, after which most wrong edits have shown themselves
_SAMPLINGS = 40  # edits that are tried on all of the cases
_FURTHER = 0.9  # what a case counts for, if it only gets as far as another mistake
_MOVES_THE_DICE = "draws", "seeds", "calls"
# What strange output makes a script raise, and what a call does if its function is lost.
_MISLED = ArithmeticError, LookupError, ValueError, Failed


class Score(NamedTuple):
    mended: float = 0  # a share of the failing cases
    spoilt: float = 0  # and of the passing ones

    @property
    def is_perfect(self) -> bool:
        return self == (1, 0)


class Screen:
    """On some of one failure's cases. `lines` is how many the shown one took."""

    def __init__(self, finding: Finding, evidence: Evidence, program: Program, lines: int) -> None:
        self.evidence, self.is_about_dice = evidence, aim_of(finding) in _MOVES_THE_DICE
        self.program, self.keeps_dice = program, False
        self.lines_for_one = 4 * lines + 400
        most = _CALLS if isinstance(evidence, CallEvidence) else GAMES
        failing = [each for each in evidence.failing if each not in evidence.shown]
        both = zip_longest(_some(failing, most), _some(evidence.passing, most))
        self.cases = [*evidence.shown, *(e for pair in both for e in pair if e is not None)]
        program.most_lines, self.samplings = MOST_LINES, _SAMPLINGS
        self.before = self._standings(program, len(self.cases))
        # What only many games show, such as a bias, is left to the checks.
        self.has_judge = bool(evidence.shown and self.before and self.before[0].fault)
        self.outcomes = [] if self.has_judge else outcomes_of(program, evidence, self.cases[:3])
        program.most_lines = 0
        if self.before:
            self._drop_long_cases()

    def score(self, edit: Edit) -> Score:
        self.keeps_dice = isinstance(edit.why, str) and not self.is_about_dice
        with self.program.edited(edit) as variant:
            return self._score(variant) if variant else Score()

    def _score(self, variant: Program) -> Score:
        variant.most_lines = self.lines_for_one
        if self.has_judge and not any(self._worths(variant, 1)):
            return Score()
        variant.most_lines = MOST_LINES
        if not self.has_judge:
            outcomes = outcomes_of(variant, self.evidence, self.cases[:3])
            if None in outcomes or outcomes == self.outcomes:
                return Score()
        first = self._score_on(variant, _FEW)
        if first.mended - first.spoilt < ENOUGH:
            return Score()
        self.samplings -= 1
        return self._score_on(variant, len(self.cases))

    def _drop_long_cases(self) -> None:
        first = self.before[0]
        pairs = [
            (case, was)
            for case, was in zip(self.cases, self.before, strict=True)
            if len(was.history) <= 4 * len(first.history) + 40
            if was.fault != TOO_LONG or first.fault == TOO_LONG
        ]
        self.cases, self.before = [case for case, _ in pairs], [was for _, was in pairs]

    def _score_on(self, variant: Program, count: int) -> Score:
        worths = [
            *zip(self.before[:count], chain(self._worths(variant, count), repeat(0)), strict=False)
        ]
        failing, passing = (
            [worth for was, worth in worths if bool(was.fault) == side] or [1]
            for side in (True, False)
        )
        return Score(fmean(failing), 1 - fmean(passing))

    def _standings(self, program: Program, count: int) -> list[Standing]:
        with suppress(*_MISLED):
            if self.evidence.judge and count:
                return self.evidence.judge(program, self.cases[:count])
        return []

    def _worths(self, variant: Program, count: int) -> list[float]:
        return [*map(self._worth, self.before, self._standings(variant, count))]

    def _worth(self, before: Standing, after: Standing) -> float:
        """A game that has other dice is not mended: it has only been lucky."""
        reached = len(before.history)
        if before.fault and self.keeps_dice and after.history[:reached] != before.history:
            return 0
        is_further = before.fault not in ("", after.fault) and len(after.history) > max(reached, 1)
        return _FURTHER * is_further if after.fault else 1


def _some(cases: Sequence[Any], most: int) -> Sequence[Any]:
    return cases[:: ceil(len(cases) / most) or 1]


def outcomes_of(program: Program, evidence: Evidence, cases: Sequence[Any]) -> list[object]:
    """What it does in each case, unjudged. A crash or a hang is None."""
    if not cases:
        return []
    if isinstance(evidence, CallEvidence):
        try:
            calls = calls_past_stops(program, evidence.function, cases, evidence.plan)
        except Failed:
            return [None]
        return [(written(e.value), e.output) if isinstance(e, Call) else None for e in calls]
    runs = [(run.pieces, run.ending and run.ending.kind) for run in program.play(cases)]
    return [said if kind in (None, "asked") else None for said, kind in runs]
