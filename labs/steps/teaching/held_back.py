"""Holding back what answers the pre-lab until it is due.

This is a courtesy and no lock: it goes by the student's clock, and the text is in the package.
"""

from datetime import UTC, datetime

from labs.checking.languages import Language
from labs.checking.step import Step
from labs.course.course import Course, time_text
from labs.steps.prelab.pages import covered_steps

# Steps whose plans hold much of another's. Their hints can be had even if they are not assigned.
_ALSO_ANSWERED_BY = {
    "step2": ("step1",),
    "step3": ("step4",),
    "step4": ("step3",),
    "step5": ("step3", "step4"),
    "step7": ("step6",),
    "step8": ("step6", "step7"),
}


def held_steps(course: Course) -> set[str]:
    """Those whose plans answer the pre-lab, if the course holds them back."""
    covered = covered_steps(course) if course.holds_back else []
    return {each for step in covered for each in (step, *_ALSO_ANSWERED_BY.get(step, ()))}


def held_until(step: Step, now: datetime | None = None) -> str:
    """When the step's plan may be shown, in words. Nothing, if it may be shown now."""
    course: Course = step.setting.course
    if step.name not in held_steps(course):
        return ""
    due = course.last_prelab_due()  # a lab folder does not know its student's section
    return time_text(due) if due and (now or datetime.now(UTC)) < due else ""


def hints_of(step: Step, language: Language, now: datetime | None = None) -> list[str]:
    """The step's hints. While the last is held back, a note stands in its place."""
    hints = step.hints(language)
    if hints and (until := held_until(step, now)):
        hints[-1] = (
            "## After the pre-lab\n\nThe last hint is the whole plan, which would answer the "
            f"pre-lab for you. Ask for it again after {until}."
        )
    return hints
