"""Between a course and its fields, as course.toml and a published course both have them.

The seed, lateness and all that names a student are passed over: the grader's policy reads those.
"""

import keyword
import re
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any, get_args

from labs.checking.languages import Language, language_named
from labs.checking.program import camel_case
from labs.course import fields
from labs.course.course import PRELAB, STOCK, Assignment, Course, DueTimes
from labs.course.fields import Table
from labs.course.paths import OWN_STEPS
from labs.course.phrases import Phrases
from labs.course.rules import HouseRules, Seeding
from labs.errors import InputError
from labs.text import decode, printable

COURSE_FILE = "course.toml"
COURSE_FORMAT = 1
PRELAB_POINTS = 10.0

_TABLES = ("rules", "phrases", "names", "steps", PRELAB, "by_hand", "sections")
_POLICY_TABLES = ("late", "extensions", "matches")
_LARGEST_FILE = 2**20
_SUMS = ("first_wins", "first_loses", "later_loses")
# Beside Python's keywords: the likelier of C++'s, and what every program needs for itself.
_TAKEN_NAMES = {
    *("auto", "bool", "case", "char", "const", "default", "delete", "do", "double", "float"),
    *("int", "long", "new", "short", "string", "switch", "this", "throw", "union", "void"),
    *("main", "rand", "srand", "random", "time", "print", "input", "range", "cin", "cout", "exit"),
}


def read_course(path: Path, found_in: Path | None = None) -> Course:
    """A course file, with the steps beside it. One that cannot be taught is refused."""
    from labs.course.soundness import require_sound

    try:
        course = course_from(parse_toml(course_text(path)), path.parent / OWN_STEPS)
        course = course._replace(found_in=found_in)
        require_sound(course)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return course


def language_in(path: Path) -> Language | None:
    """Of a course file that may still name steps which are not written."""
    try:
        return _language(parse_toml(course_text(path)).get("language"))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def course_text(path: Path) -> str:
    if path.stat().st_size > _LARGEST_FILE:
        raise InputError("this is too large to be a course file.")
    return decode(path.read_bytes())


def parse_toml(text: str) -> Table:
    import tomllib

    try:
        return tomllib.loads(text.replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        curly = any(quote in text for quote in "\u201c\u201d\u2018\u2019")
        hint = ' Use straight quotation marks (").' if curly else ""
        raise InputError(f"this is not valid TOML: {error}.{hint}") from None


def course_from(
    top: Table, own_steps: Path | None = None, known_steps: list[str] | None = None
) -> Course:
    """`known_steps` are taken on trust, where their folder is not at hand."""
    if fields.number(top.get("format", COURSE_FORMAT), "format") > COURSE_FORMAT:
        raise InputError(f"format {top['format']} needs a newer version of Vegas Labs.")
    fields.check_keys(top, (*fields.SETTINGS, *_TABLES, *_POLICY_TABLES), "")
    course = Course(own_steps=own_steps.resolve() if own_steps and own_steps.is_dir() else None)
    zone = fields.zone_in(top)
    prelab = fields.table_in(top, PRELAB, ("points", "due", "hold_back"))
    prelab_points = fields.number(prelab.get("points", PRELAB_POINTS), "prelab.points")
    phrases = fields.table_in(top, "phrases", Phrases._fields)
    course = course._replace(
        title=fields.text(top.get("title", STOCK.title), "title").strip() or STOCK.title,
        language=_language(top.get("language")),
        rules=_rules(fields.table_in(top, "rules", HouseRules._fields)),
        phrases=Phrases(**{key: _phrase(each, f"phrases.{key}") for key, each in phrases.items()}),
        names={
            key: _name(each, f"names.{key}") for key, each in fields.table_in(top, "names").items()
        },
        assignments=_assignments(top, known_steps or course.step_names()),
        prelab_points=prelab_points if PRELAB in top else None,
        by_hand={
            name: _points(value, f"by_hand.{name}")
            for name, value in fields.table_in(top, "by_hand").items()
        },
        due=DueTimes(
            fields.moment(top.get("due"), "due", zone),
            fields.moment(prelab.get("due"), "prelab.due", zone),
        ),
        sections={
            name: due_times(value, f"sections.{name}", zone, or_local=True)
            for name, value in fields.table_in(top, "sections").items()
        },
    )
    return course._replace(holds_back=_holds_back(prelab, course))


def fields_of(course: Course) -> Table:
    """What `course_from` makes this course from, as JSON can hold it."""

    def known(**table: object) -> Table:
        given = {key: value for key, value in table.items() if value is not None}
        return {k: v.isoformat() if isinstance(v, datetime) else v for k, v in given.items()}

    prelab = known(points=course.prelab_points, due=course.due.prelab, hold_back=course.holds_back)
    return known(
        format=COURSE_FORMAT,
        title=course.title,
        language=course.language and course.language.name,
        due=course.due.work,
        rules={
            key: list(value) if key in _SUMS else value
            for key, value in course.rules._asdict().items()
        },
        phrases=course.phrases._asdict(),
        names=dict(course.names),
        steps={
            name: known(points=points, file=file or None, bonus=bonus, checks=dict(weights))
            for name, (points, file, bonus, weights) in course.assignments.items()
        },
        prelab=None if course.prelab_points is None else prelab,
        by_hand=dict(course.by_hand),
        sections={
            name: known(due=due.work, prelab=due.prelab) for name, due in course.sections.items()
        },
    )


def due_times(table: Any, key: str, zone: tzinfo | None, or_local: bool = False) -> DueTimes:
    if not isinstance(table, dict):
        raise InputError(f"'{key}' must be a table, with its `due` and perhaps its `prelab`.")
    try:
        fields.check_keys(table, ("due", PRELAB), f"{key}.")
    except InputError as error:
        raise InputError(f"{error} (A name or id with a dot needs quotation marks.)") from None
    work = fields.moment(table.get("due"), f"{key}.due", zone, or_local)
    return DueTimes(work, fields.moment(table.get(PRELAB), f"{key}.prelab", zone, or_local))


def _holds_back(prelab: Table, course: Course) -> bool:
    """Unless the file says otherwise, wherever a pre-lab is set and has a due time."""
    is_set = course.prelab_points is not None or any(due.prelab for due in course.sections.values())
    value = prelab.get("hold_back", is_set and course.last_prelab_due() is not None)
    if not isinstance(value, bool):
        raise InputError(f"'prelab.hold_back' must be true or false, not {value!r}.")
    return value


def _language(value: Any) -> Language | None:
    if value is None:
        return None
    if language := language_named(fields.text(value, "language").strip()):
        return language
    raise InputError(f'\'language\' must be "python", "cpp" or "c", not {value!r}.')


def _rules(table: Table) -> HouseRules:
    read: Table = {key: _sums(table[key], f"rules.{key}") for key in _SUMS if key in table}
    if "stake" in table:
        read["stake"] = fields.whole_number(table["stake"], "rules.stake", 1, 100_000)
    if "dealer_stands" in table:
        total = table["dealer_stands"]
        read["dealer_stands"] = fields.whole_number(total, "rules.dealer_stands", 12, 21)
    if "seeding" in table:
        read["seeding"] = fields.text(table["seeding"], "rules.seeding").strip().lower()
        if read["seeding"] not in get_args(Seeding):
            raise InputError(
                f'\'rules.seeding\' must be "typed", "clock" or "mixed", not {table["seeding"]!r}.'
            )
    return HouseRules(**read)


def _sums(value: Any, key: str) -> tuple[int, ...]:
    sums = value if isinstance(value, list) else [value]
    try:
        return tuple(sorted({fields.whole_number(each, key, 2, 12) for each in sums}))
    except InputError:
        raise InputError(
            f"'{key}' must list sums that two dice can make, from 2 to 12, not {value!r}."
        ) from None


def _phrase(value: Any, key: str) -> str:
    phrase = fields.text(value, key).strip()
    if len(phrase) > 100 or "\n" in phrase or printable(phrase) != phrase:
        raise InputError(f"'{key}' must be one line of plain text, of at most 100 characters.")
    return phrase


def _name(value: Any, key: str) -> str:
    name = fields.text(value, key).strip().removesuffix("()")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,59}", name):
        raise InputError(f"'{key}' must be a name of letters, digits and _, not {value!r}.")
    if keyword.iskeyword(name) or camel_case(name) in _TAKEN_NAMES:
        raise InputError(f"'{key}' cannot be {name}, which Python or C++ uses for something else.")
    return name


def _assignments(top: Table, steps: list[str]) -> dict[str, Assignment]:
    """A plain list of names gives each 10 points."""
    if isinstance(top.get("steps"), list):
        top = {"steps": {fields.text(step, "steps"): 10 for step in top["steps"]}}
    for name in fields.table_in(top, "steps"):
        if name not in steps and re.fullmatch(r"step[1-9][0-9]*", name):
            raise InputError(
                f"'steps.{name}' is no stock step, and there is no {OWN_STEPS}/{name}/checks.py "
                f"beside this file. To write that step, run: autograder new {name}"
            )
    table = fields.table_in(top, "steps", steps)
    return {name: _assignment(table, name) for name in table}


def _assignment(steps: Table, name: str) -> Assignment:
    key = f"steps.{name}"
    if not isinstance(steps[name], dict):
        return Assignment(fields.number(steps[name], key))
    table = fields.table_in(steps, name, ("points", "file", "bonus", "checks"), "steps.")
    if not isinstance(bonus := table.get("bonus", False), bool):
        raise InputError(f"'{key}.bonus' must be true or false, not {bonus!r}.")
    file = re.sub(r"\.(py|cpp|c)$", "", fields.text(table.get("file", name), f"{key}.file").strip())
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,59}", file):
        raise InputError(f"'{key}.file' must be a name of letters, digits, - and _, not {file!r}.")
    return Assignment(
        fields.number(table["points"], f"{key}.points") if "points" in table else None,
        "" if file == name else file,
        bonus,
        {
            check: fields.whole_number(weight, f"{key}.checks.{check}", 0, 1000)
            for check, weight in fields.table_in(table, "checks", None, f"{key}.").items()
        },
    )


def _points(value: Any, key: str) -> float:
    if not isinstance(value, dict):
        return fields.number(value, key)
    fields.check_keys(value, ("points",), f"{key}.")
    if "points" not in value:
        raise InputError(f"'{key}' needs its points, such as {{ points = 5 }}.")
    return fields.number(value["points"], f"{key}.points")
