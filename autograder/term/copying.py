"""A term for next year: its dates moved, new seeds, and nothing about any student.

Each file is written afresh from its values, since a comment may well name a student.
"""

import shutil
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import tomli_w

from autograder.files import make_folder, whole_folder, write_whole
from autograder.policy.course_file import read_policy
from autograder.policy.template import new_seed
from autograder.term.term_file import TERM_FILE, Lab, Term
from labs.course.course import PRELAB
from labs.course.course_file import COURSE_FILE, course_text, parse_toml
from labs.course.fields import Table, last_second_of
from labs.course.paths import OWN_STEPS, SOLUTIONS

ROSTER_FILE = "roster.csv"
_ABOUT_STUDENTS = ("extensions", "excused", "matches", "accommodations")
_LEFT_BEHIND = shutil.ignore_patterns("__pycache__", ".*", f"{COURSE_FILE}*")
_A_YEAR = timedelta(weeks=52)  # which keeps each day of the week


def copy_term(term: Term, to: Path, first_due: date | None) -> dict[str, date | None]:
    """Returns each lab's new due date. The folder appears only when it is whole."""
    with whole_folder(to) as unfinished:
        term.require_courses()
        dues = {lab.name: _due_date(lab) for lab in term.labs}
        first = min(filter(None, dues.values()), default=None)
        shift = first_due - first if first and first_due else _A_YEAR
        make_folder(unfinished)
        for lab in term.labs:
            _copy_lab(lab, unfinished / lab.name, shift)
        top = _values_in(term.file) | {"roster": ROSTER_FILE}
        top["labs"] = _in_order({it.name: _listing(it) for it in term.labs}, "results")
        write_whole(unfinished / TERM_FILE, tomli_w.dumps(top) + "\n[accommodations]\n")
    return {name: due and due + shift for name, due in dues.items()}


def _due_date(lab: Lab) -> date | None:
    course = read_policy(lab.course_file).course
    times = [course.due.work] if course.due.work else [it.work for it in course.sections.values()]
    return min((each.date() for each in times if each), default=None)


def _listing(lab: Lab) -> object:
    results = f"{lab.name}/results"
    return results if lab.weight == 1 else {"results": results, "weight": lab.weight}


def _in_order(table: Table, key: str) -> Table:
    """TOML's plain values are written before its tables, so a mixture would change its order."""
    if not any(isinstance(each, dict) for each in table.values()):
        return table
    return {name: it if isinstance(it, dict) else {key: it} for name, it in table.items()}


def _values_in(file: Path) -> Table:
    top = parse_toml(course_text(file))
    return {key: value for key, value in top.items() if key not in _ABOUT_STUDENTS}


def _copy_lab(lab: Lab, to: Path, shift: timedelta) -> None:
    top: Table = _values_in(lab.course_file) | {"seed": new_seed(), "term": f"../{TERM_FILE}"}
    if isinstance(top.get("steps"), dict):
        top["steps"] = _in_order(top["steps"], "points")
    times = [(top, "due"), (top.get(PRELAB, {}), "due")]
    times += [(it, key) for it in top.get("sections", {}).values() for key in ("due", PRELAB)]
    for table, key in times:
        if key in table:
            table[key] = _moved(table[key], shift)
    write_whole(to / COURSE_FILE, tomli_w.dumps(top))
    for name in (OWN_STEPS, SOLUTIONS):
        if (folder := lab.course_file.with_name(name)).is_dir():
            # With new times, or `labs` would take them for files out of a student's zip.
            shutil.copytree(folder, to / name, ignore=_LEFT_BEHIND, copy_function=shutil.copy)


def _moved(time: Any, shift: timedelta) -> Any:
    return (last_second_of(time) if isinstance(time, str) else time) + shift
