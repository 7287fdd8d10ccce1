"""The scores of a whole folder."""

import contextlib
import sys
from collections.abc import Sequence

from labs.checking.sources import hiding_files
from labs.cli.views.folders import wrong_folder
from labs.cli.views.verdict import SUBMIT, add_start
from labs.reporting.page import Page
from labs.reporting.styled import Text
from labs.reporting.summary import STATUS_WORDS, problems
from labs.reporting.terminal import COLOURS
from labs.workspace.bundle import Program
from labs.workspace.folder import Folder
from labs.workspace.progress import Standing, standings


def check_all(page: Page, folder: Folder, programs: Sequence[Program]) -> list[Standing]:
    waiting = page.console.status("Checking your work", spinner="line")
    with waiting if sys.stdout.isatty() else contextlib.nullcontext():
        return standings(folder, programs)


def add_scores(page: Page, folder: Folder, scores: Sequence[Standing]) -> None:
    earned = sum(standing.score or 0 for standing in scores)
    possible = sum(standing.step.max_score for standing in scores)
    is_known = all(standing.score is not None for standing in scores)
    total = f"{earned} / {possible}" if is_known else "no total"
    page.row(Text(), "Vegas Labs", Text(total, "bold"), "bold")
    prelab = ", ".join(path.name for path in folder.prelab().values())
    label = page.tag("", "") + Text("prelab  ")
    if prelab:
        page.row(label, prelab, Text("found"))
    else:
        page.row(label, "Your plan", _not_started(page), "dim")
    for standing in scores:
        _add_standing(page, standing)
    for name in hiding_files(folder.path):
        folder.warn(f"{name} has the name of one of Python's own modules. Rename it.")
    page.notes(folder.warnings)


def add_advice(page: Page, folder: Folder, scores: Sequence[Standing]) -> None:
    unfinished = [standing for standing in scores if standing.work and standing.status != "passed"]
    waiting = [standing for standing in scores if not standing.work]
    begun = len(waiting) < len(scores)
    page.gap()
    if not begun and not folder.prelab() and (elsewhere := wrong_folder()):
        page.notes(elsewhere)
        page.gap()
    if not begun and not any(path.stem == waiting[0].step.name for path in folder.files):
        page.command("New here? Set this folder up:", "labs init")
    if not folder.prelab():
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


def _add_standing(page: Page, standing: Standing) -> None:
    step, status, work, report = standing
    name = Text(f"{step.name:8}")
    if status == "not started":
        page.row(page.tag("", "") + name, step.title, _not_started(page), "dim")
        return
    label = page.tag(STATUS_WORDS[status], f"bold {COLOURS[status]}") + name
    score = "no score" if standing.score is None else f"{standing.score} / {step.max_score}"
    source = f" (in {work.path.name})" if work and not work.in_place else ""
    page.row(label, step.title + source, Text(score, COLOURS[status]))
    for check in problems(report)[:1] if report else []:
        assert check.finding
        page.say(check.finding.title, COLOURS[status], indent=label.cell_len)


def _not_started(page: Page) -> Text:
    return Text("-" if page.narrow else "not started", "dim")
