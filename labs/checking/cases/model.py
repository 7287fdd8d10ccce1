"""The model solution as an answer key. It is run confined, as any program is, and is doubted."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from itertools import zip_longest

from labs.checking.cases import source_facts, stubs
from labs.checking.cases.case import Answer, CallCase, Case, Outcome, RunCase, Snippet, key_of
from labs.checking.cases.suite import Outline, Suite, functions_called, published_cases
from labs.checking.cases.trying import plan_for_calls, try_calls, try_runs
from labs.checking.mistakes import Failed, Finding
from labs.checking.output.numbers import halves
from labs.checking.plans import Plan
from labs.checking.program import OUTPUT_BYTES, WRITTEN_FILES, Function, Program
from labs.checking.running.programs import program_for
from labs.checking.running.python.children import child_with_other_hashes
from labs.checking.running.python.program import PythonProgram
from labs.checking.sources import Sources
from labs.checking.values import codec
from labs.checking.values.comparison import difference
from labs.checking.values.display import written
from labs.errors import AuthorsError

MOST_PRINTED = 500_000  # characters that one check's cases may print and write, in all
# Nobody asks for a function that raises one of these, unless it is by a `raise` of its own.
_BUGS = {"NameError", "AttributeError", "TypeError", "ImportError", "RecursionError", "EOFError"}


class Model:
    def __init__(
        self,
        sources: Sources,
        given: Mapping[str, bytes],
        suites: Sequence[Suite],
        functions: Sequence[Function],
    ) -> None:
        self.sources, self.given, self.suites = sources, given, suites
        self._declared = functions
        self._answers: dict[int, dict[str, list[Answer]] | AuthorsError] = {}

    @cached_property
    def outline(self) -> Outline:
        with self._blamed():
            source = "" if self.sources.language.is_compiled else self.sources.text
        cases = list(published_cases(self.suites))
        called = {case.function.name for case in cases if isinstance(case, CallCase)}
        code = " ".join(case.code for case in cases if isinstance(case, Snippet))
        return Outline(
            stubs.parameters_in(source, called),
            stubs.stubs_in(source, {*called, *re.findall(r"\w+", code)}),
            rounds=source_facts.without_rounding(self.sources) is not None,
            has_float=source_facts.has_float(self.sources),
        )

    @cached_property
    def literals(self) -> set[str]:
        return source_facts.literal_words(self.sources)

    def answers(self, seed: int) -> dict[str, list[Answer]]:
        if seed not in self._answers:
            try:
                self._answers[seed] = self._work_out(seed)
            except AuthorsError as error:  # or a whole class would wait for the same endless loop
                self._answers[seed] = error
        if isinstance(answers := self._answers[seed], AuthorsError):
            raise answers
        return answers

    def _work_out(self, seed: int) -> dict[str, list[Answer]]:
        draws = {suite: suite.draw(seed) for suite in self.suites}
        for suite, cases in draws.items():
            _require_same_draw(suite, cases, suite.draw_again(seed))
        with self._blamed():
            first = self._try(self.sources, draws)
            for suite, cases in draws.items():
                self._require_usable(suite, cases, first[suite])
            second = self._try(self.sources, draws, is_elsewhere=True)
        unrounded = first
        if precise := source_facts.without_rounding(self.sources):
            with suppress(Failed):
                unrounded = self._try(precise, draws)
        answers: dict[str, list[Answer]] = {}
        for suite, cases in draws.items():
            tries = zip(cases, first[suite], second[suite], unrounded[suite], strict=True)
            answers[suite.name] = [self._answer(*each) for each in tries]
        return answers

    def _try(
        self, sources: Sources, draws: Mapping[Suite, list[Case]], *, is_elsewhere: bool = False
    ) -> dict[Suite, list[Outcome | None]]:
        """Elsewhere, it has another time of day, other random numbers and another order in sets."""

        def moved(plan: Plan) -> Plan:
            other = Plan.of(2)._replace(answers=plan.answers, invocation=plan.invocation)
            return other if is_elsewhere else plan

        every = [case for cases in draws.values() for case in cases]
        functions = {each.name: each for each in functions_called(every, self._declared)}
        program: Program = program_for(sources, self.given, list(functions.values()))
        if is_elsewhere and not sources.language.is_compiled:
            program = PythonProgram(sources, self.given, program.functions, child_with_other_hashes)
        plan, tried = moved(plan_for_calls(published_cases(self.suites))), {}
        with closing(program):
            program.prepare()
            for suite, cases in draws.items():
                runs = iter(
                    try_runs(program, [moved(c.plan) for c in cases if isinstance(c, RunCase)])
                )
                calls = try_calls(program, cases, functions.__getitem__, plan)
                tried[suite] = [
                    next(runs) if isinstance(case, RunCase) else outcome
                    for case, outcome in zip(cases, calls, strict=True)
                ]
        return tried

    def _require_usable(
        self, suite: Suite, cases: Sequence[Case], outcomes: Sequence[Outcome | None]
    ) -> None:
        size = 0
        for case, outcome in zip(cases, outcomes, strict=True):
            if outcome is None:  # a later one has the hang that it gave up at
                continue
            size += len(outcome.output) + sum(len(text or "") for text in outcome.files.values())
            if outcome.ending:
                raise self._error(f"fails on {case}.", outcome.ending.finding)
            if why := _why_unusable(outcome, suite.keeps_arguments):
                raise self._error(f"{why}, on {case}.")
            if size > MOST_PRINTED:
                raise self._error(
                    f"prints over {MOST_PRINTED:,} characters for {suite.name}, by {case}."
                )

    def _answer(
        self, case: Case, first: Outcome | None, second: Outcome | None, unrounded: Outcome | None
    ) -> Answer:
        if not (first and second) or second.ending or difference(first.result, second.result):
            raise self._error(
                f"gives different results for {case}, so it leaves something to chance: random "
                "numbers, the clock, the order of a set, or a variable that is never set. For a "
                "game of chance, write a script."
            )
        if unrounded and unrounded is not first and not unrounded.ending:
            first = first._replace(halves=halves(_all_text(first), _all_text(unrounded)))
        return Answer(case, first)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except Failed as failed:
            raise self._error("cannot be run.", failed.finding) from None

    def _error(self, what: str, finding: Finding | None = None) -> AuthorsError:
        """It gives no line of the source, since a student may read it."""
        where = f" ({finding.where})" if finding and finding.where else ""
        error = finding and finding.origin and finding.origin.blanks.get("error")
        cause = f" {finding.title}{where}{f': {error}' if error else ''}." if finding else ""
        return AuthorsError(f"The model solution {self.sources.name} {what}{cause}")


def _require_same_draw(suite: Suite, cases: Sequence[Case], again: Sequence[Case]) -> None:
    for case, other in zip_longest(cases, again):
        if None in (case, other) or key_of(case) != key_of(other):
            raise AuthorsError(
                f"The check {suite.name} made {case or 'no more'} and then, from the same seed, "
                f"{other or 'no more'}. Its cases must follow from `rng` alone."
            )


def _why_unusable(outcome: Outcome, keeps_arguments: bool) -> str:
    if (raised := outcome.raised) and not raised.is_meant and _BUGS & {*raised.kinds}:
        return f"crashes with {raised.kinds[0]}: {raised.text}"
    if keeps_arguments and outcome.arguments is not None:
        return "changes its arguments, though the check says keeps_arguments=True"
    if len(outcome.files) >= WRITTEN_FILES:
        return f"writes {WRITTEN_FILES} files or more"
    if any(len((text or "").encode()) >= OUTPUT_BYTES - 4 for text in outcome.files.values()):
        return f"writes a file of over {OUTPUT_BYTES // 1024} KB"
    try:
        codec.as_result([outcome.value, outcome.arguments])
    except codec.Unsendable:
        return f"gives {written(outcome.value):.80}, which is not plain data, or is too large"
    return ""


def _all_text(outcome: Outcome) -> str:
    files = (text or "" for _, text in sorted(outcome.files.items()))
    return "\n".join([*outcome.pieces, *files, written(outcome.value)])
