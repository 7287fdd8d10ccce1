"""grades.csv: a row for each student. A score that is not known is blank."""

from autograder.grading.results import ClassResults
from autograder.sheets.writing import Cell, csv_text


def grades_csv(results: ClassResults) -> str:
    has_penalties = any(row.grade.penalty for row in results.rows)
    penalty = ["late_penalty"] if has_penalties else []
    table: list[list[Cell]] = [
        ["student_id", "name", "status", *results.points, *penalty, "total", "max_total"]
    ]
    for row in results.rows:
        student, grade = row.student, row.grade
        cells: list[Cell] = [student.id, student.name, grade.status, *grade.scores.values()]
        if has_penalties:
            cells.append(None if grade.total is None else grade.penalty)
        table.append([*cells, grade.total, grade.max_total])
    return csv_text(table)
