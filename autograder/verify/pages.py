"""What a student reads: the handout and its sample runs, the hints and the walkthrough."""

import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from autograder.verify.problems import Problem, describe
from autograder.verify.samples import Sample
from labs import steps
from labs.checking.games.referee import Referee
from labs.checking.languages import Language
from labs.checking.step import Step
from labs.course.course import Course
from labs.course.paths import STOCK_STEPS
from labs.errors import GraderError, raised_in
from labs.steps.teaching.lessons import lessons_for

HINTS = 3
_CONSOLE_BLOCK = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
_UNFILLED = re.compile(r"\{\{(?:[A-Za-z_][\w.]+)\}\}")


def unreadable_pages(step: Step) -> list[Problem]:
    """Those whose blanks cannot be filled in. Nothing else can be asked of them."""
    problems = []
    for language in step.languages:
        pages: dict[str, Callable[[Language], object]] = {
            "handout.md": step.handout,
            "hints.md": step.hints,
            "lessons.md": partial(lessons_for, step),
            f"starter{language.suffix}": step.starter,
        }
        for name, page in pages.items():
            file = step.folder / name
            try:
                unfilled = _UNFILLED.findall(str(page(language))) if file.is_file() else []
            except Exception as error:
                why = raised_in(step.folder, error)
                problems.append(Problem(file, "This cannot be read, or filled in.", why))
            else:
                problems += [Problem(file, f"There is no blank {each}.") for each in unfilled]
    return problems


def missing_pages(step: Step) -> list[Problem]:
    problems = []
    if not (step.folder / "handout.md").is_file():
        problems.append(Problem(step.folder / "handout.md", "Write the handout."))
    if not _has_hints(step):
        advice = f"Write {HINTS} hints for each language, each under its own `## ` heading."
        problems.append(Problem(step.folder / "hints.md", advice))
    is_wanted = step.folder.parent == STOCK_STEPS or step.walkthrough.exists()
    if is_wanted and not _has_cells(step.walkthrough):
        advice = (
            "Write the walkthrough: a notebook of slides that draws a picture. "
            "Another step's makes a good start."
        )
        problems.append(Problem(step.walkthrough, advice))
    return problems


def untrue_sample_runs(course: Course, name: str, model: Sample) -> list[Problem]:
    """A step that only calls functions may do without one."""
    step = course.step(name)
    handout = step.folder / "handout.md"
    if not handout.is_file():
        return []  # already reported as missing
    text = step.handout(model.sources.language)
    blocks = [block.splitlines() for block in _CONSOLE_BLOCK.findall(text)]
    runs = [lines for lines in blocks if lines and lines[0].startswith("$ labs run")]
    if not runs and step.referee is Referee:
        return []
    problems = []
    for command, *shown in runs or [[f"$ labs run {step.name} --seed 1"]]:
        seed = re.fullmatch(rf"\$ labs run {step.name} --(seed|case) (-?\d+)\s*", command)
        if not seed:
            advice = f"A sample run begins `$ labs run {step.name} --seed N`, not:"
            problems.append(Problem(handout, advice, command))
            continue
        try:
            game = steps.replay(step.name, model.sources, course=course, **{seed[1]: int(seed[2])})
        except GraderError as error:
            return [Problem(handout, "A sample run could not be played.", str(error))]
        except Exception as error:
            message = "The referee raises an error on a sample run."
            why = raised_in(step.folder, error)
            return [Problem(step.folder / "checks.py", message, why)]
        printed = [line.text.rstrip() for line in game.lines]
        if game.finding:
            message = f"The model solution goes wrong in the sample run with {seed[1]} {seed[2]}."
            problems.append(Problem(model.file, message, describe(game.finding)))
        elif not runs or printed != [line.rstrip() for line in shown]:
            fault = "A sample run is not true" if runs else "There is no sample run"
            block = "\n".join(["```console", command, *printed, "```"])
            problems.append(Problem(handout, f"{fault}. For {model.file.name}, paste in:", block))
    return problems


def _has_hints(step: Step) -> bool:
    """Each must have some text below its heading. A step with cases may do without the file."""
    return (bool(step.suites) or (step.folder / "hints.md").is_file()) and all(
        len(hints := step.hints(language)) == HINTS and all("\n" in hint for hint in hints)
        for language in step.languages
    )


def _has_cells(notebook: Path) -> bool:
    try:
        return bool(json.loads(notebook.read_bytes())["cells"])
    except (OSError, ValueError, LookupError, TypeError):
        return False
