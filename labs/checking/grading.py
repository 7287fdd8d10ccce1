"""From a step, a file and a seed to a report."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from labs.checking.diagnosis.evidence import Diagnosis, GameEvidence
from labs.checking.diagnosis.stand_ins import stand_ins
from labs.checking.games.referee import Referee, Runner
from labs.checking.games.transcript import Transcript
from labs.checking.mistakes import Failed, Finding, Line, Mistake
from labs.checking.plans import DEFAULT_SEED
from labs.checking.results import CheckResult, CheckStatus, Report
from labs.checking.running.programs import program_for
from labs.checking.scoring import Scoring, result
from labs.checking.sources import Sources
from labs.checking.step import Step, code_words
from labs.checking.traces import Trace
from labs.checking.trial import Trial
from labs.errors import Disturbed, GraderError, InputError

if TYPE_CHECKING:
    from labs.checking.diagnosis.account import Account

EMPTY_FILE = Mistake(
    "empty-file",
    "The file is empty",
    "{file} has no code in it. If you have written some, save the file and check again.",
)
UNTOUCHED_STARTER = Mistake(
    "untouched-starter",
    "The starter has not been changed",
    "{file} is still the starter. Read the handout with `labs show {step}`, write your code in "
    "{file}, save it, and check again.",
)
WRONG_LANGUAGE = Mistake(
    "wrong-language",
    "The step cannot be written in this language",
    "{step} cannot be written in {language}.",
)
GRADER_ERROR = Mistake(
    "grader-error",
    "The checker could not finish",
    "This is not a mistake in the program, and it has not been given a score. {why}",
)

ATTEMPTS = 3  # at a check that something outside the program keeps disturbing


class Replay(NamedTuple):
    """One game: all that it printed, with the typed answers, and what went wrong in it."""

    lines: tuple[Line, ...]
    finding: Finding | None


def grade(
    step: Step, sources: Sources, seed: int, attempts: int = ATTEMPTS, *, finds_causes: bool = True
) -> Report:
    """Without `finds_causes` it is quicker, but a failing report is rough and may score lower."""
    notes: list[str] = []
    departures: list[Finding] = []
    order: list[str] = []
    try:
        with scored(step, sources, seed) as scoring:
            trial = scoring.trial
            notes, results = trial.program.notes, list(scoring.results.values())
            if not (trial.referee.played or step.suites):
                _note_a_crash(trial)
            if scoring.findings and finds_causes:
                results, order, departures, _ = _account(scoring)
    except Failed as failed:
        notes += failed.notes
        results = _stopped_at_once(step, "failed", failed.finding)
    except Exception as error:
        if isinstance(error, Disturbed) and attempts > 1:
            return grade(step, sources, seed, attempts - 1, finds_causes=finds_causes)
        why = str(error) if isinstance(error, GraderError) else _bug_report(step, error)
        results = _stopped_at_once(step, "error", GRADER_ERROR.finding(why=why))
    return _report(step, sources, results, notes, departures, order)


def replay(step: Step, sources: Sources, seed: int | None, case: int | None = None) -> Replay:
    """One game shows only a symptom, so the whole check is made too, as for the report."""
    try:
        if _is_a_case(step, case):
            lines, finding, _ = _case_shown(step, sources, seed if case is None else case)
            return Replay(lines, finding and finding._replace(excerpt=(), replay=""))
        seed = 1 if seed is None else seed
        with scored(step, sources, DEFAULT_SEED, game_asked_for=seed) as scoring:
            game, marks, finding = game_shown(scoring, seed)
    except Failed as failed:
        return Replay((), _for_report(step, sources, failed.finding))
    lines = game.annotated(marks)
    if game.run.ending and game.run.ending.kind == "output":
        lines = (*lines[: max([*marks, 30]) + 10], Line("...", "and so on, without end"))
    return Replay(lines, finding and _for_report(step, sources, finding))


def trace(step: Step, sources: Sources, seed: int | None, case: int | None = None) -> Trace:
    """The game with this seed. With none, the first failure that has a trace, or else game 1."""
    from labs.checking.diagnosis.failures import plain_trace

    try:
        if _is_a_case(step, case):
            return _case_shown(step, sources, seed if case is None else case)[2]
        with scored(step, sources, DEFAULT_SEED, game_asked_for=seed) as scoring:
            program, referee = scoring.trial.program, scoring.trial.referee
            if seed is None:
                findings = _in_order(scoring)
                game = referee.see_all(Runner(program), [1])
            else:
                game, _, finding = game_shown(scoring, seed)
                findings = [finding]
            told = (_for_report(step, sources, each).trace for each in findings if each)
            return next(filter(None, told), None) or plain_trace(
                GameEvidence(game, {}, [], []), program
            )
    except Failed as failed:
        title = _for_report(step, sources, failed.finding).title
        raise InputError(f"{title}, so there is nothing to trace. See: labs {step.name}") from None


@contextmanager
def scored(
    step: Step, sources: Sources, seed: int, game_asked_for: int | None = None
) -> Iterator[Scoring]:
    """With the program still open. A mistake that keeps it from running at all raises `Failed`."""
    sources = sources.without(step.given(sources.language))
    _require_work(step, sources)
    spares = stand_ins(sources, step.functions)
    functions = [*step.functions, *(each.function for own in spares.values() for each in own)]
    program = program_for(sources, step.given(sources.language), functions)
    try:
        try:
            program.prepare()
        except Failed as failed:
            failed.notes = program.notes
            raise
        scoring = Scoring(step, step.trial(program, seed, game_asked_for), spares)
        scoring.score()
        yield scoring
    finally:
        program.close()


def game_shown(scoring: Scoring, seed: int) -> tuple[Transcript, Mapping[int, str], Finding | None]:
    """The game with this seed, the notes on its lines, and what a report would say of it."""
    trial = scoring.trial
    trial.watch()
    examples = filter(None, map(trial.referee.example, trial.referee.topics()))
    scored = ((finding, scoring.evidence_for(finding)) for finding in scoring.findings)
    for finding, evidence in (*scored, *map(trial.shown, examples)):
        if finding.seed == seed and isinstance(evidence, GameEvidence) and evidence.game:
            told = _told(Diagnosis(finding, evidence), scoring)
            return evidence.game, evidence.marks, told._replace(excerpt=(), replay="")
    assert trial.referee.game_asked_for
    # A departure is in every game, this one included.
    departure = next(iter(trial.referee.all_departures()), None)
    return trial.referee.game_asked_for, {}, departure and departure._replace(excerpt=())


def _is_a_case(step: Step, case: int | None) -> bool:
    """A step with no game has only cases to show, whatever their number is called."""
    if case is not None and not step.suites:
        raise InputError(f"{step.name} has no numbered cases. For one of its games, give --seed.")
    return case is not None or (bool(step.suites) and step.referee is Referee)


def _case_shown(
    step: Step, sources: Sources, number: int | None
) -> tuple[tuple[Line, ...], Finding | None, Trace]:
    from labs.checking.cases.replaying import case_shown
    from labs.checking.diagnosis.failures import plain_trace

    with scored(step, sources, DEFAULT_SEED) as scoring:
        program = scoring.trial.program
        lines, finding, evidence = case_shown(scoring.trial, number)
        if finding:
            finding = _for_report(step, sources, _told(Diagnosis(finding, evidence), scoring))
        return lines, finding, (finding and finding.trace) or plain_trace(evidence, program)


def _require_work(step: Step, sources: Sources) -> None:
    language = sources.language
    if not step.accepts(language):
        raise Failed(WRONG_LANGUAGE.finding(step=step.name, language=language.title))
    if not code_words(sources.text, language):
        raise Failed(EMPTY_FILE.finding(file=sources.name))
    if step.is_untouched(sources.text, language):
        raise Failed(UNTOUCHED_STARTER.finding(file=sources.name, step=step.name))


def _note_a_crash(trial: Trial) -> None:
    """For a step whose checks only call functions, and so never run the file as a program."""
    (run,) = trial.program.play([trial.plan_for_calls()])
    if run.ending and run.ending.kind == "crash" and len(run.pieces) == 1:
        finding = run.ending.finding
        if finding.where and finding.mistake != "no-main":
            trial.program.notes.append(
                f"Your file crashes when it is run as a program ({finding.where}). "
                f"{finding.title}. {finding.message}"
            )


def _account(scoring: Scoring) -> "Account":
    from labs.checking.diagnosis.account import account_of

    return account_of(scoring)


def _in_order(scoring: Scoring) -> list[Finding | None]:
    results, order, *_ = _account(scoring)
    return [each.finding for name in order for each in results if each.name == name]


def _told(failed: Diagnosis, scoring: Scoring) -> Finding:
    """As the report tells it, if it does. Any other game or case only gets its lines."""
    from labs.checking.diagnosis.lines import Scene

    told = _account(scoring).told if failed.finding in scoring.own.values() else {}
    own = (each for each in scoring.own.values() if each == failed.finding)
    return told.get(id(next(own, None))) or Scene(*failed, scoring.trial.program).located()


def _report(
    step: Step,
    sources: Sources,
    results: list[CheckResult],
    notes: list[str],
    departures: list[Finding],
    order: list[str],
) -> Report:
    language = sources.language
    checks = tuple(
        each._replace(
            title=step.title_of(check, language),
            finding=each.finding and _for_report(step, sources, each.finding),
        )
        for check, each in zip(step.checks, results, strict=True)
    )
    findings = {each.name: each.finding for each in results if each.finding}
    first = next((findings[name] for name in (*order, *findings)), None)
    told = [] if first is None else [step.brief(first, language), first.message]
    told += map(str, first.origin.blanks.values() if first and first.origin else ())
    briefs = dict.fromkeys(step.brief(finding, language) for finding in departures)
    others = tuple(brief for brief in briefs if brief and brief not in told)
    # A crash that a check has met is not told twice.
    places = {f"({each.finding.where})" for each in results if each.finding} - {"()"}
    news = (note for note in notes if not any(place in note for place in places))
    return Report(step.name, step.title, sources.name, checks, tuple(news), others, tuple(order))


def _for_report(step: Step, sources: Sources, finding: Finding) -> Finding:
    told = step.in_course_words(finding, sources.language)
    told = told._replace(message=told.message + told.more, origin=None, more="")
    if trace := told.trace:
        title = step.spelt_for(trace.title, sources.language)
        ending = f"{trace.ending} {told.title}.".strip()
        told = told._replace(trace=trace._replace(title=title, ending=ending))
    return told


def _bug_report(step: Step, error: Exception) -> str:
    """With the last line of the step's own that led to it, which is where its author must look."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(step.folder)]
    frame = (own or frames)[-1]
    return f"{type(error).__name__}: {error} ({Path(frame.filename).name}, line {frame.lineno})"


def _stopped_at_once(step: Step, status: CheckStatus, finding: Finding) -> list[CheckResult]:
    first, *rest = step.checks
    return [result(first, status, finding), *(result(check, "skipped") for check in rest)]
