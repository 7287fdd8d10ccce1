"""handout.html: the course's terms, and then all that a student must read, made for printing."""

from datetime import datetime
from typing import Any, NamedTuple

from markupsafe import Markup

from autograder.policy.course import Policy
from autograder.publishing.markdown import markdown_html
from autograder.publishing.shipping import shipped_zip
from autograder.reports.templating import environment
from autograder.sheets.writing import number_text
from labs import steps
from labs.checking.languages import PYTHON
from labs.course.course import PRELAB, Course, has_prelab
from labs.reporting.course import deadlines
from labs.steps.teaching.lessons import lessons_for

COURSE_ZIP, HANDOUT = "course.zip", "handout.html"


class Item(NamedTuple):
    """One row in the table of what counts, and the pages that it leads to."""

    name: str
    title: str
    file: str
    points: float | None  # None for a pre-lab that the course gives no points
    is_bonus: bool = False
    pages: tuple[Markup, ...] = ()


def for_students(policy: Policy) -> dict[str, bytes]:
    return {COURSE_ZIP: shipped_zip(policy.course), HANDOUT: handout_html(policy).encode()}


def handout_html(policy: Policy) -> str:
    return environment().get_template("handout.html").render(course_terms(policy))


def course_terms(policy: Policy) -> dict[str, Any]:
    """What the handout and the site show. Of the policy, that is only the late rates and zone."""
    course = policy.course
    items = [_prelab(course)] if has_prelab(course) else []
    items += [_step(course, name) for name in course.assigned()]
    items += [Item(name, "Marked by hand", "", most) for name, most in course.by_hand.items()]
    return {
        "title": course.title,
        "language": course.language or PYTHON,
        "first_step": course.assigned()[0],
        "items": items,
        "total": policy.max_total({item.name: item.points or 0 for item in items}),
        "deadlines": [(what, _time_text(when, policy)) for what, when in deadlines(course)],
        "late_policy": late_policy(policy),
    }


def late_policy(policy: Policy) -> list[str]:
    """In sentences for students."""
    course, sentences = policy.course, []
    if policy.percent_per_day:
        rate, most = number_text(policy.percent_per_day), number_text(policy.max_percent)
        sentences.append(
            f"Each day late, or part of one, costs {rate}% of the points that you earn"
            + " outside the pre-lab" * has_prelab(course)
            + f", up to {most}%" * (policy.max_percent < 100)
            + "."
        )
    if policy.has_due_times and has_prelab(course):
        sentences.append("A late pre-lab earns 0.")
    if sentences and policy.grace_minutes:
        minutes = f"{number_text(policy.grace_minutes)} minute" + "s" * (policy.grace_minutes != 1)
        sentences.append(f"Work is on time until {minutes} after it is due.")
    return sentences


def _prelab(course: Course) -> Item:
    page = markdown_html(steps.prelab_handout(course), top=2)
    return Item(PRELAB, "Your plan", "prelab.*", course.prelab_points, pages=(page,))


def _step(course: Course, name: str) -> Item:
    step = course.step(name)
    language = course.language_in_page(name)
    texts = [step.handout(language)]
    if lessons := [lesson.markdown for lesson in lessons_for(step, language)]:
        texts.append("\n\n".join([f"# The {language.title} that is new in this step", *lessons]))
    pages = tuple(markdown_html(text, top=2, folder=step.folder) for text in texts)
    is_bonus = course.assignment(name).bonus
    return Item(name, step.title, step.file_name(language), course.points(name), is_bonus, pages)


def _time_text(time: datetime, policy: Policy) -> str:
    time = time.astimezone(policy.zone)
    return f"{time:%A} {time.day} {time:%B %Y, %H:%M %Z}"
