"""Each student's program for a step, reduced to fingerprints that survive renaming."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from copydetect.utils import filter_code, get_document_fingerprints

from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import StoredProgram
from autograder.grading.results import ClassResults
from autograder.reports.listings import language_name, shown_text
from autograder.roster.students import Student
from labs.checking.languages import LANGUAGES
from labs.course.course import STOCK
from labs.text import decode

_RUN = 15  # characters of filtered code: about a line and a half
_MOST_CHARACTERS = 30_000
# One that is never closed runs to the end, so that no part of the text is searched twice.
_PROSE = {
    "python": re.compile(r"^[ \t]*(\"{3}|'{3}).*?(?:\1|\Z)", re.DOTALL | re.MULTILINE),
    "cpp": re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL),
}
_PREAMBLE = re.compile(r"^(?:import |from \S+ import |using |# *include).*", re.MULTILINE)


class Fingerprinted(NamedTuple):
    student: Student
    language: str
    text: str
    prints: frozenset[int]  # with the starter's left out


def read_programs(
    book: Gradebook, results: ClassResults, step: str, language: str
) -> list[Fingerprinted]:
    records = [row.record for row in results.rows]
    # A group's members share one program, which would otherwise top the list.
    authors = {each.address if each.address.group else each.student: each for each in records}
    stored = [
        (record.student, program)
        for record in authors.values()
        if (program := record.programs.get(step)) and language_name(program.file) == language
    ]
    if not stored:
        return []
    given = fingerprints(_starter(book, results, step, language), language)
    course = results.policy.course
    stems = {course.stem(each) for each in (*course.step_names(), *results.run.steps)}
    programs = []
    for student, program in stored:
        text = _text(book, program, stems)
        prints = frozenset(fingerprints(text, language).keys() - given.keys())
        programs.append(Fingerprinted(student, language, text, prints))
    return programs


def fingerprints(text: str, language: str) -> dict[int, set[int]]:
    """Each fingerprint, and the lines (from 0) that it covers."""
    code = _PROSE[language].sub(lambda found: "\n" * found[0].count("\n"), text)
    code = _PREAMBLE.sub("", code)
    # A line at a time, as copydetect's own map back to the source drifts on classes and strings.
    lines = [_filtered(line.strip(), language) for line in code.split("\n")]
    filtered = "".join(lines)
    if len(filtered) < _RUN:
        return {}
    ends = list(accumulate(map(len, lines)))
    _, places = get_document_fingerprints(filtered, _RUN, 1)
    return {
        int(each): {bisect_right(ends, at + step) for at in starts for step in range(0, _RUN, 2)}
        for each, starts in places.items()
    }


@lru_cache(maxsize=50_000)
def _filtered(line: str, language: str) -> str:
    return str(filter_code(line, "", language)[0])


def _starter(book: Gradebook, results: ClassResults, step: str, language: str) -> str:
    if stored := results.run.steps.get(step):
        return book.file(stored.starters[language]).decode() if language in stored.starters else ""
    # The first release stored no starters, and had only the stock course.
    if step in STOCK.step_names() and LANGUAGES[language] in STOCK.declared(step).languages:
        return STOCK.step(step).starter(LANGUAGES[language])
    return ""


def _text(book: Gradebook, program: StoredProgram, stems: set[str]) -> str:
    """Its helpers come too, except other steps, which are compared by themselves."""
    own = [
        key
        for name, key in program.files.items()
        if name == program.file or name.partition(".")[0] not in stems
    ]
    return "\n\n".join(shown_text(decode(book.file(key))) for key in own)[:_MOST_CHARACTERS]
