"""One program's verdict on each of a step's cases."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from weakref import WeakKeyDictionary, proxy

from labs.checking.cases.case import CallCase, key_of
from labs.checking.cases.run_verdicts import JudgedRuns, judge_runs
from labs.checking.cases.suite import Suite, published_cases
from labs.checking.cases.tried import Tried
from labs.checking.cases.trying import plan_for_calls, try_calls
from labs.checking.output.comparison import Mismatch, Outputs, compare_outputs
from labs.checking.output.numbers import Rounding
from labs.checking.plans import DEFAULT_SEED
from labs.checking.program import CannotSend, Function
from labs.checking.trial import Trial


class Verdicts:
    def __init__(self, trial: Trial) -> None:
        self._trial: Trial = proxy(trial)
        self._suites, self._key = trial.setting.suites, trial.setting.answer_key()
        self.program, self.plan = trial.program, plan_for_calls(published_cases(self._suites))

    def of(self, suite: Suite) -> list[Tried]:
        """Less any cases that were given up on, after too many hangs."""
        runs = [each for each in self.runs.tried if each.check == suite.name]
        by_function: dict[str | None, list[Tried]] = {}
        for draw in self._draws:
            for each in self.call(
                [e for e in draw if e.check == suite.name and e.function is not None]
            ):
                by_function.setdefault(each.function, []).append(each)
        if not by_function:
            return runs
        from labs.checking.cases.call_verdicts import judge_calls

        keeps = suite.keeps_arguments
        calls = (
            judge_calls(each, self._compare, keeps_arguments=keeps) for each in by_function.values()
        )
        return runs + [each for judged in calls for each in judged]

    @cached_property
    def runs(self) -> JudgedRuns:
        """Those of every check together, since they all show what is wording."""
        every = [each for draw in self._draws for each in draw if each.function is None]
        in_order = [each for suite in self._suites for each in every if each.check == suite.name]
        return judge_runs(self.program, in_order, self._compare)

    def call(self, cases: Sequence[Tried]) -> Iterator[Tried]:
        """With what the program does in them, but not yet judged."""
        for case, wanted, *_ in cases:
            if isinstance(case, CallCase) and self.program.language.is_compiled:
                function = self.function(case.function.name)
                if wanted.raised:
                    why = "only a function in Python can be asked to raise an exception"
                    raise CannotSend(function.name, case.arguments, why)
                self.program.require_possible(function, case.arguments, wanted.value)
        outcomes = try_calls(self.program, [each.case for each in cases], self.function, self.plan)
        return (each._replace(got=got) for each, got in zip(cases, outcomes, strict=True) if got)

    def function(self, name: str) -> Function:
        """Under the course's name for it, or else the student's."""
        setting = self._trial.setting
        named = setting.wording.function(Function(name))
        return self._trial.named(
            next((f for f in setting.functions if f.name == named.name), named)
        )

    @cached_property
    def _draws(self) -> list[list[Tried]]:
        """The published one, and then any other."""
        published = [
            each._replace(number=at) for at, each in enumerate(self._draw(DEFAULT_SEED), 1)
        ]
        if self._trial.seed == DEFAULT_SEED:
            return [published]
        numbers = {key_of(each.case): each.number for each in published}
        other = [
            e._replace(number=numbers.get(key_of(e.case))) for e in self._draw(self._trial.seed)
        ]
        if not other:
            self._trial.note("Only the course's published cases are here, whatever the seed.")
        return [published, other]

    def _draw(self, seed: int) -> Iterator[Tried]:
        answers, outline = self._key.answers(seed) or {}, self._key.outline
        is_single = outline.has_float
        if self.program.language.is_compiled:
            from labs.checking.cases.source_facts import has_float

            is_single |= has_float(self.program.own)
        for suite in self._suites:
            for case, wanted in answers.get(suite.name, ()):
                rounding = Rounding(wanted.halves, outline.rounds, is_single)
                yield Tried(case, wanted, suite.name, None, rounding, suite.is_exact)

    def _compare(self, outputs: Sequence[Outputs]) -> list[Mismatch | None]:
        return compare_outputs(outputs, lambda: self._literals, lambda: self._key.literals)

    @cached_property
    def _literals(self) -> set[str]:
        from labs.checking.cases.source_facts import literal_words

        return literal_words(self.program.own)


_VERDICTS: WeakKeyDictionary[Trial, Verdicts] = WeakKeyDictionary()


def verdicts_of(trial: Trial) -> Verdicts:
    """The same for all of a trial's checks."""
    if trial not in _VERDICTS:
        _VERDICTS[trial] = Verdicts(trial)
    return _VERDICTS[trial]
