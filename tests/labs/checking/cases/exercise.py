"""An exercise of cases, written for one test."""

from textwrap import dedent, indent

from labs.checking.sources import Sources
from labs.course.course_file import course_from
from labs.course.paths import write_tree
from labs.reporting.terminal import report_text
from labs.steps import DEFAULT_SEED, check

TOP = 'from labs.authoring import *\n\nstep = Step(__name__, "A task")\n'


def one_check(cases, options=""):
    """`cases` is the body of its function."""
    body = indent(dedent(cases).strip(), "    ")
    return f'@step.cases(points=10{options})\ndef task(rng):\n    """It works."""\n{body}\n'


def exercise(folder, model, checks, suffix=".py", files=None):
    """Its step is `task`."""
    own = {
        "steps/task/checks.py": TOP + dedent(checks),
        "steps/task/handout.md": "# A task\n",
        f"solutions/task/task{suffix}": dedent(model),
    }
    write_tree({name: text.encode() for name, text in (own | (files or {})).items()}, folder)
    return course_from({"steps": {"task": 10}}, folder / "steps")


def sources(program, suffix=".py"):
    return Sources(f"task{suffix}", {f"task{suffix}": dedent(program).encode()})


def report_on(course, program, suffix=".py", seed=DEFAULT_SEED):
    return check("task", sources(program, suffix), seed, course)


def edited(model, *edits):
    """`edits` are pairs of old and new text."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in model
        model = model.replace(old, new)
    return model


def assert_verdicts(course, model, programs):
    """`programs` has, for each verdict, the edits to the model that must get it."""
    reports = [
        (expected, edits, report_on(course, edited(model, *edits)))
        for expected, variants in programs.items()
        for edits in variants
    ]
    untrue = [
        f"{edits} should be {expected}\n{report_text(report)}"
        for expected, edits, report in reports
        if verdict(report) != expected
    ]
    assert not untrue, "\n".join(untrue)


def said(report):
    return " ".join(report_text(report, 200).split())


def verdict(report):
    """ "right", or its first mistake. One that keeps all but a point begins with "-1"."""
    if report.status == "passed":
        return "right"
    mistake = report.findings[0].mistake
    is_slip = (
        mistake.startswith(("other-", "line-left", "not-to", "extra-q"))
        and report.score == report.max_score - 1
    )
    return f"-1 {mistake}" if is_slip else mistake
