"""Every reason why a grade may be wrong, and what settles each.

A grade with an open doubt goes to no other system. A doubt ends when its cause does, as when a file
is renamed, or when it is answered: by a score for its item, or a total, given while it stood.
A comment, a deduction, a match or a mark for another item answers nothing.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping

from autograder.gradebook.records import (
    DAYS_LATE,
    TOTAL,
    Doubt,
    DoubtKind,
    Mark,
    Record,
    digest,
)
from autograder.grading.attempts import Attempts, ShareOf
from autograder.intake.work import Arrival
from autograder.lms.registry import lms_named
from autograder.policy.grades import Grade, Terms
from autograder.policy.lateness import local_time
from autograder.sheets.writing import number_text
from labs.course.course import PRELAB

_ANY = "*"  # what a mark from a gradebook of format 2 answers


def doubts_about_files(record: Record, steps: Iterable[str]) -> Iterator[Doubt]:
    """Where it is unclear which file is the work, as with `step3_old.py` and `step3_new.py`."""
    programs, documents = record.unplaced
    for step in steps:
        program = record.programs.get(step)
        if program and program.doubt:
            yield _doubt("versions", step, program.doubt, program.files, program.doubt)
        if programs and (program.is_starter if program else step not in record.unreadable):
            text = f"0 for {step}, which may be in {', '.join(programs)}."
            yield _doubt("unplaced", step, text, programs)
    if documents and not record.prelabs:
        text = f"0 for the pre-lab, which may be {', '.join(documents)}."
        yield _doubt("unplaced", PRELAB, text, documents)


def doubts_about_attempts(record: Record, terms: Terms, share_of: ShareOf) -> Iterator[Doubt]:
    """Anyone can put a zip in a drop folder under a classmate's id, and a newer copy of a file may
    be a stray. Nobody loses points to either until the instructor has looked, or the term says
    which attempt counts."""
    rule = terms.term.attempts
    if rule == "best" and not record.has_every_attempt:
        text = "It was graded before the term let the best attempt count, so grade the lab again."
        yield _doubt("earlier attempt", TOTAL, text)
    earlier = [each for each in record.earlier if rule != "best" and (each.is_a_copy or not rule)]
    if not earlier or any(share_of(each) is None for each in record.programs.values()):
        return
    attempts, latest = Attempts(record, terms, share_of), record.programs
    total, scores, penalty = attempts.total, attempts.scores, attempts.penalty
    name, best, _ = max(earlier, key=lambda each: (total(each.programs), each.name))
    if total(best) > total(latest):
        text = (
            f"The latest attempt earns {number_text(total(latest))}, but the earlier {name} earns "
            f"{number_text(total(best))}."
        )
        items = [step for step, was in scores(best).items() if was > scores(latest).get(step, 0)]
        for item in items + [DAYS_LATE] * (penalty(latest) > penalty(best)):
            yield _doubt("earlier attempt", item, text, name, record.work_digest(item))


def doubts_about_time(
    record: Record, terms: Terms, grade: Grade, typed: Mapping[str, Mark]
) -> Iterator[Doubt]:
    """Only where the answer would change the grade. `typed` are the scores given by hand."""
    if TOTAL in typed:
        return
    at_stake, days = {}, terms.lateness(record, typed)
    earns = any(score != 0 for item, score in grade.scores.items() if item != PRELAB)
    if record.programs and earns and len({*terms.percents_off(days)}) > 1:
        at_stake["the late penalty"] = record.arrival
    covered, at_most = terms.late_days_for_prelab(record)
    prelabs = [terms.days_late(record, each.arrival, is_prelab=True) for each in record.prelabs]
    if DAYS_LATE in typed:  # which settles all but the late days
        prelabs = [days for _ in prelabs if covered != at_most]
    if prelabs and grade.scores.get(PRELAB, 0) != 0 and all(it.most > covered for it in prelabs):
        at_stake["whether the pre-lab was on time"] = record.prelabs[0].arrival
    allowance, stakes = terms.allowance, ", and ".join(at_stake)
    if at_stake and days.least == days.most > allowance.least_left != allowance.most_left:
        cause = f"The late days that are left are not known, as {allowance.taken_by}"
        yield Doubt("late days", TOTAL, f"{cause}. Not known: {stakes}.")
    elif at_stake:
        cause = _why_no_time(record, terms, next(iter(at_stake.values())))
        yield Doubt("time", DAYS_LATE, f"{cause}. Not known: {stakes}.")


def _why_no_time(record: Record, terms: Terms, arrival: Arrival) -> str:
    """The cause, and in brackets how to get the time."""
    lms = lms_named(record.address.system)
    if arrival.flaw == "copied":
        return "The files' times seem to be those of a copy (use cp -a or rsync -a)"
    if arrival.flaw == "moved" and arrival.came_by:
        placed = f"{local_time(arrival.came_by, terms.policy):%d %b at %H:%M}"
        return f"It was put in the folder, or changed, on {placed}, but bears an earlier time"
    if arrival.flaw and lms.name == "folder":
        return "nbgrader's timestamp.txt cannot be read (mend it, or collect the work again)"
    if arrival.flaw and lms.worksheet and not record.student.may_have_work:
        return f"{lms.title}'s worksheet shows no submission (download it again)"
    if arrival.flaw:
        return "No time can be read for it (download it again, with the site in English)"
    if arrival.time and terms.may_be_in_any_section and terms.policy.course.sections:
        return "Their section is not known (give the roster a Section column)"
    if lms.marks_late and arrival.time:
        return f"{lms.title} calls it late, and the course file has no due time to count from"
    if lms.marks_late:
        late = "calls it late and " * arrival.marked_late
        return f"{lms.title} {late}gives no time ({lms.no_time_hint})"
    if lms.worksheet and arrival.time:
        return f"{lms.title} dates only the last change to a submission"
    return f"It came with no time ({lms.no_time_hint})"


def doubts_about_marks(
    record: Record, overtaken: Iterable[Mark], marked_twice: Mapping[str, str]
) -> Iterator[Doubt]:
    """`marked_twice` has, for each such item, the id on the work that brought the other marks."""
    for item, work_id in marked_twice.items():
        text = f"{item} was marked both for them and under {work_id}, and both sets now count."
        yield _doubt("marked twice", item, text, work_id)
    for item, mark in {mark.item: mark for mark in overtaken}.items():
        if mark.kind == "deduction":
            text = f"The work has changed since points were deducted from {item}."
            yield Doubt("overtaken", item, text)
        elif record.is_as_marked(mark):
            text = f"{item} was marked out of {number_text(mark.out_of)}, and its points changed."
            yield Doubt("overtaken", item, text)
        else:
            yield changed_since_marked(item)


def changed_since_marked(item: str) -> Doubt:
    return Doubt("overtaken", item, f"The work has changed since {item} was marked.")


def overtaken_marks(record: Record, terms: Terms, counting: list[Mark]) -> list[Mark]:
    """Of the marks that move the grade, those given for other work or out of other points."""
    most = terms.points | {TOTAL: terms.policy.max_total(terms.points)}
    typed = {mark.item for mark in counting if mark.kind == "score"}

    def is_hidden(mark: Mark) -> bool:
        if TOTAL in typed:
            return mark.slot != (TOTAL, "score", "")
        return mark.item not in (*most, DAYS_LATE) or (mark.kind == "rubric" and mark.item in typed)

    def is_rescaled(mark: Mark) -> bool:
        return mark.kind == "score" and mark.out_of != most.get(mark.item, mark.out_of)

    shown = (mark for mark in counting if not is_hidden(mark))
    return [mark for mark in shown if not record.is_as_marked(mark) or is_rescaled(mark)]


def with_answers(mark: Mark, doubts: Iterable[Doubt]) -> Mark:
    """The new mark, with a record of the doubts that it settles."""
    return mark._replace(answers=" ".join(it.key for it in doubts if _can_answer(mark, it)))


def with_doubts(grade: Grade, doubts: Iterable[Doubt], counting: Collection[Mark]) -> Grade:
    """The grade, with the doubts that none of the marks that move it has answered."""

    def is_answered(doubt: Doubt) -> bool:
        marks = (mark for mark in counting if _can_answer(mark, doubt))
        answers = {key for mark in marks for key in mark.answers.split()}
        return not answers.isdisjoint((doubt.key, _ANY))

    counted = (*grade.scores, TOTAL, DAYS_LATE)
    left = tuple(each for each in doubts if each.item in counted and not is_answered(each))
    if not left or grade.status in ("excused", "unnamed"):
        return grade
    if any(each.kind in ("time", "late days") for each in left):  # any total would be a guess
        grade = grade._replace(total=None, penalty=0, deducted=0)
    if grade.status in ("graded", "missing"):
        grade = grade._replace(status="flagged" if grade.status == "graded" else "unclear")
    return grade._replace(doubts=left)


def _can_answer(mark: Mark, doubt: Doubt) -> bool:
    if mark.kind == "rubric":  # it is how a pre-lab is scored, but it only moves a step's score
        return (mark.item, doubt.item, doubt.kind) == (PRELAB, PRELAB, "unplaced")
    return mark.kind == "score" and bool(doubt.key) and mark.item in (doubt.item, TOTAL)


def _doubt(kind: DoubtKind, item: str, text: str, *facts: object) -> Doubt:
    return Doubt(kind, item, text, digest([kind, item, facts])[:12])
