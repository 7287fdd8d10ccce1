"""The scores of a whole folder."""

import sys
from collections.abc import Sequence
from datetime import UTC, datetime

from labs.checking.sources import hiding_files
from labs.cli.views.folders import wrong_folder
from labs.cli.views.verdict import SUBMIT, add_start
from labs.course.course import PRELAB, Course, has_prelab, time_text
from labs.reporting.course import deadlines, marked_by_hand, points_text
from labs.reporting.page import Page
from labs.reporting.styled import Text
from labs.reporting.summary import STATUS_WORDS
from labs.reporting.terminal import COLOURS
from labs.workspace.folder import Folder
from labs.workspace.programs import BegunStep
from labs.workspace.progress import StepScore, step_scores


def check_all(folder: Folder, programs: Sequence[BegunStep]) -> list[StepScore]:
    if not sys.stdout.isatty():
        return step_scores(folder, programs)
    from rich.console import Console

    with Console().status("Checking your work", spinner="line"):
        return step_scores(folder, programs)


def total_text(scores: Sequence[StepScore]) -> str:
    earned = sum(each.score or 0 for each in scores)
    possible = sum(each.points for each in scores if not each.is_bonus)
    is_known = all(each.score is not None for each in scores)
    return f"{points_text(earned)} / {points_text(possible)}" if is_known else "no total"


def add_scores(page: Page, folder: Folder, scores: Sequence[StepScore]) -> None:
    page.row(Text(), folder.course.title, Text(total_text(scores), "bold"), "bold")
    prelab = ", ".join(path.name for path in folder.prelab().values())
    width = max([7, *(len(each.step.name) + 1 for each in scores if not page.narrow)])
    label = page.tag("", "") + Text(f"{PRELAB:{width}} ")
    if prelab:
        page.row(label, prelab, Text("found"))
    elif has_prelab(folder.course):
        page.row(label, "Your plan", _not_started(page), "dim")
    for each in scores:
        _add_step(page, each, width, shows_points=bool(folder.course.assignments))
    _add_terms(page, folder.course)
    for name in hiding_files(folder.path):
        folder.warn(f"{name} has the name of one of Python's own modules. Rename it.")
    page.notes(folder.warnings)


def add_advice(page: Page, folder: Folder, scores: Sequence[StepScore]) -> None:
    unfinished = [each for each in scores if each.work and each.status != "passed"]
    waiting = [each for each in scores if not each.work]
    begun = len(waiting) < len(scores)
    page.gap()
    if not begun and not folder.prelab() and (elsewhere := wrong_folder()):
        page.notes(elsewhere)
        page.gap()
    if not begun and not any(
        path.stem == folder.course.stem(waiting[0].step.name) for path in folder.files
    ):
        page.command("New here? Set this folder up:", "labs init")
    if has_prelab(folder.course) and not folder.prelab():
        page.command("The pre-lab has its own due time:", "labs show prelab")
    if unfinished:
        step = unfinished[0].step.name
        page.command(f"Next, see what {step} needs:", f"labs {step}")
    elif waiting:
        add_start(page, waiting[0].step.name, folder)
    else:
        page.say("Every step passes. You beat the house!", "bold green")
    if begun or folder.prelab():
        page.command("Hand in what you have:", SUBMIT)


def _add_terms(page: Page, course: Course) -> None:
    if by_hand := marked_by_hand(course):
        page.gap()
        items = (f"{name} ({points_text(points)} points)" for name, points in by_hand.items())
        page.say(f"Also marked, by hand: {', '.join(items)}")
    if times := deadlines(course):
        page.gap()
    for what, when in times:
        has_passed = when < datetime.now(UTC)
        page.say(f"{what}: {'was ' * has_passed}due {time_text(when)}", "yellow" * has_passed)
    if any(when < datetime.now(UTC) for _, when in times):
        page.say("If you were given more time, it is not shown here.")


def _add_step(page: Page, scored: StepScore, width: int, shows_points: bool) -> None:
    step, status, points, is_bonus, work, report = scored
    name, title = Text(f"{step.name:{width}} "), step.title + " (bonus)" * is_bonus
    if status == "not started":
        worth = Text(f"  - / {points_text(points)}" * shows_points, "dim")
        right = worth if shows_points and page.narrow else _not_started(page) + worth
        page.row(page.tag("", "") + name, title, right, "dim")
        return
    label = page.tag(STATUS_WORDS[status], f"bold {COLOURS[status]}") + name
    score = "no score"
    if scored.score is not None:
        score = f"{points_text(scored.score)} / {points_text(points)}"
    source = f" (in {work.path.name})" if work and not work.in_place else ""
    page.row(label, title + source, Text(score, COLOURS[status]))
    for check in report.problems[:1] if report else []:
        assert check.finding
        page.say(check.finding.title, COLOURS[status], indent=label.cell_len)


def _not_started(page: Page) -> Text:
    return Text("-" if page.narrow else "not started", "dim")
