"""The class report and the feedback pages, filled in from the gradebook."""

import secrets
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from autograder.files import file_names
from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import Notice, StoredProgram
from autograder.grading.attention import late_text
from autograder.grading.mark_texts import mark_detail, mark_text
from autograder.grading.results import ClassResults, Row
from autograder.intake.names import PICTURES
from autograder.lms.labels import letters
from autograder.policy.lateness import local_time
from autograder.reports import overview
from autograder.reports.code_views import LineComment, Listing, checked_program, line_comments
from autograder.reports.paths import feedback_path, picture_path, prelab_paths
from autograder.reports.prelab_views import prelab_parts
from autograder.reports.templating import environment
from autograder.sheets.writing import number_text
from labs.checking.results import Report
from labs.course.course import PRELAB
from labs.reporting.summary import score_text


class PrelabView(NamedTuple):
    name: str
    path: str
    is_late: bool
    parts: list[tuple[str, str]]  # each a text, or the path of a picture


class Pages:
    """The templates call these methods as they go, so one student is in memory at a time."""

    def __init__(self, book: Gradebook, results: ClassResults) -> None:
        self._book, self._results = book, results
        self._students = {row.student.id: row.student for row in results.rows}
        self._names = file_names(self._students)
        self._namesakes = Counter(letters(row.student.name) for row in results.rows)
        self._common = {"page": self, "title": results.policy.title, "points": results.points}

    def feedback(self, row: Row) -> str:
        return environment().get_template("feedback.html").render(self._common, row=row)

    def part(self, name: str, row: Row) -> str:
        """One of the macros in student.html, by itself."""
        return str(getattr(self._student_macros, name)(row))

    @cached_property
    def _student_macros(self) -> object:
        return environment().get_template("student.html").make_module(self._common)

    def class_report(self, attention: dict[str, list[Notice]]) -> Iterator[str]:
        results = self._results
        whole, sections = overview.class_figures(self._book, results, attention)
        policy = results.policy
        zone = policy.zone if policy.has_time_zone or policy.has_due_times else None
        stream = (
            environment()
            .get_template("class_report.html")
            .stream(
                self._common,
                rows=results.rows,
                max_total=results.max_total,
                whole=whole,
                sections=sections,
                sections_of=overview.sections_of(sections),
                mark_text=mark_text,
                mark_detail=mark_detail,
                zone=policy.zone,
                protections=results.protections,
                written=f"{datetime.now(UTC).astimezone(zone):%d %B %Y, %H:%M %Z}",
                nonce=secrets.token_hex(16),
            )
        )
        stream.enable_buffering(100)
        return stream

    def anchor(self, student_id: str) -> str:
        return f"student-{quote(student_id, safe='', errors='replace')}"

    def name_of(self, student_id: str) -> str:
        """With the id, if a classmate has the same name."""
        name = self._students[student_id].name
        if name and self._namesakes[letters(name)] > 1:
            return f"{name} ({student_id})"
        return name or student_id

    def feedback_path(self, row: Row) -> str:
        return feedback_path(self._names[row.student.id])

    def unfinished_first(self, row: Row) -> list[tuple[str, StoredProgram]]:
        return sorted(
            row.record.programs.items(), key=lambda each: row.outcomes[each[0]].share == 1
        )

    def report(self, row: Row, step: str) -> Report:
        return self._book.report(row.record.programs[step].result)

    def scaling_text(self, row: Row, step: str, with_marks: bool = True) -> str:
        """Why the score over a step's checks is not the one in the table, if it is not."""
        most, share = self._results.points[step], row.outcomes[step].share
        report, said = self.report(row, step), []
        if share is not None and report.max_score != most:
            said.append(
                f"The checks give {score_text(report)}. As {step} counts for {number_text(most)}, "
                f"that is {number_text(share * most)} / {number_text(most)}."
            )
        if with_marks and step in row.marks:
            mark = f"{number_text(row.marks[step].points)} / {number_text(most)}"
            said.append(f"It was marked by hand, and {mark} replaces the checks' score.")
        elif with_marks and any(entry.points for entry in row.rubric if entry.item == step):
            score = f"{number_text(row.grade.scores[step])} / {number_text(most)}"
            said.append(f"With the points from the rubric, shown above, it earns {score}.")
        return " ".join(said)

    def checked(self, row: Row, step: str) -> tuple[Markup, list[Listing]]:
        return checked_program(self._book, row, step)

    def line_comments(self, row: Row, step: str) -> list[LineComment]:
        return line_comments(self._book, row, step)

    def prelabs(self, row: Row) -> Iterator[PrelabView]:
        paths = prelab_paths(row, self._names)
        for prelab, path, late in zip(
            row.record.prelabs, paths, row.grade.late_prelabs, strict=True
        ):
            if path.endswith(PICTURES):
                shown = [("", path)]
            elif path.endswith((".txt", ".md", ".ipynb")):
                parts = enumerate(prelab_parts(path, self._book.file(prelab.file)))
                shown = [
                    (it.text, it.suffix and picture_path(path, at, it.suffix)) for at, it in parts
                ]
            else:
                shown = []
            yield PrelabView(prelab.name, path, late, shown)

    def time_text(self, time: datetime | str) -> str:
        time = datetime.fromisoformat(time) if isinstance(time, str) else time
        if time.tzinfo is None and not self._results.policy.has_due_times:
            return f"{time:%d %b %Y, %H:%M}"  # nothing says what zone this is in
        return f"{local_time(time, self._results.policy):%d %b %Y, %H:%M %Z}"

    def extension_text(self, row: Row) -> str:
        """Of those that moved a due time."""
        work, prelab = row.terms.deadlines(row.record)
        moved = {"work": work} | ({"pre-lab": prelab} if prelab != work else {})
        return " ".join(
            f"Your {what} was due by {self.time_text(due.time)}."
            for what, due in moved.items()
            if due.is_extended and due.time
        )

    def late_text(self, row: Row) -> str:
        return late_text(row)

    def label(self, item: str) -> str:
        name = "pre-lab" if item == PRELAB else item.replace("_", " ")
        return f"{name} (bonus)" if self._results.policy.is_bonus(item) else name
