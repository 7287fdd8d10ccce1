"""A lab folder that is ready, and the way to one."""

import sys
from pathlib import Path

from labs.cli.views.verdict import as_typed
from labs.course.course import STOCK, has_prelab
from labs.errors import InputError
from labs.reporting.page import Page
from labs.reporting.screen import Screen
from labs.workspace.folder import Folder, Work
from labs.workspace.lab_folders import Setup, lab_folder_near


def show_setup(folder: Folder, setup: Setup) -> None:
    page = Page()
    course = folder.course
    named = "" if course.title == STOCK.title else f" for {course.title}"
    page.say(f"Your {setup.language.title} folder{named} is ready.", "bold green")
    if setup.written:
        page.say(", ".join(setup.written), label="  Wrote   ")
    if setup.brought:
        page.say(f"{', '.join(setup.brought)} (your work, from the server)", label="  Brought ")
    if setup.renewed:
        page.say(f"{', '.join(setup.renewed)} (which you had not changed)", label="  Renewed ")
    if setup.kept:
        page.say(f"{', '.join(setup.kept)} (already here, and not changed)", label="  Kept    ")
    page.notes(folder.warnings)
    page.gap()
    first = course.assigned()[0]
    if not folder.path.samefile("."):
        page.command("Go there:       ", f"cd {as_typed(folder.path)}")
    if has_prelab(course):
        page.command("Plan first:     ", "labs show prelab")
    page.command("Read a handout: ", f"labs show {first}")
    page.command("Check your work:", f"labs {first}")
    page.command("See your scores:", "labs")
    if setup.server:
        page.command("Hand it in:     ", "labs submit")
    page.show()


def work_to_run(folder: Folder, step: str, file: Path | None) -> Work:
    work = folder.work_in(step, file) if file else folder.work(step)
    if work is None:
        problem = f"There is no program for {step} here. Begin it with: labs {step}"
        raise InputError("\n".join([problem, *wrong_folder()]))
    return work


def show_warnings(folder: Folder) -> None:
    """On standard error, apart from what a program printed."""
    page = Page(Screen.of(sys.stderr))
    page.notes(folder.warnings)
    page.show(sys.stderr)


def wrong_folder() -> list[str]:
    """A note for someone with no work here, who may have opened a terminal in the wrong place."""
    there = lab_folder_near(Path())
    return [f"Your lab folder is nearby. To work there: cd {as_typed(there)}"] if there else []
