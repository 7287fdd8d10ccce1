"""The class in figures: the spread of totals, each step's pass rate, the commonest mistakes."""

import re
import statistics
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import Notice
from autograder.grading.results import ClassResults, Row
from autograder.policy.grades import Status
from autograder.policy.lateness import SECTION_SEPARATOR
from autograder.roster.students import natural_order
from labs.checking.results import Finding
from labs.course.course import PRELAB

NO_SECTION = "No section"


class StepFigures(NamedTuple):
    name: str
    title: str
    passed: int
    partly: int
    nothing: int

    @property
    def students(self) -> int:
        return self.passed + self.partly + self.nothing


@dataclass
class CommonMistake:
    example: Finding
    steps: set[str] = field(default_factory=set)
    students: list[str] = field(default_factory=list)


class Figures(NamedTuple):
    """Of the whole class, or of one section."""

    rows: list[Row]
    spread: list[int]  # totals in each tenth of the range; full marks has an eleventh to itself
    quartiles: list[float]  # of the totals. Empty if there are none.
    steps: list[StepFigures]
    mistakes: list[CommonMistake]
    untouched: dict[str, list[str]]  # step -> who handed in its starter as it came
    attention: dict[str, list[Notice]]

    @property
    def median(self) -> float | None:
        return self.quartiles[1] if self.quartiles else None

    @property
    def without_total(self) -> int:
        return sum(row.grade.total is None for row in self.rows)

    @property
    def statuses(self) -> list[tuple[Status, int]]:
        return Counter(row.grade.status for row in self.rows).most_common()

    @property
    def late(self) -> int:
        return sum(row.grade.days_late > 0 for row in self.rows)


def class_figures(
    book: Gradebook, results: ClassResults, attention: dict[str, list[Notice]]
) -> tuple[Figures, dict[str, Figures]]:
    """For the class, and for each section if there are several."""
    findings = {row.student.id: _findings(book, row) for row in results.rows}

    def figures(rows: list[Row]) -> Figures:
        ids = {"", *(row.student.id for row in rows)}  # a notice with no id is about everyone
        theirs = {
            topic: [notice for notice in notices if notice.student_id in ids]
            for topic, notices in attention.items()
        }
        return Figures(
            rows,
            _spread(rows),
            _quartiles(rows),
            step_figures(results._replace(rows=rows)),
            _common_mistakes({row.student.id: findings[row.student.id] for row in rows}),
            _untouched(rows),
            {topic: notices for topic, notices in theirs.items() if notices},
        )

    sections = _sections(results.rows)
    if len(sections) < 2:
        sections = {}
    return figures(results.rows), {name: figures(rows) for name, rows in sections.items()}


def sections_of(sections: dict[str, Figures]) -> dict[str, list[str]]:
    """By student's id."""
    found: dict[str, list[str]] = {}
    for name, figures in sections.items():
        for row in figures.rows:
            found.setdefault(row.student.id, []).append(name)
    return found


def _sections(rows: list[Row]) -> dict[str, list[Row]]:
    """Someone in "1001 and 1002" counts in both, if each is a section that others are in."""
    cells = {row.student.section for row in rows}
    sections: dict[str, list[Row]] = {}
    for row in rows:
        parts = re.split(SECTION_SEPARATOR, row.student.section)
        for name in set(parts) if cells.issuperset(parts) else [row.student.section]:
            sections.setdefault(name or NO_SECTION, []).append(row)
    names = sorted(sections, key=lambda name: (name == NO_SECTION, natural_order(name)))
    return {name: sections[name] for name in names}


def _spread(rows: list[Row]) -> list[int]:
    grades = [row.grade for row in rows if row.grade.max_total]
    percents = [100 * grade.total / grade.max_total for grade in grades if grade.total is not None]
    counts = Counter(min(int(round(each, 6) // 10), 10) for each in percents)
    return [counts[tenth] for tenth in range(11)]


def _quartiles(rows: list[Row]) -> list[float]:
    totals = [row.grade.total for row in rows if row.grade.total is not None]
    return statistics.quantiles(totals, method="inclusive") if len(totals) > 1 else totals * 3


def step_figures(results: ClassResults) -> list[StepFigures]:
    """Out of the students who have a score for the step."""
    figures = []
    for step, most in results.points.items():
        if step != PRELAB and step not in results.policy.by_hand:
            scores = [each for row in results.rows if (each := row.grade.scores[step]) is not None]
            passed = sum(score >= most for score in scores)
            partly = sum(0 < score < most for score in scores)
            nothing = len(scores) - passed - partly
            figures.append(StepFigures(step, results.step_title(step), passed, partly, nothing))
    return figures


def _findings(book: Gradebook, row: Row) -> list[tuple[str, Finding]]:
    """Without untouched starters, whose failures say nothing of what to teach again."""
    return [
        (step, finding)
        for step, program in row.record.programs.items()
        if row.outcomes[step].share not in (None, 1) and not program.is_starter
        for finding in book.report(program.result).findings
    ]


def _common_mistakes(findings: dict[str, list[tuple[str, Finding]]]) -> list[CommonMistake]:
    mistakes: dict[str, CommonMistake] = {}
    for student_id, theirs in findings.items():
        for step, finding in theirs:
            mistake = mistakes.setdefault(finding.mistake, CommonMistake(finding))
            mistake.steps.add(step)
            if mistake.students[-1:] != [student_id]:
                mistake.students.append(student_id)
    return sorted(mistakes.values(), key=lambda each: (-len(each.students), each.example.title))


def _untouched(rows: list[Row]) -> dict[str, list[str]]:
    untouched: dict[str, list[str]] = {}
    for row in rows:
        for step, program in row.record.programs.items():
            if program.is_starter:
                untouched.setdefault(step, []).append(row.student.id)
    return untouched
