"""Lessons in the language. A step's lessons.md teaches what no earlier step has needed."""

import re
from pathlib import Path
from typing import NamedTuple

from labs.checking.languages import Language
from labs.checking.step import Step
from labs.course.course import STOCK, Course
from labs.course.paths import STOCK_STEPS


class Lesson(NamedTuple):
    name: str  # fit for an anchor in a page
    title: str
    markdown: str  # it begins with the title, as a `## ` heading
    file: Path


def lessons_for(step: Step, language: Language) -> list[Lesson]:
    """What to read before this step: its own, after those of the steps that its course skips."""
    course: Course = step.setting.course
    skipped: list[Step] = []
    if step.folder.parent == STOCK_STEPS:
        names = STOCK.step_names()
        for name in reversed(names[: names.index(step.name)]):
            if name in course.assigned() and name not in course.own_step_names():
                break
            skipped.insert(0, STOCK.declared(name).set_in(step.setting._replace(weights={})))
    return [lesson for each in (*skipped, step) for lesson in _own_lessons(each, language)]


def _own_lessons(step: Step, language: Language) -> list[Lesson]:
    file = step.folder / "lessons.md"
    if not file.is_file():
        return []
    lessons = []
    page = step.page(file.read_text(encoding="utf-8-sig"), language)
    for section in re.split(r"(?m)^(?=## )", page)[1:]:
        title = section.partition("\n")[0].removeprefix("## ").strip()
        name = "-".join(re.findall(r"\w+", title.lower()))
        lessons.append(Lesson(name, title, section.strip(), file))
    return lessons
