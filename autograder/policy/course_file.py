"""The grader's own keys in course.toml. `labs.course` reads the rest."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, tzinfo
from pathlib import Path
from typing import Any

from autograder.policy.course import Policy
from autograder.sheets.reading import heading
from labs.course import fields
from labs.course.course import PRELAB, STOCK, Course, DueTimes
from labs.course.course_file import (
    COURSE_FILE,
    course_from,
    course_text,
    due_times,
    fields_of,
    parse_toml,
)
from labs.course.file_names import steps_named
from labs.course.paths import OWN_STEPS
from labs.course.soundness import require_sound
from labs.errors import InputError

_TAKEN_NAMES = re.compile(
    r"|prelab|(max)?total|dayslate|latepenalty|deducted|deductions?|comment|reason"
    r"|(student)?id|name|section|status|latedaysused"
)


def find_course(path: Path | None, submissions: Path | None = None) -> Path | None:
    """The file that was asked for, or else the one in the current folder, if there is one.

    A student may have put that one among the `submissions`, so there it must change no check.
    """
    found = Path(COURSE_FILE)
    if path or not found.is_file():
        return path
    if submissions and Path.cwd().is_relative_to(submissions.resolve()):
        course = _unproven_policy(found).course
        if course.own_step_names() or course.stamp() != STOCK.stamp():
            raise InputError(
                f"{found.absolute()} sets rules or has steps of its own, and is among the "
                "submissions, where a student could have put it. Nothing was graded. If it and "
                f"any {OWN_STEPS}/ beside it are yours, add: --course {found}"
            )
    return found


def read_policy(path: Path | None, steps: str | None = None) -> Policy:
    """`steps` is the value of --steps."""
    policy = _unproven_policy(path) if path else Policy(STOCK)
    try:
        require_sound(policy.course)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if steps is None:
        return policy
    chosen = tuple(steps_named(steps, policy.course, also=[PRELAB]))
    return replace(policy, course=policy.course._replace(chosen=chosen))


def parse_policy(text: str, own_steps: Path | None = None) -> Policy:
    top = parse_toml(text)
    return _policy(text, top, course_from(top, own_steps))


def stored_policy(text: str, sections: Mapping[str, Any] | None) -> Policy:
    """From the gradebook's copy of the file. Its steps/ may have moved, so no step can be loaded:
    `ClassRun.steps` has what is needed of them. `sections` are from `fixed_sections`."""
    top = parse_toml(text)
    if sections and "time_zone" not in top:
        top["sections"] = sections
    return _policy(text, top, course_from(top, known_steps=list(top.get("steps", ()))))


def fixed_sections(policy: Policy) -> Mapping[str, Any]:
    """With no time_zone, sections' times are in this machine's zone. Here each has its offset, so
    that they mean the same when they are read somewhere else."""
    sections: Mapping[str, Any] = fields_of(policy.course)["sections"]
    return sections


def with_times_as_before(policy: Policy, before: Policy) -> Policy:
    """A regrade from another zone moves no due time that the file still gives in the same words."""
    was, now = (parse_toml(each.text).get("sections", {}) for each in (before, policy))
    if policy.has_time_zone or before.has_time_zone:
        return policy
    same = {name: before.course.sections[name] for name in now if was.get(name) == now[name]}
    course = policy.course._replace(sections={**policy.course.sections, **same})
    return replace(policy, course=course)


def _unproven_policy(path: Path) -> Policy:
    """None of the course's own code has run yet."""
    try:
        return parse_policy(course_text(path), path.parent / OWN_STEPS)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _policy(text: str, top: fields.Table, course: Course) -> Policy:
    late = fields.table_in(top, "late", ("percent_per_day", "max_percent", "grace_minutes"))
    zone = fields.zone_in(top)
    times = [each for pair in (course.due, *course.sections.values()) for each in pair if each]
    _check_by_hand(course)
    return Policy(
        course,
        text,
        seed=_seed(top.get("seed")),
        zone=zone or next((each.tzinfo for each in times if each.tzinfo), UTC),
        has_time_zone=zone is not None,
        percent_per_day=fields.number(late.get("percent_per_day", 0), "late.percent_per_day", 100),
        max_percent=fields.number(late.get("max_percent", 100), "late.max_percent", 100),
        grace_minutes=fields.number(late.get("grace_minutes", 0), "late.grace_minutes"),
        extensions={
            student: _extension(value, f"extensions.{student}", zone)
            for student, value in fields.table_in(top, "extensions").items()
        },
        term=fields.text(top.get("term", ""), "term"),
        excused=_excused(top.get("excused", [])),
        matches={
            found: fields.text(student, f"matches.{found}")
            for found, student in fields.table_in(top, "matches").items()
        },
    )


def _check_by_hand(course: Course) -> None:
    taken = set(map(heading, course.step_names()))
    for name in course.by_hand:
        if _TAKEN_NAMES.fullmatch(heading(name)) or heading(name) in taken:
            raise InputError(
                f"'by_hand.{name}' needs another name: in a sheet of marks, that one means "
                "something else."
            )
        taken.add(heading(name))


def _seed(value: Any) -> int | None:
    if value is not None and not re.fullmatch(r"-?[0-9]{1,100}", str(value)):
        raise InputError("'seed' must be a whole number.")
    return None if value is None else int(value)


def _excused(value: Any) -> tuple[str, ...]:
    ids = value if isinstance(value, list) else [value]
    return tuple(fields.text(each, "excused") for each in ids)


def _extension(value: Any, key: str, zone: tzinfo | None) -> DueTimes:
    if isinstance(value, dict):
        return due_times(value, key, zone)
    return DueTimes(fields.moment(value, key, zone))
