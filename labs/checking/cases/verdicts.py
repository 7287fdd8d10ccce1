"""Each case's verdict: what a program did, against what the model did."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary, proxy

from labs.checking.cases.case import Answer, CallCase, Case, Outcome, RunCase, key_of
from labs.checking.cases.suite import Suite, published_cases
from labs.checking.cases.trying import by_function, plan_for_calls, try_calls, try_runs
from labs.checking.output.comparison import Mismatch, Outputs, compare_outputs, to_the_letter
from labs.checking.output.numbers import Rounding
from labs.checking.plans import DEFAULT_SEED, Plan, prompt_key
from labs.checking.program import Function
from labs.checking.trial import Trial

_EXTRA_ANSWERS = ("n", "1", "y")  # tried in turn at a question that the handout does not have
_KEPT_FOR_CHANGING = 0.5  # what a right answer is worth if the call changes its arguments

Fault = Literal["", "ending", "output", "file", "status", "raised", "value", "arguments", "changes"]


class Tried(NamedTuple):
    """One case, with what is expected and what the program did."""

    case: Case
    wanted: Outcome
    number: int | None  # among the published cases, as `labs run` takes it
    got: Outcome | None = None  # None if the program hung too often for it to be tried
    fault: Fault = ""
    mismatch: Mismatch | None = None  # in its output or a file. With no fault, it is of wording.
    file: str = ""
    worth: float = 1
    plan: Plan | None = None  # of a run


class Verdicts:
    """Of one program. All of a step's runs are judged together, as they show what is wording."""

    def __init__(self, trial: Trial) -> None:
        self.trial: Trial = proxy(trial)
        self.program, self.key = trial.program, trial.setting.answer_key()
        self.plan = plan_for_calls(list(published_cases(trial.setting.suites)))
        self.extra_prompt = ""  # of a question that had to be answered for the runs to make sense

    def of(self, suite: Suite) -> list[Tried]:
        """The published draw, and then any other."""
        tried = []
        for draw in self._draws:
            cases = draw[suite.name]
            plain = [each.case for each in cases]
            outcomes = try_calls(self.program, plain, self.function, self.plan)
            tried += [each._replace(got=got) for each, got in zip(cases, outcomes, strict=True)]
        for places in by_function([each.case for each in tried]).values():
            judged = self._judge_calls([tried[at] for at in places], suite)
            for at, each in zip(places, judged, strict=True):
                tried[at] = each
        if any(isinstance(each.case, RunCase) for each in tried):
            runs = iter(self._runs[suite.name])
            tried = [next(runs) if isinstance(each.case, RunCase) else each for each in tried]
        return tried

    def function(self, name: str) -> Function:
        """Under the course's name for it, or else the student's."""
        setting = self.trial.setting
        function = setting.wording.function(Function(name))
        return self.trial.named(
            next((f for f in setting.functions if f.name == function.name), function)
        )

    def rounding(self, wanted: Outcome) -> Rounding:
        return Rounding(wanted.halves, *self._arithmetic)

    @cached_property
    def _arithmetic(self) -> tuple[bool, bool]:
        outline = self.key.outline
        if outline.has_float or not self.program.language.is_compiled:
            return outline.rounds, outline.has_float
        from labs.checking.cases.source_facts import has_float

        return outline.rounds, has_float(self.program.own)

    @cached_property
    def _draws(self) -> list[dict[str, list[Tried]]]:
        published = self.key.answers(DEFAULT_SEED) or {}
        other = self.key.answers(self.trial.seed) if self.trial.seed != DEFAULT_SEED else {}
        if other is None:
            self.trial.note("Only the course's published cases are here, whatever the seed.")
        numbers: dict[str, int] = {}
        draws: list[dict[str, list[Tried]]] = [{}]
        count = 0
        for name, answers in published.items():
            draws[0][name] = [Tried(*each, count + at) for at, each in enumerate(answers, 1)]
            count += len(answers)
        if other:
            numbers = {key_of(e.case): e.number or 0 for cases in draws[0].values() for e in cases}
            draws.append(
                {name: [_numbered(e, numbers) for e in answers] for name, answers in other.items()}
            )
        return draws

    # Runs

    @cached_property
    def _runs(self) -> dict[str, list[Tried]]:
        listed = [
            (suite, each)
            for suite in self.trial.setting.suites
            for draw in self._draws
            for each in draw[suite.name]
            if isinstance(each.case, RunCase)
        ]
        judged = self._judge_runs(listed)
        if 2 * _right(judged) < len(judged) and all(each.got for each in judged):
            judged = self._with_an_extra_question(listed, judged)
        runs: dict[str, list[Tried]] = {}
        for (suite, _), each in zip(listed, judged, strict=True):
            runs.setdefault(suite.name, []).append(each)
        return runs

    def _judge_runs(
        self, listed: list[tuple[Suite, Tried]], *extra: tuple[str, str]
    ) -> list[Tried]:
        cases = [each.case for _, each in listed if isinstance(each.case, RunCase)]
        plans = [case.plan._replace(extra_answers=extra) for case in cases]
        tried = [
            each._replace(got=got and _past_a_last_pause(got, each.wanted), plan=plan)
            for (_, each), got, plan in zip(
                listed, try_runs(self.program, plans), plans, strict=True
            )
        ]
        tried = self._with_output_compared(tried, [suite.is_exact for suite, _ in listed])
        written = {name for each in tried for name in each.wanted.files}
        return [self._judge_run(each, written) for each in tried]

    def _judge_run(self, tried: Tried, written: Collection[str]) -> Tried:
        got, wanted = tried.got, tried.wanted
        if got is None or tried.fault:
            return tried
        assert isinstance(tried.case, RunCase)
        before = dict(tried.case.invocation.files)
        for name in sorted({*wanted.files, *got.files}):
            # A file of the student's own, such as a log, is free.
            if name in wanted.files or name in before or (name in written and got.files[name]):
                text, due = (each.files.get(name, before.get(name)) for each in (got, wanted))
                if mismatch := _file_mismatch(text, due, self.rounding(wanted)):
                    return tried._replace(fault="file", mismatch=mismatch, file=name, worth=0)
        if bool(got.status) != bool(wanted.status):
            return tried._replace(fault="status", worth=0)
        return tried

    def _with_an_extra_question(
        self, listed: list[tuple[Suite, Tried]], judged: list[Tried]
    ) -> list[Tried]:
        """A question that the handout does not have takes an answer that was meant for another."""
        asked = {prompt_key(p): p for each in judged if each.got for p in each.got.pieces[:-1]}
        asked.pop("", None)
        models = {prompt_key(piece) for each in judged for piece in each.wanted.pieces[:-1]}
        if any(each.got and each.got.ending and each.got.ending.kind != "crash" for each in judged):
            return judged
        for key in dict.fromkeys([*asked][:3] + [*asked][-1:]) if asked.keys() - models else ():
            for answer in _EXTRA_ANSWERS:
                if _right(self._judge_runs(listed[:: len(listed) // 6 + 1], (key, answer))) > 1:
                    again = self._judge_runs(listed, (key, answer))
                    if 2 * _right(again) > len(again):
                        self.extra_prompt = asked[key].strip().rpartition("\n")[2]
                        return again
        return judged

    # Calls

    def _judge_calls(self, tried: list[Tried], suite: Suite) -> list[Tried]:
        """Those of one function, or the snippets."""
        changes = any(e.wanted.arguments is not None and e.wanted.value is None for e in tried)
        tried = [self._judge_call(each, changes, suite.keeps_arguments, tried) for each in tried]
        if any(each.wanted.output.strip() for each in tried):
            return self._with_output_compared(tried, [suite.is_exact] * len(tried))
        return tried

    def _judge_call(self, tried: Tried, changes: bool, keeps: bool, others: list[Tried]) -> Tried:
        from labs.checking.functions.answers import worth_of
        from labs.checking.program import Call

        got, wanted = tried.got, tried.wanted
        if got is None:
            return tried
        if got.ending:
            return tried._replace(fault="ending", worth=0)
        if not raises_alike(got, wanted):
            return tried._replace(fault="raised", worth=0)
        if not self._is_same(got.value, wanted.value, wanted, others):
            return tried._replace(
                fault="value", worth=worth_of(Call(got.value, got.output), wanted.value)
            )
        if isinstance(tried.case, CallCase) and (got.arguments, wanted.arguments) != (None, None):
            before = tried.case.arguments
            after, due = (
                before if each.arguments is None else each.arguments for each in (got, wanted)
            )
            is_due = keeps or (changes and wanted.value is None and not wanted.raised)
            if is_due and not self._is_same(list(after), list(due), wanted, others):
                fault: Fault = "changes" if keeps else "arguments"
                return tried._replace(fault=fault, worth=_KEPT_FOR_CHANGING * keeps)
        return tried

    def _is_same(self, got: object, value: object, wanted: Outcome, others: list[Tried]) -> bool:
        from labs.checking.values.codec import as_result
        from labs.checking.values.comparison import SINGLE_PRECISION, difference, tolerance_for
        from labs.checking.values.display import written

        rounding = self.rounding(wanted)
        within = (
            tolerance_for(each.wanted.value for each in others)
            if isinstance(value, float)
            else None
        )
        within = SINGLE_PRECISION if rounding.is_single else within or tolerance_for([value])
        if not difference(got, as_result(value)[0], within):
            return True
        return bool(wanted.halves) and rounding.same_text(written(got), written(value))

    # Both

    def _with_output_compared(self, tried: list[Tried], exact: Sequence[bool]) -> list[Tried]:
        def own_words() -> set[str]:
            from labs.checking.cases.source_facts import literal_words

            return literal_words(self.program.own)

        places = [at for at, each in enumerate(tried) if each.got]
        outputs = [
            Outputs(got.pieces, wanted.pieces, case.given, self.rounding(wanted), exact[at])
            for at in places
            for case, wanted, _, got, *_ in [tried[at]]
            if got
        ]
        tried = list(tried)
        for at, mismatch in zip(
            places, compare_outputs(outputs, own_words, lambda: self.key.literals), strict=True
        ):
            each = tried[at]
            if each.got and each.got.ending:
                tried[at] = each._replace(fault="ending", mismatch=mismatch, worth=0)
            elif mismatch and not mismatch.is_wording and (each.worth or _returns_it(each)):
                tried[at] = each._replace(fault="output", mismatch=mismatch, worth=0)
            elif not each.fault:
                tried[at] = each._replace(mismatch=mismatch)
        return tried


_VERDICTS: WeakKeyDictionary[Trial, Verdicts] = WeakKeyDictionary()


def verdicts_of(trial: Trial) -> Verdicts:
    """The same for all of a trial's checks."""
    if trial not in _VERDICTS:
        _VERDICTS[trial] = Verdicts(trial)
    return _VERDICTS[trial]


def _numbered(answer: Answer, numbers: dict[str, int]) -> Tried:
    return Tried(*answer, numbers.get(key_of(answer.case)))


def _right(tried: Sequence[Tried]) -> int:
    return sum(each.got is not None and not each.fault for each in tried)


def _returns_it(tried: Tried) -> bool:
    """Whether it returns something, where the model only prints."""
    return tried.fault == "value" and tried.wanted.value is None


def raises_alike(got: Outcome, wanted: Outcome) -> bool:
    if not (got.raised and wanted.raised):
        return not (got.raised or wanted.raised)
    kind = wanted.raised.kinds[0]
    return kind in got.raised.kinds and (got.raised.is_meant or kind != "Exception")


def _past_a_last_pause(got: Outcome, wanted: Outcome) -> Outcome:
    """`input("Press Enter to exit")` meets the end of input, which is no fault of the program."""
    finding = got.ending and got.ending.finding
    if finding and finding.mistake == "input-has-ended" and finding.lines:
        is_new = prompt_key(got.pieces[-2]) not in {*map(prompt_key, got.pieces[:-2])} - {""}
        if is_new and re.match(r"\s*input\(.*\)\s*(#.*)?$", finding.lines[-1].text):
            return got._replace(ending=None, status=wanted.status)
    return got


def _file_mismatch(got: str | None, wanted: str | None, rounding: Rounding) -> Mismatch | None:
    """Only line ends, and what cannot be seen at the end of a line or a file, are free."""
    if got is None or wanted is None:
        return (
            None if got == wanted else Mismatch("missing" if got is None else "extra", None, None)
        )
    got, wanted = (re.sub(r"[ \t\r]+(?=\n)", "", f"{each.rstrip()}\n") for each in (got, wanted))
    return to_the_letter([got], [wanted], rounding)
