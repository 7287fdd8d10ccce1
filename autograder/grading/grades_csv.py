"""grades.csv: a row for each student. A score that is not known is blank.

An instructor may edit a copy of it, and give that to `autograder mark`. Each row that grades.csv
has ever shown is kept, so that their edits can be told from what has changed since the copy.
"""

from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import TOTAL, digest
from autograder.grading.results import ClassResults, Row
from autograder.sheets.reading import read_number
from autograder.sheets.writing import CellValue, csv_text, number_text

RowFigures = dict[str, float | None]  # a row's scores and its total, by column
LATE_PENALTY, DEDUCTED = "late_penalty", "deducted"
WORKED_OUT = (DEDUCTED, LATE_PENALTY, TOTAL)  # the columns that follow from the scores
ROW_VERSION = "row_version"


def grades_csv(results: ClassResults) -> str:
    figures = [row_figures(row) for row in results.rows]
    costs = [name for name in (DEDUCTED, LATE_PENALTY) if any(each[name] for each in figures)]
    columns = [*results.points, *costs, TOTAL]
    # These come last, so that they move no column that a spreadsheet's formula counts on.
    last: dict[str, list[str]] = {}
    if any(row.student.section for row in results.rows):
        last["section"] = [row.student.section for row in results.rows]
    if results.term.late_days:
        last["late_days_used"] = [number_text(row.grade.late_days_used) for row in results.rows]
    if any(row.grade.status == "unmarked" for row in results.rows):
        last[ROW_VERSION] = [f"{_version(row_figures(it))}-{_work(it)}" for it in results.rows]
    table: list[list[CellValue]] = [["student_id", "name", "status", *columns, "max_total", *last]]
    for row, theirs, *rest in zip(results.rows, figures, *last.values(), strict=True):
        student, grade = row.student, row.grade
        cells: list[CellValue] = [student.id, student.name, grade.status, *map(theirs.get, columns)]
        table.append([*cells, grade.max_total, *rest])
    return csv_text(table)


def row_figures(row: Row) -> RowFigures:
    grade = row.grade
    figures = (grade.deducted, grade.penalty, grade.total)
    known = [None if grade.total is None else each for each in figures]
    return grade.scores | dict(zip(WORKED_OUT, known, strict=True))


def shown_rows(book: Gradebook) -> dict[str, list[RowFigures]]:
    """By student, oldest first."""
    return book.setting("shown_rows") or {}


def remember_rows(book: Gradebook, results: ClassResults) -> None:
    shown = shown_rows(book)
    for row in results.rows:
        figures = row_figures(row)
        earlier = [each for each in shown.get(row.student.keys[0], []) if each != figures]
        shown[row.student.keys[0]] = [*earlier, figures]
    book.put_setting("shown_rows", shown)


def source_rows(cells: dict[str, str], shown: list[RowFigures]) -> list[RowFigures]:
    """The rows in `shown` of which `cells`, by column, may be an edited copy.

    Editing a score leaves the total as it was, so that tells which. While totals wait for marks
    they are blank and tell nothing, so grades.csv then has a `row_version`.
    """
    worked_out = [name for name in WORKED_OUT if cells.get(name)]
    return (
        [each for each in shown if cells.get(ROW_VERSION, "").startswith(_version(each))]
        or [each for each in shown if all(shows(cells[it], each.get(it)) for it in worked_out)]
        or shown
    )


def shows_other_work(row_version: str, row: Row) -> bool:
    """Whether the student has handed in something new since the row was copied."""
    return row_version.partition("-")[2] not in ("", _work(row))


def _work(row: Row) -> str:
    return row.record.work_digest(TOTAL)[:4]


def shows(cell: str, figure: float | None) -> bool:
    return not cell if figure is None else read_number(cell) == round(figure, 2)


def _version(figures: RowFigures) -> str:
    """It starts with a letter, or a spreadsheet would read `12e345` as a number."""
    return f"v{digest(sorted((name, number_text(each)) for name, each in figures.items()))[:6]}"
