"""A report, and what to do next."""

import os
from pathlib import Path

from labs.checking.results import Report
from labs.course.published import course_line
from labs.reporting.page import ROWS, Page, has_screen
from labs.reporting.terminal import add_report
from labs.workspace.folder import Folder, Work

SUBMIT = "labs submit"


def show_verdict(
    report: Report, work: Work, folder: Folder, *, named: bool = False, rows: int | None = ROWS
) -> None:
    """`named` says that the student gave the file's name, so other commands need it too.

    At a terminal, a failing report keeps to `rows`, unless that is None.
    """
    page = Page()
    notes = [*folder.warnings, *report.notes]
    if work.cells and not named:
        notes.insert(0, f"This is the {work.name} cell of {work.path.name}, as last saved.")
    if work.in_place and not named:
        notes += _missing_files(work, folder)
    notes += _worth(report, work)
    report, file = report._replace(notes=tuple(notes)), as_typed(work.path) if named else ""
    if rows and has_screen() and report.status == "failed":
        from labs.reporting.one_screen import one_screen

        page = one_screen(report, page.screen, rows - bool(course_line(folder.course)), file)
    else:
        add_report(page, report, unfold=rows is None, file=file)
    if report.status == "passed":
        page.gap()
        _add_next(page, work.step, folder)
    page.show()


def add_start(page: Page, step: str, folder: Folder) -> None:
    """Point at a step that has not been started."""
    if work := Folder(folder.path, folder.course).work(step):
        page.command(f"Next, write {work.name}. Its handout:", f"labs show {step}")
    else:
        page.command(f"Next, begin {step}:", f"labs {step}")


def as_typed(path: Path) -> str:
    """A path as it would be typed in this system's shell, for a command to copy."""
    text = str(path) if not str(path).startswith("-") else f".{os.sep}{path}"
    if all(letter.isalnum() or letter in f"._-/:{os.sep}" for letter in text):
        return text
    import shlex

    return f'"{text}"' if os.name == "nt" else shlex.quote(text)


def _worth(report: Report, work: Work) -> list[str]:
    """A report is out of its checks' points, which the course may scale."""
    most = work.course.assignment(work.step).points
    if report.score is None or most is None or most == report.max_score:
        return []
    from labs.reporting.course import points_text

    earned = points_text(most * report.score / report.max_score)
    return [f"In this course that is {earned} of {work.step}'s {points_text(most)} points."]


def _missing_files(work: Work, folder: Folder) -> list[str]:
    """The checker brings its own copies, so only a run by hand would miss them."""
    return [
        f"{name} is not in this folder, so {work.name} will not run without `labs`. "
        "`labs init` puts it here, and changes none of your files."
        for name in work.course.step(work.step).given(work.language)
        if Path(name).stem in work.text and not (folder.path / name).exists()
    ]


def _add_next(page: Page, step: str, folder: Folder) -> None:
    page.say(f"{step} passed. Well played!", "bold green")
    names = folder.course.step_names()
    following = [
        name for name in names[names.index(step) + 1 :] if name in folder.course.assigned()
    ]
    if not following:
        page.command("That is the last step. Hand it in:", SUBMIT)
    elif any(path.stem == folder.course.stem(following[0]) for path in folder.files):
        page.command("On to the next:", f"labs show {following[0]}")
    else:
        page.command("On to the next:", f"labs {following[0]}")
