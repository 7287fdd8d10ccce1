"""Comparing what a student's function returns with the right answers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from labs.checking.diagnosis.evidence import CallEvidence, Diagnosis
from labs.checking.functions.calling import calls_past_stops, is_a_crash, judge_of_calls
from labs.checking.mistakes import Failed, Finding, Line, Mistake, mistake_of
from labs.checking.program import Call, Calls, CannotSend, Function
from labs.checking.trial import Trial, call_text, stopped
from labs.checking.values import codec
from labs.checking.values.comparison import (
    SINGLE_PRECISION,
    USUAL,
    Difference,
    Tolerance,
    difference,
    kind_of,
    tolerance_for,
)
from labs.checking.values.display import contrast, described, shown, written
from labs.errors import GraderError

PRINTS_NOT_RETURNS = Mistake(
    "prints-instead-of-returning",
    "A function prints its answer, and returns nothing",
    "{name}() prints, but it returns nothing, so the caller gets None. `print` only shows a "
    "value. `return` gives it to the rest of the program.",
    points_at="words",
)
RETURNS_NOTHING = Mistake(
    "returns-nothing",
    "A function returns nothing",
    "This call got None. A function gives that back when it does not reach a `return` with a "
    "value.",
    advice="Follow this call through your function, and see where it ends.",
    symptom=True,
    points_at="returns",
)
WRONG_TYPE = Mistake(
    "wrong-type",
    "A function returns the wrong kind of value",
    "{name}() must return {wanted}, but it returned {got}.",
)
WRONG_ANSWER = Mistake(
    "wrong-answer",
    "A function returns a wrong answer",
    "{name}() is wrong for {wrong} of the {tried} cases tried.",
    advice="Follow the first of these through your code by hand.",
    symptom=True,
)
ONE_ANSWER = Mistake(
    WRONG_ANSWER.name,
    WRONG_ANSWER.title,
    "{name}() returned the same answer in all {tried} cases tried. Its answer must depend on what "
    "it is given.",
    symptom=True,
)
REMEMBERS = Mistake(
    "remembers-between-calls",
    "The same call gives different answers",
    "{name}() gave two different answers for the same call. So it keeps something from one call "
    "to the next.",
    advice="Look for a total or a list that is made outside it. Each call must start with a new "
    "one.",
    points_at="memory",
)

_ASKED_AGAIN = 12  # of the first cases, before and after all the others
_SMALL = 1000  # items in an answer that is worth asking for again
_MOST_ITEMS = 4 * codec.MOST_ITEMS  # in all the right answers together
_ONE_MISTAKE = 0.5  # the least share for a function that works, but for one known mistake
_PRINTED = 0.7  # what a right answer is worth if it is printed, and not returned
_NO_ANSWER = Call(codec.Opaque("crash", "nothing"), "")
_IMMUTABLE = frozenset((int, float, str, bool, type(None)))
# What an author's function raises when it is given a student's value of an unforeseen shape.
_UNFORESEEN = (
    ArithmeticError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
    codec.Unsendable,
)

Arguments = Sequence[Any]
Working = Callable[..., str] | None  # says where a case's right answer comes from
Answer = Callable[..., object]
Normalize = Callable[[Any], object] | None
Rivals = Mapping[Mistake, Callable[..., bool]]


class Throughout:
    """A rival's test, for a mistake that would spoil most cases. A few wrong ones are not it."""

    def __init__(self, fits: Callable[..., bool]) -> None:
        self.fits = fits

    def __call__(self, *arguments: Any, **named: Any) -> bool:
        return self.fits(*arguments, **named)


class Verdict(NamedTuple):
    """On a function that got some cases wrong."""

    finding: Finding
    share: float  # of the points that it keeps
    failing: Sequence[Arguments]  # the cases that the finding accounts for
    passing: Sequence[Arguments]


class Wrong(NamedTuple):
    case: Arguments
    call: Call
    answer: object
    meant: object  # the call's value, and then the answer, as the step's `normalize` reads them
    wanted: object
    difference: Difference


def expect(
    trial: Trial,
    function: Function,
    cases: Sequence[Arguments],
    right: Answer,
    rivals: Rivals | None = None,
    working: Working = None,
    explain_crash: Callable[[Finding], Finding] = lambda crash: crash,
    *,
    normalize: Normalize = None,
    tolerance: float | None = None,
) -> None:
    """Fail unless the function agrees with `right` on all cases, which go simplest first.

    A rival is a known mistake, with a test `(got, *arguments)` for the wrong answers that it gives.
    The check keeps a share of its points for the cases that are right. `explain_crash` may put a
    crash in the step's own terms. Two values that `normalize` makes the same are the same, as "Hit"
    and "hit" are with `str.lower`. Floats may be out by `tolerance`, or that share of their size.
    """
    known = trial.function_calls.setdefault(function.name, {})
    function, cases = trial.named(function), list(cases)
    answers, sizes = _right_answers(trial, function, cases, right)
    within = tolerance_for(answers) if tolerance is None else Tolerance(tolerance, tolerance)
    if tolerance is None and trial.program.language.is_compiled and function.return_type == "float":
        within = SINGLE_PRECISION

    def text(*case: object) -> str:
        return call_text(function, case)

    few = cases[: len([*takewhile(lambda size: size < _SMALL, sizes[:_ASKED_AGAIN])])]
    calls, crash = _calls_past_crashes(trial, function, [*few, *cases, *few])
    trial.evidence = CallEvidence(function, trial.plan_for_calls(), [], few)
    start, end = len(few), len(few) + len(cases)
    before, calls, after = calls[:start], calls[start:end], calls[end:]
    for case, first, *again in zip(few, before, calls, after, strict=False):
        for call in again if not crash else ():
            if not _is_steady(first.value, call.value, normalize, within):
                require_steady(function.name, text(*case), first.value, call.value)
    wrong = judge(function, text, cases, calls, answers, rivals or {}, working, normalize, within)
    if wrong:
        known.update(zip(map(written, cases), calls, strict=True))
        finding = explain_crash(crash.finding) if crash else wrong.finding
        evidence = CallEvidence(function, trial.plan_for_calls(), wrong.failing, wrong.passing)
        if crash and isinstance(crash.evidence, CallEvidence):
            evidence = evidence._replace(failing=[*crash.evidence.failing, *wrong.failing])
        is_right = partial(
            gives_answer, dict(zip(map(id, cases), answers, strict=True)), normalize, within
        )
        trial.evidence = evidence._replace(judge=judge_of_calls(function, evidence.plan, is_right))
        if wrong.share < 1 or finding.mistake not in trial.charged:
            trial.deduct(finding, keeps=wrong.share)


def gives_answer(
    answers: Mapping[int, object], normalize: Normalize, within: Tolerance, case: Any, call: Call
) -> bool:
    """`answers` are by the id of a case."""
    answer = answers[id(case)]
    is_right = not difference(call.value, answer, within)
    return not call.raised and (is_right or not _wrong(case, call, answer, normalize, within))


def judge(
    function: Function,
    text: Callable[..., str],
    cases: Sequence[Arguments],
    calls: Sequence[Call],
    answers: Sequence[object],
    rivals: Rivals,
    working: Working = None,
    normalize: Normalize = None,
    within: Tolerance = USUAL,
) -> Verdict | None:
    """Compare results that are already in. `text` words a case as the student should see it."""
    verdicts = [
        difference(call.value, answer, within) and _wrong(case, call, answer, normalize, within)
        for case, call, answer in zip(cases, calls, answers, strict=True)
    ]
    wrong = [each for each in verdicts if isinstance(each, Wrong)]
    if not wrong:
        return None
    is_right = [each is None for each in verdicts]
    variety = len({written(call.value) for call in calls})
    is_constant = variety == 1 < len({*map(written, answers)}) and len(calls) > 3
    symptom = ONE_ANSWER if is_constant else WRONG_ANSWER
    finding, examples = _finding(function, text, wrong, answers, rivals, working, symptom)
    passing = [case for case, holds in zip(cases, is_right, strict=True) if holds]
    mistake = mistake_of(finding)
    worths = [
        holds or worth_of(call, answer)
        for holds, call, answer in zip(is_right, calls, answers, strict=True)
    ]
    share = share_of(answers, worths)
    if mistake and mistake in rivals and len(examples) == len(wrong):  # it accounts for them all
        if mistake.brief:
            share = 1
        elif variety > max(2, len({*map(written, answers)}) / 2):
            share = max(share, _ONE_MISTAKE)
    return Verdict(finding, share, [each.case for each in examples], passing)


def _right_answers(
    trial: Trial, function: Function, cases: Sequence[Arguments], right: Answer
) -> tuple[list[object], list[int]]:
    """With their sizes. They come first, so that no error of the author's is told as a mistake."""
    if not cases:
        raise GraderError(f"The checks have no cases for {function.name}().")
    answers, sizes = [], []
    for case in cases:
        if not isinstance(case, tuple | list):
            why = f"a case is a tuple of arguments, such as ({shown(case)},)"
            raise CannotSend(function.name, [case], why)
        try:
            arguments = _copy_of(case)
        except codec.Unsendable as error:
            raise CannotSend(function.name, case, error) from None
        try:
            answer, size = codec.as_result(right(*arguments))
            trial.program.require_possible(function, case, answer)
        except codec.Unsendable as error:
            raise CannotSend(function.name, case, f"in its right answer, {error}") from None
        answers.append(answer)
        sizes.append(size)
    if sum(sizes) > _MOST_ITEMS:
        why = f"with the other cases, the right answers hold over {_MOST_ITEMS:,} items"
        raise CannotSend(function.name, cases[-1], why)
    return answers, sizes


def _copy_of(case: Arguments) -> Arguments:
    """The arguments as the student's function gets them, for a function of the author's to use."""
    if _IMMUTABLE.issuperset(map(type, case)):
        return case
    rest = [each for each in case if type(each) not in _IMMUTABLE]
    if all(type(each) is list and _IMMUTABLE.issuperset(map(type, each)) for each in rest):
        return [each.copy() if type(each) is list else each for each in case]  # a quicker way
    return codec.unpack_arguments(codec.pack_arguments(case)[0])


def _wrong(
    case: Arguments, call: Call, answer: object, normalize: Normalize, within: Tolerance
) -> Wrong | None:
    """For a result that differs from its answer, unless `normalize` forgives that."""
    wanted = codec.as_result(normalize(answer))[0] if normalize else answer
    if wanted is None and answer is not None:
        raise GraderError(f"`normalize` must return a value, but gave None for {shown(answer)}.")
    meant = _as_meant(call.value, normalize)
    found = difference(meant, wanted, within)
    return found and Wrong(case, call, answer, meant, wanted, found)


def _as_meant(got: object, normalize: Normalize) -> object:
    if normalize is None or got is None or isinstance(got, codec.Opaque):
        return got  # or `bool` would make an answer of a missing `return`
    try:
        return codec.as_result(normalize(got))[0]
    except _UNFORESEEN:
        return got


def _is_steady(first: object, again: object, normalize: Normalize, within: Tolerance) -> bool:
    if not difference(first, again, within):
        return True
    return not difference(_as_meant(first, normalize), _as_meant(again, normalize), within)


def _calls_past_crashes(
    trial: Trial, function: Function, cases: Sequence[Arguments]
) -> tuple[list[Call], Diagnosis | None]:
    """A case that crashes gets no answer, and the rest are still tried. Returns the first crash."""
    plan, first = trial.plan_for_calls(), None
    results = calls_past_stops(trial.program, function, cases, plan)
    for at, calls in enumerate(results):
        if isinstance(calls, Calls):
            evidence = (
                CallEvidence(function, plan, [cases[at]], cases[:at]) if calls.began else None
            )
            first = first or Diagnosis(stopped(calls, call_text(function, cases[at])), evidence)
            if not is_a_crash(calls):
                trial.evidence = first.evidence
                raise Failed(first.finding)
    made = [_NO_ANSWER if isinstance(each, Calls) else each for each in results]
    return made + [_NO_ANSWER] * (len(cases) - len(made)), first


def worth_of(call: Call, answer: object) -> float:
    """Of a call that did not return its answer. It may have printed it."""
    printed = call.output.strip() == (answer if type(answer) is str else written(answer))
    return _PRINTED * (printed and call.value is None)


def share_of(answers: Sequence[object], worths: Sequence[float]) -> float:
    """Cases with the same right answer are a group, and every group counts alike.

    Giving one answer to everything is right for one group, so that much earns nothing.
    """
    groups: dict[str, list[float]] = {}
    for answer, worth in zip(answers, worths, strict=True):
        groups.setdefault(written(answer), []).append(worth)
    held = sum(sum(group) / len(group) for group in groups.values())
    return max(held - 1, 0) / (len(groups) - 1) if len(groups) > 1 else held


def _finding(
    function: Function,
    text: Callable[..., str],
    wrong: list[Wrong],
    answers: Sequence[object],
    rivals: Rivals,
    working: Working,
    symptom: Mistake,
) -> tuple[Finding, list[Wrong]]:
    """With the wrong answers that it accounts for."""
    first, kinds = wrong[0], dict.fromkeys(map(kind_of, answers))
    if kind_of(first.meant) != kind_of(first.wanted) and kind_of(first.meant) not in kinds:
        lines = _lines(text, first, working)
        return _wrong_kind(function, first.call, " or ".join(kinds), lines), wrong
    if 2 * len(wrong) < len(answers):
        rivals = {each: fits for each, fits in rivals.items() if not isinstance(fits, Throughout)}
    mistake, examples = _diagnosis(wrong, rivals)
    different = {text(*each.case): each for each in examples[:12]}
    finding = (mistake or symptom).finding(
        excerpt=tuple(
            line for each in [*different.values()][:3] for line in _lines(text, each, working)
        ),
        where=f"{function.name}()",
        name=function.name,
        wrong=len(wrong),
        tried=len(answers),
    )
    return finding, examples


def require_steady(name: str, asked: str, first: object, again: object) -> None:
    if difference(first, again) and written(first) != written(again):
        excerpt = (
            Line(f"{asked} returned {shown(first)}"),
            Line(f"{asked} returned {shown(again)}", "when asked again"),
        )
        raise Failed(REMEMBERS.finding(excerpt=excerpt, where=f"{name}()", name=name))


def wrong_kind(function: Function, asked: str, call: Call, wanted: str) -> Failed:
    """For a call, worded as `asked`, that did not return what is `wanted`, such as "a number"."""
    line = Line(f"{asked} returned {shown(call.value)}")
    return Failed(_wrong_kind(function, call, wanted, [line]))


def _wrong_kind(function: Function, call: Call, wanted: str, lines: list[Line]) -> Finding:
    mistake = WRONG_TYPE
    if call.value is None:
        mistake = PRINTS_NOT_RETURNS if call.output.strip() else RETURNS_NOTHING
    printed = [Line(text[:160], "printed") for text in call.output.strip().split("\n")[:1] if text]
    return mistake.finding(
        excerpt=(*printed, *lines),
        where=f"{function.name}()",
        name=function.name,
        wanted=wanted,
        got=described(call.value),
    )


def _diagnosis(wrong: list[Wrong], rivals: Rivals) -> tuple[Mistake | None, list[Wrong]]:
    """The first rival that accounts for everything; or, if several share it, the first case's."""
    for mistake, fits in rivals.items():
        if all(_accounts_for(fits, each) for each in wrong):
            return mistake, wrong
    if all(any(_accounts_for(fits, each) for fits in rivals.values()) for each in wrong):
        shares = [
            (mistake, [each for each in wrong if _accounts_for(fits, each)])
            for mistake, fits in rivals.items()
            if _accounts_for(fits, wrong[0])
        ]
        return max(shares, key=lambda share: len(share[1]))
    return None, wrong


def _accounts_for(fits: Callable[..., bool], wrong: Wrong) -> bool:
    if isinstance(wrong.meant, codec.Opaque) or kind_of(wrong.meant) != kind_of(wrong.wanted):
        return False
    try:
        return fits(wrong.meant, *_copy_of(wrong.case))
    except _UNFORESEEN:
        return False


def _lines(text: Callable[..., str], wrong: Wrong, working: Working) -> list[Line]:
    lines = contrast(text(*wrong.case), wrong.call.value, wrong.answer, wrong.difference)
    if working:
        noted = next(at for at, line in enumerate(lines) if line.note)
        note = f"{lines[noted].note} ({working(*_copy_of(wrong.case))})"
        lines[noted] = lines[noted]._replace(note=note)
    return lines
