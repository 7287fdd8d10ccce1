"""What a regrade changed: whose scores moved, and why."""

import json
from collections.abc import Collection, Iterator
from functools import cache

from autograder.grading.checking import result_key
from autograder.grading.results import ClassResults, Row
from autograder.policy.course import Policy
from autograder.roster.students import Directory
from autograder.sheets.writing import number_text
from labs.course.course import PRELAB, Course

_NEW_CHECKS = "the checks are new"


def course_changes(old: Course, new: Course, *steps: str) -> list[str]:
    """Each change to the course file that bears on how these steps are checked."""
    changes = [
        f"rules.{key} went from {json.dumps(was)} to {json.dumps(now)}"
        for key, was, now in zip(old.rules._fields, old.rules, new.rules, strict=True)
        if was != now
    ]
    differs = {"[phrases]": old.phrases != new.phrases, "[names]": old.names != new.names}
    for step in steps:
        before, after = old.assignment(step), new.assignment(step)
        differs[f"steps.{step}.file"] = before.file != after.file
        differs[f"steps.{step}.checks"] = before.weights != after.weights
    return changes + [f"{key} changed" for key, has_changed in differs.items() if has_changed]


def is_another_lab(old: Policy, new: Policy, counted: Collection[str]) -> bool:
    """Whether `new` is unlikely to be an edit of `old`, under which these steps `counted`."""
    if not old.text or old.text == new.text:
        return False
    is_renamed = old.title != new.title and old.seed != new.seed
    return is_renamed or not new.text or {*counted}.isdisjoint(new.course.assigned())


def score_changes(
    before: ClassResults, after: ClassResults, course: Course, old_seed: int, seed: int
) -> Iterator[tuple[str, str]]:
    """Each student's id, with what changed and why. Both runs have the same marks by hand."""
    checks = cache(course.fingerprint)

    def why(item: str, old: Row, new: Row) -> str:
        causes = []
        if old.record.work_digest(item) != new.record.work_digest(item):
            causes.append("their work changed")
        was, now = old.record.programs.get(item), new.record.programs.get(item)
        if was and now:
            if old_seed != seed:
                causes.append("the seed changed")
            if was.result != result_key(item, checks(item), old_seed, was.files):
                causes += course_changes(before.policy.course, course, item) or [_NEW_CHECKS]
        if before.points[item] != after.points[item]:
            causes.append("its points changed")
        if item == PRELAB and old.grade.prelab_is_late != new.grade.prelab_is_late:
            causes.append("it is now late" if new.grade.prelab_is_late else "it is now on time")
        if not causes and old.grade.status != new.grade.status:
            causes.append(f"{old.grade.status} before, {new.grade.status} now")
        return ", and ".join(causes) or "it was checked again"

    earlier = {row.student: row for row in before.rows}
    directory = Directory(earlier)
    for new in after.rows:
        student = directory.same_as(new.student)
        if student is None:
            continue
        old = earlier[student]
        moves_by_cause: dict[str, list[str]] = {}
        for item, score in new.grade.scores.items():
            was = old.grade.scores.get(item, score)
            # A first upload also turns the blanks beside it into zeros, which is no news.
            if (was or 0) != (score or 0) or (was != score and item in new.record.programs):
                moves = moves_by_cause.setdefault(why(item, old, new), [])
                moves.append(f"{item} {_move(was, score)}")
        news = [f"{', '.join(moves)} ({cause})" for cause, moves in moves_by_cause.items()]
        if old.grade.total != new.grade.total:
            causes = _total_causes(old, new) or ([] if news else [f"now {new.grade.status}"])
            because = f" ({', and '.join(causes)})" if causes else ""
            news.append(f"total {_move(old.grade.total, new.grade.total)}{because}")
        if news:
            yield new.student.id, f"{'; '.join(news)}."


def _total_causes(old: Row, new: Row) -> list[str]:
    causes = []
    was, now = old.terms.policy, new.terms.policy
    if old.terms.points.keys() != new.terms.points.keys():
        causes.append("what counts changed")
    if old.grade.days_late != new.grade.days_late:
        causes.append(f"days late went {_move(old.grade.days_late, new.grade.days_late)}")
    rates = {(each.percent_per_day, each.max_percent) for each in (was, now)}
    if len(rates) > 1 and old.grade.penalty != new.grade.penalty:
        causes.append("the late policy changed")
    return causes


def _move(old: float | None, new: float | None) -> str:
    return f"from {number_text(old) or 'blank'} to {number_text(new) or 'blank'}"
