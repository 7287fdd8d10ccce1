"""The large run of tests/labs/course/test_house_rules.py."""

import pytest

from autograder.verify.models import model_for
from autograder.verify.pages import untrue_sample_runs
from autograder.verify.samples import Sample
from labs.course.course import STOCK
from labs.course.course_file import course_from
from labs.steps.step8.rounds import _telling_rounds
from tests.labs.course.exact_chances import chances_of_rounds
from tests.labs.course.random_courses import one_of_each_kind, random_course, report_on
from tests.labs.course.test_house_rules import EXTREMES, NEEDS_CPP
from tests.project import SOLUTIONS

EACH_LANGUAGE = pytest.mark.parametrize("suffix", [".py", pytest.param(".cpp", marks=NEEDS_CPP)])
EACH_COURSE = pytest.mark.parametrize("seed", range(3, 33))


@EACH_LANGUAGE
@EACH_COURSE
def test_a_courses_own_models_pass_and_print_its_sample_runs(seed, suffix):
    course = random_course(seed)
    for step in course.step_names()[:8]:
        report = report_on(step, suffix, written_for=course, checked_by=course, seed=seed)
        assert report.status == "passed", (course, report.findings)
        file = SOLUTIONS / step / f"{step}{suffix}"
        assert untrue_sample_runs(course, step, Sample(file, model_for(course, step, file))) == []


@EACH_LANGUAGE
@EACH_COURSE
def test_its_neighbours_models_fail_each_step_that_they_change(seed, suffix):
    course = random_course(seed)
    unfailed = [
        (change, step)
        for _, change, other, steps in one_of_each_kind(course, seed)
        for step in steps
        if report_on(step, suffix, written_for=other, checked_by=course).status != "failed"
    ]
    assert not unfailed, course


@EACH_LANGUAGE
@pytest.mark.parametrize(
    ("rules", "step"),
    [
        *((rules, f"step{number}") for rules in EXTREMES for number in (3, 4, 5)),
        *(({"dealer_stands": total}, "step8") for total in (12, 21)),
        ({"stake": 100_000}, "step5"),
    ],
)
def test_the_models_pass_at_the_extremes(rules, step, suffix):
    course = course_from({"rules": rules})
    report = report_on(step, suffix, written_for=course, checked_by=course)
    assert report.status == "passed", report.findings


@pytest.mark.parametrize("stands", range(12, 22))
def test_step_8_nearly_always_sees_every_telling_round_within_its_runs(stands):
    chances, runs = chances_of_rounds(stands), STOCK.step("step8").new_referee().most
    missed = {kind: (1 - chances[kind]) ** runs for kind in _telling_rounds(stands)}
    assert sum(missed.values()) < 0.01, {kind: p for kind, p in missed.items() if p > 0.001}
