"""An instructor's step, written for one test."""

from textwrap import dedent

from labs.checking.sources import Sources
from labs.course.course_file import course_from
from labs.course.paths import write_tree
from labs.steps import check

ONE_CHECK = """\
from collections import *
from labs.authoring import *

F = {function}
step = Step(__name__, "A task", functions=[F])


@step.check(points=10)
def task(trial):
    {body}
"""


def own_course(folder, checks, files=None):
    """Its step is step13. `files` go in that step's folder."""
    own = {"checks.py": dedent(checks).encode(), "starter.py": b"", "starter.cpp": b""}
    write_tree(own | (files or {}), folder / "steps/step13")
    return course_from({}, folder / "steps")


def function_course(folder, body, function='Function("f", ("x",))', files=None):
    return own_course(folder, ONE_CHECK.format(function=function, body=body), files)


def report_on(course, program, name="step13.py", others=None):
    files = {name: dedent(program).encode(), **(others or {})}
    return check("step13", Sources(name, files), course=course)


def told(report):
    """The first finding: its lines, each with its note, and then its message."""
    finding = next(each.finding for each in report.checks if each.finding)
    lines = [f"{line.text} <- {line.note}" if line.note else line.text for line in finding.excerpt]
    return "\n".join([*lines, finding.message])
