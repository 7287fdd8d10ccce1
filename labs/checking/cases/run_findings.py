"""What a student reads about a run that went wrong, or about any output that did."""

import re
import shlex

from labs.checking.cases import mistakes
from labs.checking.cases.case import Outcome, RunCase
from labs.checking.cases.side_by_side import Lines, legend, side_by_side
from labs.checking.cases.tried import Tried
from labs.checking.games.phrases import Reader
from labs.checking.games.transcript import Transcript, screen_lines
from labs.checking.mistakes import Finding, Line
from labs.checking.output.comparison import Mismatch
from labs.checking.plans import Plan
from labs.checking.program import Run

_FILE_LINES, _ANSWERS_SHOWN, _WIDEST = 6, 20, 160
_NO_PHRASES = Reader([])
# For each kind of mismatch, its mistake and the note on its line if that is not the answer.
_MISMATCHES = {
    "answer": (mistakes.WRONG_OUTPUT, ""),
    "decimals": (mistakes.WRONG_DECIMALS, ""),
    "capitals": (mistakes.WRONG_CAPITALS, ""),
    "spacing": (mistakes.WRONG_SPACING, ""),
    "left out": (mistakes.LINE_LEFT_OUT, ""),
    "missing": (mistakes.MISSING_OUTPUT, ""),
    "extra": (mistakes.EXTRA_OUTPUT, "should not be here"),
    "second": (mistakes.SECOND_ANSWER, "a second answer"),
    "blank": (mistakes.BLANK_LINES, "see the blank lines above"),
    "words": (mistakes.OTHER_WORDS, ""),
    "order": (mistakes.OTHER_ORDER, "comes later"),
    "letter": (mistakes.NOT_TO_THE_LETTER, ""),
}


def run_finding(one: Tried, count: str) -> Finding:
    """`count` is a sentence on how many of the cases went wrong."""
    if one.fault == "file":
        finding = _file_finding(one, count)
    elif one.fault in ("output", ""):
        finding = output_finding(one, count)
    else:
        finding = one.got.ending.finding if one.got.ending else _status_finding(one, count)
        finding = _with_sides(finding, _screen(one, one.wanted), _screen(one, one.got), None)
    return finding._replace(excerpt=(*given_lines(one), *_typed_lines(one), *finding.excerpt))


def output_finding(one: Tried, count: str) -> Finding:
    assert one.mismatch
    what, _, _, got, wanted = one.mismatch
    got, wanted = (f"`{text.strip():.80}`" if text.strip() else "nothing" for text in (got, wanted))
    got, wanted = one.mismatch[3:] if what == "blank" else (got, wanted)
    finding = _MISMATCHES[what][0].finding(got=got, wanted=wanted, count=count)
    return _with_sides(finding, _screen(one, one.wanted), _screen(one, one.got), one.mismatch)


def transcript_of(one: Tried, outcome: Outcome) -> Transcript:
    plan = one.plan or Plan.of(1)
    plan = plan._replace(extra_answers=()) if outcome is one.wanted else plan
    return Transcript(Run(plan, outcome.pieces, ending=outcome.ending), _NO_PHRASES)


def marks_of(one: Tried) -> dict[int, str]:
    """What is wrong, by the line of its transcript."""
    if one.fault not in ("output", "") or not one.mismatch or one.mismatch.got_row is None:
        return {}
    _, note = _MISMATCHES[one.mismatch.what]
    return {one.mismatch.got_row: note or f"should be {one.mismatch.wanted.strip():.80}"}


def given_lines(one: Tried) -> list[Line]:
    """A run's arguments and files."""
    assert isinstance(one.case, RunCase)
    args, files = one.case.invocation
    lines = [f"Arguments: {shlex.join(args)}"] if args else []
    for name, text in files:
        rows = text.splitlines()
        if len(rows) > _FILE_LINES + 1:
            rows[_FILE_LINES:] = [f"... {len(rows)} lines in all"]
        lines += [f"{name} holds:" if rows else f"{name} is empty", *(f"  {row}" for row in rows)]
    return [Line(text[:_WIDEST]) for text in lines]


def _typed_lines(one: Tried) -> list[Line]:
    assert isinstance(one.case, RunCase)
    typed, invocation = one.case
    if not typed:
        return [] if any(invocation) else [Line("Nothing is typed, and there are no arguments")]
    answers = [text if re.fullmatch(r'[^\s,"]+', text) else f'"{text}"' for text in typed]
    if len(answers) > _ANSWERS_SHOWN:
        answers[_ANSWERS_SHOWN:] = [f"... {len(typed)} in all"]
    read, due = len(one.got.pieces) - 1, len(one.wanted.pieces) - 1
    ends = ", and then input ends" if due > len(typed) else ""
    stops_short = one.fault in ("output", "status") and read < min(due, len(typed))
    note = f"your program read only {read} of these" if stops_short else ""
    return [Line(f"Typed: {', '.join(each[:_WIDEST] for each in answers)}{ends}", note)]


def _status_finding(one: Tried, count: str) -> Finding:
    said, due = ("it failed", "0") if one.got.status else ("all went well", "1")
    return mistakes.WRONG_STATUS.finding(got=one.got.status, said=said, wanted=due, count=count)


def _file_finding(one: Tried, count: str) -> Finding:
    assert isinstance(one.case, RunCase)
    before = dict(one.case.invocation.files).get(one.file)
    got, wanted = (each.files.get(one.file, before) for each in (one.got, one.wanted))
    what, mismatch = "differed from what is expected, where it is marked", one.mismatch
    if got is None:
        what, mismatch = "was not there", None
    elif wanted is None:
        what, mismatch = "was there, and in this case it must not be", None
    elif one.file not in one.wanted.files:
        what = "had been changed, and it must be left as it was"
    finding = mistakes.WRONG_FILE.finding(where=one.file, file=one.file, what=what, count=count)
    due, has = (list(enumerate(screen_lines((text or "").rstrip()))) for text in (wanted, got))
    return _with_sides(finding, due, has, mismatch)


def _with_sides(finding: Finding, wanted: Lines, got: Lines, mismatch: Mismatch | None) -> Finding:
    rows = side_by_side(wanted, got, mismatch)
    return finding._replace(message=finding.message + legend(rows, mismatch), comparison=rows)


def _screen(one: Tried, outcome: Outcome) -> Lines:
    """Its transcript, less lines that hold nothing but what was typed, and idle blank ones."""
    game = transcript_of(one, outcome)
    keeps_blanks = one.mismatch and one.mismatch.what in ("blank", "letter")
    typed = {row for row, piece in game.prompts.items() if not piece.rpartition("\n")[2].strip()}
    lines = ((row, text) for row, text in enumerate(game.lines) if row not in typed)
    return [(row, text) for row, text in lines if text.strip() or keeps_blanks]
