"""Testing a cause before it is told: make the edit that it implies, and try the program again.

An edit is screened on some of the cases. One that gets through is put to all of the step's checks.
The budget is counted, and not timed, so that a report repeats.
"""

from collections.abc import Sequence
from typing import NamedTuple

from labs.checking.diagnosis.edits import Edit
from labs.checking.diagnosis.evidence import CallEvidence, Evidence
from labs.checking.diagnosis.screening import ENOUGH, GAMES, MOST_LINES, Score, Screen, outcomes_of
from labs.checking.program import Program
from labs.checking.scoring import Scoring
from labs.errors import Disturbed

_SCREENINGS, _CHECKINGS = 600, 4  # for one failure
_FAILURES = 3  # of one program, that get that many
_ALIKE = 60  # more edits of a line that has been found
_HELPFUL = 0.3  # of the failing cases


class Mend(NamedTuple):
    edit: Edit | None = None  # the one that mends the failure
    scoring: Scoring | None = None  # of the program with that edit
    # Other edits of the same line that do as well. With no mend, any that did more good than harm.
    others: Sequence[Edit] = ()


class Experiments:
    """Those on one program."""

    def __init__(self, scoring: Scoring) -> None:
        self.scoring, self.program = scoring, scoring.trial.program
        self._failures = 0

    def mend(self, check: str, evidence: Evidence, edits: Sequence[Edit], lines: int) -> Mend:
        """The first edit that mends all that failed alike, or else the one that mends most.

        `lines` is how many the failure took.
        """
        self._failures += bool(edits)
        if not edits or self._failures > _FAILURES:
            return Mend()
        screen = Screen(self.scoring.own[check], evidence, self.program, lines)
        if not screen.has_judge:  # every edit would get through, and would cost a whole check
            edits = [each for each in edits if not each.is_a_guess]
        edits = [*self.program.prepare_edits(edits[:_SCREENINGS])]
        edit, mended, helped = self._search(check, edits, screen)
        if edit is None or edit.is_telling or not screen.has_judge:
            return Mend(edit, mended, helped)
        alike = [each for each in edits if each.places == edit.places and each.why != edit.why]
        return Mend(edit, mended, [e for e in alike[:_ALIKE] if screen.score(e).is_perfect])

    def is_felt(self, evidence: Evidence, edit: Edit, *, up_to: int | None) -> bool:
        """Whether it changes the failing cases, or the shown game's lines `up_to` that one."""
        others = [] if up_to else evidence.failing or evidence.passing
        cases = [*evidence.shown, *others][:GAMES]

        def seen(program: Program) -> Sequence[object]:
            program.most_lines = MOST_LINES
            if isinstance(evidence, CallEvidence):
                return outcomes_of(program, evidence, cases)
            runs = list(program.play(cases))
            return ["\n".join(run.pieces).split("\n")[:up_to] for run in runs]

        before, self.program.most_lines = seen(self.program), 0
        with self.program.edited(edit) as variant:
            return variant is not None and seen(variant) != before

    def _search(self, check: str, edits: Sequence[Edit], screen: Screen) -> Mend:
        checkings, scores = _CHECKINGS, list[tuple[Score, Edit]]()
        mends: dict[object, tuple[Edit, Scoring]] = {}  # by their places
        for edit in edits:
            if not (checkings and screen.samplings) or self.program.is_worn_out:
                break
            score = Score() if edit.places in mends else screen.score(edit)
            if score.is_perfect:
                checkings -= 1
                if mended := self._checked(check, edit, screen):
                    mends[edit.places] = edit, mended
                    # If there is a new mistake, the edit may have made it. Another may do better.
                    if not (mended.has_new_mistakes(self.scoring) and isinstance(edit.why, str)):
                        return Mend(edit, mended)
            elif score.mended > score.spoilt:
                scores.append((score, edit))
        if mends:
            return Mend(*max(mends.values(), key=lambda each: each[1].total))
        scores.sort(key=lambda each: each[0].spoilt - each[0].mended)
        harmless = (edit for score, edit in scores if score.mended >= ENOUGH and not score.spoilt)
        best = next((each for each in harmless if not each.is_a_guess), None)
        if best and (mended := self._checked(check, best, screen)):
            return Mend(best, mended)
        helped = (edit for score, edit in scores if score.mended >= _HELPFUL)
        return Mend(others=[each for each in helped if not each.alters_the_dice])

    def _checked(self, check: str, edit: Edit, screen: Screen) -> Scoring | None:
        """The edited program's scoring, if the checks bear the screen out."""
        with self.program.edited(edit) as variant:
            assert variant
            try:
                mended = self.scoring.again(variant)
            except Disturbed:
                raise
            except Exception:  # an edit can make a program that no step's author foresaw
                return None
        if mended.does_worse(self.scoring):
            return None
        # Almost any damage stops a crash or a hang, if the program is then wrong in a new way.
        is_rough = not (edit.is_telling and any(each.text for each in edit.changes))
        if is_rough and self.scoring.own[check].lines and mended.has_new_mistakes(self.scoring):
            return None
        if edit.alters_the_dice:  # which may only hide the fault, or put a new one before it
            is_judged = all(each.status != "skipped" for each in mended.results.values())
            is_clean = check not in mended.own and not mended.has_new_mistakes(self.scoring)
            return mended if is_judged and is_clean else None
        if screen.has_judge and isinstance(screen.evidence, CallEvidence):
            # A guess may fit just this check's cases of the function.
            where = self.scoring.own[check].where
            is_lucky = edit.is_a_guess and any(each.where == where for each in mended.findings)
            return None if is_lucky else mended
        is_better = mended.does_better(check, self.scoring, is_screened=screen.has_judge)
        return mended if is_better else None
