"""A course's own model passes, and its neighbours' fail. tests/platforms has the large run."""

import random
import shutil

import pytest

from autograder.verify.house_play import prove_house_play
from autograder.verify.models import model_for
from labs.course.course import STOCK
from labs.course.course_file import course_from
from labs.steps.shared.craps_audit import games_to_see_all
from labs.steps.step8.rounds import _telling_rounds
from tests.labs.course.exact_chances import chance_of_missing_a_roll, chances_of_rounds
from tests.labs.course.random_courses import one_of_each_kind, random_course, report_on
from tests.project import SOLUTIONS

NEEDS_CPP = pytest.mark.skipif(not shutil.which("g++"), reason="no C++ compiler")
SPREAD = [(0, ".py"), (1, ".py"), pytest.param(2, ".cpp", marks=NEEDS_CPP)]
EXTREMES = [
    {"first_wins": [2], "first_loses": [12], "later_loses": [12]},  # the longest games
    {"first_wins": [7], "first_loses": [3, 4, 5, 6, 8, 9, 10, 11, 12], "later_loses": [12]},
    {
        "first_wins": [7],
        "first_loses": [3, 4, 5, 6, 8, 9, 10, 11],
        "later_loses": [3, 4, 5, 6, 7, 8, 9, 10, 11],  # the shortest
    },
]


@pytest.mark.parametrize("file", sorted(SOLUTIONS.glob("step*/step*.*")), ids=lambda f: f.name)
def test_the_stock_courses_model_is_the_file_that_is_shipped(file):
    assert model_for(STOCK, file.stem, file).text == file.read_text(encoding="utf-8")


@pytest.mark.parametrize(("seed", "suffix"), SPREAD)
@pytest.mark.one_in(3)
def test_a_courses_own_models_pass(seed, suffix):
    course = random_course(seed)
    for step in course.step_names()[:8]:
        report = report_on(step, suffix, written_for=course, checked_by=course)
        assert report.status == "passed", (course, report.findings)


@pytest.mark.parametrize(("seed", "suffix"), SPREAD)
@pytest.mark.slow
def test_a_neighbours_model_fails(seed, suffix):
    course = random_course(seed)
    for _, change, other, steps in one_of_each_kind(course, seed):
        step = random.Random(seed).choice(steps)
        report = report_on(step, suffix, written_for=other, checked_by=course)
        assert report.status == "failed", (course, change, step)


@pytest.mark.parametrize(
    ("step", "rules"),
    [
        ("step3", {"first_wins": [7]}),
        ("step4", {"later_loses": [7, 12]}),
        ("step4", {"first_loses": [2, 3], "later_loses": [7]}),
        ("step5", {"later_loses": [7]}),
        ("step5", {"stake": 10}),
        ("step8", {"dealer_stands": 16}),
    ],
)
@pytest.mark.one_in(3)
def test_a_program_that_plays_the_stock_rules_is_told_so(step, rules):
    course = course_from({"rules": rules})
    report = report_on(step, ".py", written_for=STOCK, checked_by=course)
    assert report.findings[0].mistake == "stock-rules"


@pytest.mark.parametrize("suffix", [".py", pytest.param(".cpp", marks=NEEDS_CPP)])
@pytest.mark.parametrize(("step", "name"), [("step3", "roll_dice"), ("step6", "card_name")])
def test_a_function_under_its_stock_name_loses_a_little_and_no_more(step, name, suffix):
    course = course_from({"names": {name: "our_name"}})
    report = report_on(step, suffix, written_for=STOCK, checked_by=course)
    assert report.max_score / 2 < report.score < report.max_score
    assert [finding.mistake for finding in report.findings] == ["missing-function"]


def test_where_seeds_are_typed_a_program_may_still_take_0_for_the_clock():
    course = course_from({"rules": {"seeding": "typed"}})
    report = report_on("step2", ".py", written_for=STOCK, checked_by=course)
    assert report.status == "passed"


@pytest.mark.parametrize("rules", EXTREMES)
@pytest.mark.one_in(2)
def test_the_house_passes_at_the_extremes(rules):
    assert prove_house_play(course_from({"rules": rules}), "step4") == []


def test_fair_dice_show_every_roll_in_the_games_that_are_thought_enough():
    extremes = [course_from({"rules": each}).rules for each in EXTREMES]
    for rules in [STOCK.rules, *extremes, *(random_course(seed).rules for seed in range(30))]:
        games = games_to_see_all(rules.point_game)
        assert chance_of_missing_a_roll(rules, games) < 1e-9, rules
        assert chance_of_missing_a_roll(rules, games // 2) > 1e-9, rules  # and it is not wasteful


def test_a_fair_deck_deals_every_round_that_step_8_waits_for():
    chances = chances_of_rounds(12)
    assert sum(p for kind, p in chances.items() if kind[0] == "player's cards") == pytest.approx(1)
    assert min(chances[kind] for kind in _telling_rounds(12)) > 1e-4
