"""From a case that went wrong to what the student reads, and the evidence to trace it by."""

import re
import shlex
from collections.abc import Sequence

from labs.checking.cases import mistakes
from labs.checking.cases.case import CallCase, Outcome, RunCase, Snippet
from labs.checking.cases.side_by_side import NEW_LINE, SPACE, Lines, differs_unseen, side_by_side
from labs.checking.cases.trying import as_sent, try_calls
from labs.checking.cases.verdicts import Tried, raises_alike, verdicts_of
from labs.checking.diagnosis.evidence import CallEvidence, Diagnosis, GameEvidence
from labs.checking.functions.answers import judge
from labs.checking.functions.arguments import changed_argument
from labs.checking.functions.calling import calls_past_stops
from labs.checking.functions.objects import in_terms_of_objects
from labs.checking.games.phrases import Reader
from labs.checking.games.tolerances.questions import EXTRA_QUESTION
from labs.checking.games.transcript import Transcript, screen_lines
from labs.checking.mistakes import Failed, Finding, Line, Mistake
from labs.checking.output.comparison import Mismatch
from labs.checking.output.numbers import decimals_of, is_number, value_of
from labs.checking.plans import Plan
from labs.checking.program import Call, Calls, Function, Run
from labs.checking.trial import Trial
from labs.checking.values.comparison import difference, kind_of
from labs.checking.values.display import call_text, contrast, shown

_FILE_LINES, _ANSWERS_SHOWN, _WIDEST = 6, 20, 160
_NO_PHRASES = Reader([])
_BY_MISMATCH = {
    "missing": mistakes.MISSING_OUTPUT,
    "extra": mistakes.EXTRA_OUTPUT,
    "second": mistakes.SECOND_ANSWER,
    "blank": mistakes.BLANK_LINES,
    "words": mistakes.OTHER_WORDS,
    "order": mistakes.OTHER_ORDER,
    "letter": mistakes.NOT_TO_THE_LETTER,
}


def diagnosis_of(one: Tried, tried: Sequence[Tried], trial: Trial) -> Diagnosis:
    """`tried` are all of its check's cases."""
    wrong = sum(bool(each.fault) for each in tried)
    count = f"{wrong} of the {len(tried)} cases tried went wrong, and this is the simplest."
    count = count if wrong > 1 else f"This is the only one that went wrong, of {len(tried)} tried."
    if isinstance(one.case, RunCase):
        finding = _run_finding(one, count)
        finding = finding._replace(excerpt=(*input_lines(one, trial), *finding.excerpt))
    else:
        finding = _call_finding(one, tried, trial, count)
    return Diagnosis(_with_replay(finding, one, trial), evidence_of(one, tried, trial))


def extra_question(one: Tried, trial: Trial) -> Diagnosis:
    prompt, game = verdicts_of(trial).extra_prompt, transcript_of(one)
    marks = {row: "extra question" for row, text in game.prompts.items() if prompt in text}
    finding = EXTRA_QUESTION.finding(excerpt=game.excerpt(marks), prompt=f"the question `{prompt}`")
    return Diagnosis(
        _with_replay(finding, one, trial), GameEvidence(game, marks, [], [], title=_title(one))
    )


def evidence_of(one: Tried, tried: Sequence[Tried], trial: Trial) -> GameEvidence | CallEvidence:
    alike = [each for each in tried if _function_of(each) == _function_of(one) and each is not one]
    failing = [one, *(each for each in alike if each.fault and each.fault == one.fault)]
    passing = [each for each in alike if not each.fault]
    if isinstance(one.case, RunCase):
        wrong, right = ([e.plan for e in cases if e.plan] for cases in (failing, passing))
        is_missing = bool(one.mismatch and one.mismatch.got_row is None)
        return GameEvidence(
            transcript_of(one), marks_of(one), wrong, right, is_missing, _title(one)
        )
    verdicts, name = verdicts_of(trial), _function_of(one)
    # A trace stops at an exception, so the other cases that raise one are left out.
    failed, passed = (
        [as_sent(e.case) for e in cases if e is one or not (e.got and e.got.raised)]
        for cases in (failing, passing)
    )
    function = verdicts.function(name) if name else None
    return CallEvidence(function, verdicts.plan, failed, passed, _title(one))


def input_lines(one: Tried, trial: Trial) -> list[Line]:
    """What the program was given."""
    if not isinstance(one.case, RunCase):
        return list(map(Line, _asked(one, trial).split("\n")))
    typed, (args, files) = one.case
    lines = [Line(f"Arguments: {shlex.join(args)}"[:_WIDEST])] if args else []
    for name, text in files:
        rows = text.removesuffix("\n").split("\n")
        more = (
            [f"... {len(rows)} lines in all"] if len(rows) > _FILE_LINES + 1 else rows[_FILE_LINES:]
        )
        lines.append(Line(f"{name} holds:" if text else f"{name} is empty"))
        lines += [Line(f"  {row}"[:_WIDEST]) for row in (*rows[:_FILE_LINES], *more) if text]
    if not typed:
        return lines or [Line("Nothing is typed")]
    answers = [
        each if re.fullmatch(r"[^\s,\"]+", each) else f'"{each[:_WIDEST]}"' for each in typed
    ]
    more = [f"... {len(typed)} in all"] * (len(typed) > _ANSWERS_SHOWN)
    read, due = (len(each.pieces) - 1 for each in (one.got or one.wanted, one.wanted))
    is_short = one.fault in ("output", "status") and read < min(due, len(typed))
    note = f"your program read only {read} of these" if is_short else ""
    ends = ", and then input ends" * (due > len(typed))
    return [*lines, Line(f"Typed: {', '.join(answers[:_ANSWERS_SHOWN] + more)}{ends}", note)]


def transcript_of(one: Tried, outcome: Outcome | None = None) -> Transcript:
    outcome = outcome or one.got or Outcome()
    plan = one.plan or Plan.of(1)
    plan = plan._replace(extra_answers=()) if outcome is one.wanted else plan
    return Transcript(Run(plan, outcome.pieces, ending=outcome.ending), _NO_PHRASES)


def marks_of(one: Tried) -> dict[int, str]:
    """What is wrong, by the line of its transcript."""
    mismatch = one.mismatch
    if one.fault not in ("output", "") or not mismatch or mismatch.got_row is None:
        return {}
    notes = {
        "extra": "not due",
        "second": "a second answer",
        "order": "comes later",
        "blank": "see the blank lines above",
    }
    return {
        mismatch.got_row: notes.get(mismatch.what) or f"should be {mismatch.wanted.strip():.80}"
    }


def _run_finding(one: Tried, count: str) -> Finding:
    got, wanted, mismatch = one.got, one.wanted, one.mismatch
    assert got
    if got.ending:
        rows = side_by_side(_screen(one, wanted), _screen(one, got)[:12], None)
        return got.ending.finding._replace(comparison=rows)
    if one.fault == "status":
        said = "it failed" if got.status else "all went well"
        due = "1, or any other number but 0" if wanted.status else "0"
        finding = mistakes.WRONG_STATUS.finding(got=got.status, said=said, wanted=due, count=count)
        return finding._replace(
            comparison=side_by_side(_screen(one, wanted), _screen(one, got), None)
        )
    assert mismatch
    return (
        _file_finding(one, mismatch, count) if one.fault == "file" else _output_finding(one, count)
    )


def _output_finding(one: Tried, count: str) -> Finding:
    mismatch = one.mismatch
    assert mismatch and one.got
    mistake = _BY_MISMATCH.get(mismatch.what) or _kind_of_wrong(mismatch.got, mismatch.wanted)
    texts = {"got": f"{mismatch.got.strip():.80}", "wanted": f"{mismatch.wanted.strip():.80}"}
    finding = mistake.finding(excerpt=(), where="", count=count, **texts)
    return _with_rows(finding, _screen(one, one.wanted), _screen(one, one.got), mismatch)


def _kind_of_wrong(got: str, wanted: str) -> Mistake:
    if is_number(got) and is_number(wanted):
        places = sorted([decimals_of(got), decimals_of(wanted)])
        is_close = abs(value_of(got) - value_of(wanted)) <= 0.51 * 10 ** -places[0] * bool(
            places[0]
        )
        return (
            mistakes.WRONG_DECIMALS
            if is_close and places[0] != places[1]
            else mistakes.WRONG_OUTPUT
        )
    if got.casefold() == wanted.casefold():
        return mistakes.WRONG_CAPITALS
    is_spacing = "".join(got.split()) == "".join(wanted.split())
    return mistakes.WRONG_SPACING if is_spacing else mistakes.WRONG_OUTPUT


def _file_finding(one: Tried, mismatch: Mismatch, count: str) -> Finding:
    assert isinstance(one.case, RunCase) and one.got
    before = dict(one.case.invocation.files).get(one.file)
    got, wanted = (each.files.get(one.file, before) for each in (one.got, one.wanted))
    what = "differed from what is expected, where it is marked"
    if got is None or wanted is None:
        what = "was not there" if got is None else "was there, and in this case it must not be"
    elif one.file not in one.wanted.files:
        what = "had been changed, and it must be left as it was"
    finding = mistakes.WRONG_FILE.finding(where=one.file, file=one.file, what=what, count=count)
    due, has = (list(enumerate(screen_lines((each or "").rstrip()))) for each in (wanted, got))
    return _with_rows(finding, due, has, None if None in (got, wanted) else mismatch)


def _with_rows(finding: Finding, wanted: Lines, got: Lines, mismatch: Mismatch | None) -> Finding:
    rows = side_by_side(wanted, got, mismatch)
    text = "".join(cell.text for row in rows for cell in row if cell.end)
    legend = [f"{SPACE} is a space"] * (SPACE in text) + [f"{NEW_LINE} ends a line"] * (
        NEW_LINE in text
    )
    if legend and mismatch and differs_unseen(mismatch):
        finding = finding._replace(message=f"{finding.message} Above, {' and '.join(legend)}.")
    return finding._replace(comparison=rows)


def _screen(one: Tried, outcome: Outcome) -> Lines:
    """Its transcript, less lines that hold nothing but what was typed, and idle blank ones."""
    game, keeps_blanks = transcript_of(one, outcome), one.mismatch and one.mismatch.what == "blank"
    typed = {row for row, piece in game.prompts.items() if not piece.rpartition("\n")[2].strip()}
    lines = ((row, text) for row, text in enumerate(game.lines) if row not in typed)
    return [(row, text) for row, text in lines if text.strip() or keeps_blanks]


def _call_finding(one: Tried, tried: Sequence[Tried], trial: Trial, count: str) -> Finding:
    got, wanted, asked = one.got, one.wanted, _asked(one, trial)
    assert got
    *setup, last = asked.split("\n")
    name, context = last.partition("(")[0], tuple(map(Line, setup))
    where = f"{name}()" if isinstance(one.case, CallCase) else ""
    crashes = got.ending or (got.raised and not got.raised.is_meant and not wanted.raised)
    if crashes and (crash := _crash(one, trial)):
        tried_here = (*context, Line(last, "the checker tried this"))
        return crash._replace(excerpt=(*tried_here, *crash.excerpt))
    did = f"raised {got.raised.kinds[0]}" if got.raised else f"gave {shown(got.value)}"
    if one.fault in ("raised", "value") and _is_right_alone(one, trial):
        excerpt = (*context, Line(f"{last} {did}", "after the cases before it"))
        return mistakes.LEFT_OVER.finding(excerpt=excerpt, where=where)
    if one.fault == "raised":
        due = f"raise {wanted.raised.kinds[0]}" if wanted.raised else f"give {shown(wanted.value)}"
        kinds = {
            side: each.raised and each.raised.kinds[0]
            for side, each in (("got", got), ("wanted", wanted))
        }
        mistake = mistakes.WRONG_EXCEPTION if wanted.raised else mistakes.REFUSES
        excerpt = (*context, Line(f"{last} {did}", f"should {due}"))
        return mistake.finding(excerpt=excerpt, where=where, count=count, **kinds)
    if one.fault in ("output", ""):
        finding = _output_finding(one, count)
        if got.value is not None and wanted.value is None and not got.output.strip() and where:
            finding = mistakes.RETURNS_NOT_PRINTS.finding(name=name)._replace(
                comparison=finding.comparison
            )
        return finding._replace(excerpt=(*context, Line(last)), where=where)
    if isinstance(one.case, CallCase):
        return _function_finding(one, tried, trial, count)
    found = difference(got.value, wanted.value)
    assert found
    lines = contrast(last, got.value, wanted.value, found, verb="is")
    return mistakes.WRONG_VALUE.finding(excerpt=(*context, *lines), count=count)


def _function_finding(one: Tried, tried: Sequence[Tried], trial: Trial, count: str) -> Finding:
    assert isinstance(one.case, CallCase) and one.got
    verdicts, before = verdicts_of(trial), one.case.arguments
    function = verdicts.function(one.case.function.name)
    if one.fault == "changes":
        return changed_argument(function, before, one.got.arguments or before)
    if one.fault == "arguments":
        after, due = (each.arguments or before for each in (one.got, one.wanted))
        got, wanted = next(
            (pair for pair in zip(after, due, strict=False) if difference(*pair)), (after, due)
        )
        why = " Giving the parameter a new value changes nothing for the caller." * (
            not one.got.arguments
        )
        excerpt = (
            Line(_asked(one, trial)),
            Line(f"left it as {shown(got)}", f"should be {shown(wanted)}"),
        )
        kind = kind_of(wanted).partition(" ")[2]
        return mistakes.ARGUMENT_NOT_CHANGED.finding(
            excerpt=excerpt,
            where=f"{function.name}()",
            name=function.name,
            kind=kind,
            why=why,
            count=count,
        )
    return _wrong_value(function, one, tried)


def _wrong_value(function: Function, one: Tried, tried: Sequence[Tried]) -> Finding:
    """Told as `expect` tells it, with the simplest cases first."""
    own = [e for e in tried if _function_of(e) == _function_of(one) and e.fault in ("", "value")]
    own = [each for each in own if not each.wanted.raised]
    own.sort(key=lambda each: (each is not one, len(each.case.given)))
    calls = [
        Call(e.got.value, e.got.output) if e.fault and e.got else Call(e.wanted.value, "")
        for e in own
    ]
    cases = [each.case.arguments for each in own if isinstance(each.case, CallCase)]
    answers = [each.wanted.value for each in own]
    verdict = judge(
        function, lambda *case: call_text(function.name, case), cases, calls, answers, {}
    )
    assert verdict
    return verdict.finding


def _is_right_alone(one: Tried, trial: Trial) -> bool:
    verdicts = verdicts_of(trial)
    (alone,) = try_calls(trial.program, [one.case], verdicts.function, verdicts.plan)
    is_alike = alone and not alone.ending and raises_alike(alone, one.wanted)
    return bool(alone and is_alike) and not difference(alone and alone.value, one.wanted.value)


def _crash(one: Tried, trial: Trial) -> Finding | None:
    """An exception that was caught is met again, so that it can be explained."""
    assert one.got
    verdicts, name, ending = verdicts_of(trial), _function_of(one), one.got.ending
    if not ending:
        function = verdicts.function(name) if name else None
        try:
            (result,) = calls_past_stops(
                trial.program, function, [as_sent(one.case)], verdicts.plan
            )
        except Failed as failed:
            return failed.finding
        ending = result.ending if isinstance(result, Calls) else None
    return ending and (ending.finding if name else in_terms_of_objects(ending.finding))


def _asked(one: Tried, trial: Trial) -> str:
    if isinstance(one.case, CallCase):
        return call_text(
            verdicts_of(trial).function(one.case.function.name).name, one.case.arguments
        )
    return one.case.given


def _function_of(one: Tried) -> str | None:
    """ "" for a snippet, and None for a run."""
    if isinstance(one.case, CallCase):
        return one.case.function.name
    return "" if isinstance(one.case, Snippet) else None


def _title(one: Tried) -> str:
    return f"Case {one.number}" if one.number else "The case that went wrong"


def _with_replay(finding: Finding, one: Tried, trial: Trial) -> Finding:
    replay = f"labs run {trial.setting.step_name} --case {one.number}" if one.number else ""
    return finding._replace(replay=replay)
