"""Lessons, walkthroughs for a C++ class, and holding back the pre-lab's answer."""

import json
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from labs.checking.languages import CPP, PYTHON
from labs.cli.commands import hint, notebook, show
from labs.course.course import STOCK
from labs.course.course_file import course_from, fields_of, read_course
from labs.errors import InputError
from labs.steps.teaching.held_back import held_until, hints_of
from labs.steps.teaching.lessons import lessons_for
from labs.steps.teaching.walkthroughs import walkthrough_of, words_of_walkthrough


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in a folder that has this course file."""
    monkeypatch.chdir(tmp_path)

    def run(module, *words, course=""):
        (tmp_path / "course.toml").write_text(course)
        result = CliRunner().invoke(module.command, words, catch_exceptions=False)
        return " ".join(result.output.split())

    return run


def titles(course, names, language=PYTHON):
    return [lesson.title for name in names for lesson in lessons_for(course.step(name), language)]


@pytest.mark.parametrize("assigned", [["step4"], ["step2", "step5", "step8"], ["step3", "step12"]])
def test_the_lessons_of_skipped_steps_are_offered_once_and_in_order(assigned):
    so_far = STOCK.step_names()[: int(assigned[-1][4:])]
    assert titles(course_from({"steps": assigned}), assigned) == titles(STOCK, so_far)


@pytest.mark.parametrize("name", STOCK.step_names())
def test_a_lesson_is_in_one_language_and_does_not_give_its_step_away(name):
    step = STOCK.step(name)
    for language in step.languages:
        for lesson in lessons_for(step, language):
            assert f"```{language.name}" in lesson.markdown
            assert f"```{'cpp' if language is PYTHON else 'python'}" not in lesson.markdown
            assert "{{" not in lesson.markdown
            assert "% 6" not in lesson.markdown.replace("% 60", "")
            spellings = [each for function in step.functions for each in function.spellings]
            assert not any(f"{spelling}(" in lesson.markdown for spelling in spellings)


def test_labs_show_offers_the_lessons_and_leads_from_one_to_the_next(run):
    assert "Deciding with if: `labs show step2 2`" in run(show, "step2")
    lesson = run(show, "step2", "2", "--lang", "cpp")
    assert "if (degrees <= 0) {" in lesson
    assert "`labs show step2 3 --lang cpp`" in lesson
    with pytest.raises(InputError, match="step2 has lessons 1 to 3"):
        run(show, "step2", "0")


@pytest.mark.parametrize("name", STOCK.step_names()[:8])
def test_a_cpp_class_is_taught_no_python(name):
    words = words_of_walkthrough(STOCK.step(name), CPP)
    for python in ".py`", "`elif`", "`input", "`print`", "`str`", "`or`", "time.time", "`n // 13":
        assert python not in words
    names = {}
    for cell in json.loads(walkthrough_of(STOCK.step(name), CPP))["cells"]:
        if cell["cell_type"] == "code":  # each draws a picture, or prepares one
            names[cell["id"]] = compile("".join(cell["source"]), name, "exec").co_names
    assert not {"show_double", "show_climb", "weekdays", "heads"} & {*sum(names.values(), ())}


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"cells": [{"source": "{{if cpp}}"}]}'])
def test_a_damaged_walkthrough_is_refused_by_name(tmp_path, text):
    step = STOCK.step("step1")
    step.walkthrough = tmp_path / "damaged.ipynb"
    step.walkthrough.write_text(text)
    with pytest.raises(InputError, match=r"damaged\.ipynb cannot be read"):
        walkthrough_of(step, PYTHON)


def holding_back(year):
    return f'time_zone = "UTC"\n[prelab]\ndue = {year}-03-02 08:00:00\n'


@pytest.mark.parametrize(("year", "is_held"), [(2020, False), (2999, True)])
def test_the_plan_and_the_flowchart_wait_for_the_prelab(run, tmp_path, year, is_held):
    hints = run(hint, "step4", "3", course=holding_back(year))
    assert "Two numbers to remember" in hints
    assert ("start a loop" not in hints, "2999" in hints) == (is_held, is_held)
    run(notebook, "step4", "--no-open", course=holding_back(year))
    copy = (tmp_path / "step4-walkthrough.ipynb").read_text(encoding="utf-8")
    assert ("draw.flowchart" not in copy, "2999" in copy) == (is_held, is_held)


def test_a_published_course_holds_back_until_the_last_sections_prelab(tmp_path):
    file = tmp_path / "course.toml"
    file.write_text(holding_back(2030) + "[sections.b]\nprelab = 2030-03-04 08:00:00\n")
    course = course_from(fields_of(read_course(file)))
    between, after = (datetime(2030, 3, day, 8, tzinfo=UTC) for day in (3, 4))
    assert held_until(course.step("step4"), between)
    assert not held_until(course.step("step4"), after)
    assert not held_until(course.step("step5"), between)


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("prelab.due = 2999-03-02", "step1 step2 step3 step4"),
        ("sections.b.prelab = 2999-03-02", "step1 step2 step3 step4"),
        ("prelab.points = 5\ndue = 2999-03-02", "step1 step2 step3 step4"),
        ("prelab.due = 2999-03-02\nsteps = ['step3', 'step4', 'step5']", "step3 step4"),
        ("prelab.due = 2999-03-02\nsteps = ['step5', 'step6']", "step3 step4 step5"),
        ("prelab.due = 2999-03-02\nsteps = ['step9', 'step10']", "step9"),
        ("prelab.due = 2999-03-02\nprelab.hold_back = false", ""),
        ("prelab.points = 5", ""),
        ("due = 2999-03-02", ""),
    ],
)
def test_every_plan_that_answers_a_prelab_with_a_due_time_is_held_by_default(tmp_path, text, held):
    (file := tmp_path / "course.toml").write_text(f'time_zone = "UTC"\n{text}')
    instructors = read_course(file)
    students = course_from(fields_of(instructors))
    assert students == instructors
    hints = {name: str(hints_of(students.step(name), PYTHON)) for name in STOCK.step_names()}
    assert [name for name in hints if "## The whole plan" not in hints[name]] == held.split()
    chart = "draw.flowchart" in walkthrough_of(students.step("step4"), PYTHON)
    assert chart == ("step4" not in held)


@pytest.mark.parametrize(
    ("value", "reason"), [("true", "needs a time to wait for"), ('"yes"', "true or false")]
)
def test_holding_back_that_cannot_work_is_refused(tmp_path, value, reason):
    (file := tmp_path / "course.toml").write_text(f"[prelab]\nhold_back = {value}\n")
    with pytest.raises(InputError, match=reason):
        read_course(file)
