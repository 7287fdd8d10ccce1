"""Checks in a process that forks its children from a template."""

import sys
from pathlib import Path

import pytest

from labs import steps
from labs.checking.running.python import children

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its children")
WRONG = Path(__file__).parents[5] / "solutions" / "step4" / "wrong"


@pytest.fixture
def templates(monkeypatch):
    monkeypatch.setattr(children, "_templates", made := [])
    yield made
    for template in made:
        template.close()


@pytest.mark.parametrize("name", ["casino-rules.py", "endless-loop--silent.py"])
@pytest.mark.slow
def test_a_forked_child_gives_the_report_that_a_started_one_does(templates, name):
    at_home = steps.check("step4", WRONG / name)
    children.expect_many()
    assert [steps.check("step4", WRONG / name) for _ in range(2)] == [at_home] * 2


def test_a_lost_template_costs_no_student_a_zero_and_is_replaced(templates, monkeypatch):
    children.expect_many()
    template, ask = templates[0], templates[0].ask

    def ask_then_die(request, pipes=()):
        reply = ask(request, pipes)
        template._process.kill()
        return reply

    monkeypatch.setattr(template, "ask", ask_then_die)
    assert steps.check("step4", WRONG / "casino-rules.py").score == 8
    assert steps.check("step4", WRONG / "casino-rules.py").score == 8
