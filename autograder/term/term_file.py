"""term.toml, as a value."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, get_args

from autograder.policy.allowances import Attempts
from autograder.policy.course import Policy
from autograder.policy.course_file import read_policy
from autograder.roster.reading import Roster, read_roster
from autograder.roster.students import Directory, fold
from labs.course import fields
from labs.course.course_file import COURSE_FILE, course_text, parse_toml
from labs.course.paths import is_safe_path
from labs.errors import InputError

TERM_FILE, TERM_FORMAT = "term.toml", 1
_SETTINGS = ("format", "title", "roster", "late_days", "attempts", "drop_lowest")
_TABLES = ("labs", "accommodations")
_MOST_LABS = 100
# The term's own columns, and the server's own addresses.
_TAKEN_NAMES = re.compile(r"student_id|name|late_days_used|(max_)?total|why_blank|s|lti|projector")


class Lab(NamedTuple):
    name: str
    results: Path
    course_file: Path
    weight: float


class Term(NamedTuple):
    file: Path
    title: str
    roster_file: Path | None
    late_days: int
    attempts: Attempts
    drop_lowest: int
    labs: list[Lab]
    accommodations: Mapping[str, float]  # days, by the id as it was typed

    def roster(self) -> Roster | None:
        if self.roster_file and not self.roster_file.is_file():
            raise InputError(f"{self.file}: there is no roster {self.roster_file}.")
        roster = read_roster(self.roster_file) if self.roster_file else None
        directory = Directory(roster.students if roster else (), typed=True)
        for key in self.accommodations if roster else ():
            if directory.only(key) is None:  # or a misspelt id would cost someone a penalty
                raise InputError(
                    f"{self.file}: [accommodations] has {key}, who is not on the roster. "
                    "Mend the id, or take the line out."
                )
        return roster

    @property
    def usual_out(self) -> Path:
        return self.file.with_name("term-results")

    def require_courses(self) -> None:
        for lab in (each for each in self.labs if not each.course_file.is_file()):
            raise InputError(
                f"There is no {lab.course_file}. If {lab.name}'s course file is elsewhere, give it "
                f'in [labs]: {lab.name} = {{ results = "...", course = "..." }}'
            )

    def lab_in(self, folder: Path) -> Lab | None:
        return next((lab for lab in self.labs if lab.results.resolve() == folder.resolve()), None)


def find_term() -> Path:
    """The current folder's, or that of the lab in it."""
    if not Path(TERM_FILE).is_file() and Path(COURSE_FILE).is_file():
        return _path(Path(), read_policy(Path(COURSE_FILE)).term or TERM_FILE, "term")
    return Path(TERM_FILE)


def read_term(path: Path) -> Term:
    if not path.is_file():
        raise InputError(
            f"There is no term file {path}. `autograder term --help` shows what goes in one."
        )
    try:
        return _term(path, parse_toml(course_text(path)))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def term_of(policy: Policy, course_file: Path | None, out: Path) -> Term | None:
    """The one that a lab's course file names. `out` must be among its labs."""
    if not (policy.term and course_file):
        return None
    term = read_term(_path(course_file.parent, policy.term, "term"))
    if term.lab_in(out) is None:
        listed = ", ".join(str(lab.results) for lab in term.labs)
        raise InputError(
            f"{course_file} belongs to {term.file}, whose [labs] do not have {out}. Add it there, "
            f"or give this lab's own --out. They are: {listed}"
        )
    return term


def _term(path: Path, top: fields.Table) -> Term:
    if fields.number(top.get("format", TERM_FORMAT), "format") > TERM_FORMAT:
        raise InputError(f"format {top['format']} needs a newer version of Vegas Labs.")
    fields.check_keys(top, (*_SETTINGS, *_TABLES), "")
    for table in _TABLES:
        for key in filter(_SETTINGS.__contains__, _table(top, table)):
            raise InputError(f"'{table}.{key}' is misplaced. Move {key} above the first [table].")
    labs = [_lab(path.parent, *each) for each in _table(top, "labs").items()]
    if not 0 < len(labs) <= _MOST_LABS:
        raise InputError(f'[labs] must list 1 to {_MOST_LABS}, each as: lab1 = "lab1/results"')
    if min(len({it.results.resolve() for it in labs}), len({fold(it.name) for it in labs})) < len(
        labs
    ):
        raise InputError("two of the [labs] have the same name, or the same results.")
    attempts: Any = fields.text(top.get("attempts", ""), "attempts").strip().lower()
    if attempts not in get_args(Attempts):
        raise InputError(f'\'attempts\' must be "latest" or "best", not {top["attempts"]!r}.')
    return Term(
        path,
        fields.text(top.get("title", "The term"), "title"),
        _path(path.parent, top["roster"], "roster") if "roster" in top else None,
        fields.whole_number(top.get("late_days", 0), "late_days", 0, 365),
        attempts,
        fields.whole_number(top.get("drop_lowest", 0), "drop_lowest", 0, len(labs) - 1),
        labs,
        {key: _days(key, value) for key, value in _table(top, "accommodations").items()},
    )


def _table(top: fields.Table, name: str) -> fields.Table:
    if not isinstance(table := top.get(name, {}), dict):
        raise InputError(f"'{name}' must be a table: a line [{name}], with its keys below it.")
    return table


def _lab(home: Path, name: str, value: Any) -> Lab:
    key, table = f"labs.{name}", value if isinstance(value, dict) else {"results": value}
    is_plain = re.fullmatch(r"[A-Za-z0-9][\w.-]{0,39}", name, re.ASCII) and is_safe_path(name)
    if not is_plain or _TAKEN_NAMES.fullmatch(name.lower()):
        raise InputError(f"'{key}' needs another name, of letters, digits, - and _, such as lab1.")
    fields.check_keys(table, ("results", "course", "weight"), f"{key}.")
    if "results" not in table:
        raise InputError(f"'{key}' needs its results, such as {{ results = \"{name}/results\" }}.")
    results = _path(home, table["results"], f"{key}.results")
    course = _path(home, table["course"], f"{key}.course") if "course" in table else None
    weight = fields.number(table.get("weight", 1), f"{key}.weight", 1000)
    return Lab(name, results, course or results.parent / COURSE_FILE, weight)


def _days(student: str, value: Any) -> float:
    key = f"accommodations.{student}"
    if not isinstance(value, dict) or not value:
        raise InputError(f"'{key}' must be like {{ days = 2 }}, not {value!r}.")
    try:
        fields.check_keys(value, ("days",), f"{key}.")
    except InputError as error:
        raise InputError(f"{error} (An id with a dot needs quotation marks.)") from None
    return fields.number(value["days"], f"{key}.days", 365)


def _path(home: Path, value: Any, key: str) -> Path:
    text = fields.text(value, key).strip()
    if not text.isprintable() or not text:  # in double quotes, "lab1\results" holds a return
        raise InputError(f"'{key}' must be a path, written with / between its parts.")
    return home / Path(text.replace("\\", "/")).expanduser()
