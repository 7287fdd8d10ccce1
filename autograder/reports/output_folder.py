"""Bringing the output folder up to date, writing only what has changed."""

from functools import cache
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from autograder.files import file_names, write_whole
from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import Notice, digest
from autograder.grading.attention import needs_attention
from autograder.grading.grades_csv import grades_csv, remember_rows
from autograder.grading.results import ClassResults, Row, load_results
from autograder.reports.paths import (
    CLASS_REPORT,
    FEEDBACK,
    GRADES,
    PRELABS,
    feedback_path,
    picture_path,
    prelab_paths,
)
from labs import __version__

if TYPE_CHECKING:
    from autograder.reports.pages import Pages


def write_output(book: Gradebook, out: Path) -> None:
    results = load_results(book)
    update_output(book, results, needs_attention(book, results), out)


def update_output(
    book: Gradebook, results: ClassResults, attention: dict[str, list[Notice]], out: Path
) -> None:
    @cache
    def pages() -> "Pages":
        from autograder.reports.pages import Pages  # slow to import, and often not needed

        return Pages(book, results)

    _write_grades(book, results, out)
    names = file_names([row.student.id for row in results.rows])
    common = digest([__version__, results.policy.text, results.points, results.term.late_days])
    feedback = {feedback_path(names[row.student.id]): row for row in results.rows}
    prelabs = {
        path: prelab.file
        for row in results.rows
        for path, prelab in zip(prelab_paths(row, names), row.record.prelabs, strict=True)
    }
    stamps = {path: f"{__version__} {file}" for path, file in prelabs.items()}
    stamps |= {path: _stamp(row, common) for path, row in feedback.items()}
    stamps[CLASS_REPORT] = digest([stamps, attention, results.protections])

    before: dict[str, str] = book.setting("pages") or {}
    stale = [
        path for path in stamps if before.get(path) != stamps[path] or not (out / path).exists()
    ]
    if not stale and len(before) == len(stamps):
        return
    book.put_setting("pages", before | dict.fromkeys(stale, ""))  # in case we are stopped midway
    book.commit()
    for path in before.keys() - stamps.keys():
        if PurePosixPath(path).parent.as_posix() in (FEEDBACK, PRELABS):
            (out / path).unlink(missing_ok=True)
            _write_pictures(out / path, None)
    for path in stale:
        if path in prelabs:
            write_whole(out / path, data := book.file(prelabs[path]))
            _write_pictures(out / path, data)
        elif path in feedback:
            write_whole(out / path, pages().feedback(feedback[path]))
        else:
            write_whole(out / path, pages().class_report(attention))
    book.put_setting("pages", stamps)
    book.commit()


def _write_pictures(path: Path, data: bytes | None) -> None:
    """A notebook's pictures go beside it, where the class report finds them."""
    if path.suffix != ".ipynb":
        return
    from autograder.reports.prelab_views import prelab_parts

    for old in path.parent.glob(picture_path(path.name, "*", "")):
        old.unlink()
    for number, part in enumerate(prelab_parts(path.name, data) if data else []):
        if part.suffix:
            write_whole(path.with_name(picture_path(path.name, number, part.suffix)), part.picture)


def _stamp(row: Row, common: str) -> str:
    return digest(
        [common, row.record, row.outcomes, row.history, row.rubric, row.grade, row.terms.allowance]
    )


def _write_grades(book: Gradebook, results: ClassResults, out: Path) -> None:
    path, data = out / GRADES, grades_csv(results).encode()
    found = path.read_bytes() if path.exists() else data
    if found != data and digest(found) not in (book.setting("grades") or []):
        write_whole(out / f"grades-edited-{digest(found)[:6]}.csv", found)  # somebody's work
    if found != data or not path.exists():
        book.put_setting("grades", [digest(found), digest(data)])
        remember_rows(book, results)
        book.commit()
        write_whole(path, data)
