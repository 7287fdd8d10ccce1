"""The promises of the referee, on real child processes."""

import json

import pytest

from labs import steps
from labs.casino.craps import STEP4, WAYS
from labs.checking.results import Report
from labs.course.course import STOCK
from tests.project import SOLUTIONS

# Right, except that in one situation the outcome is the one given.
CRAPS = """
    import random

    def roll_dice():
        a, b = random.randint(1, 6), random.randint(1, 6)
        print(f"Player rolled {{a}} + {{b}} = {{a + b}}")
        return a + b

    def outcome(point, total):
        if (point, total) == {situation}:
            return {outcome!r}
        if point is None:
            return "Player" if total in (7, 11) else "House" if total in (2, 3, 12) else None
        return "Player" if total == point else "House" if total in (2, 3, 7, 12) else None

    point = None
    while not (winner := outcome(point, total := roll_dice())):
        point = point or total
    print(winner, "Wins!")
"""


@pytest.mark.parametrize("setpoint", [None, 4, 5, 6, 8, 9, 10])
@pytest.mark.slow
def test_an_error_in_any_one_of_step_4s_77_cases_fails(check, setpoint):
    for total in WAYS:
        right = STEP4.judge(setpoint, total)
        wrong = [o for o in (None, "Player", "House") if (o and o.lower()) != right][total % 2]
        report = check("step4", CRAPS.format(situation=(setpoint, total), outcome=wrong), total)
        assert report.status == "failed", (setpoint, total, wrong)
        (finding,) = report.findings
        assert any(line.text.endswith(f"= {total}") for line in finding.excerpt)


@pytest.mark.parametrize("step", steps.step_names())
@pytest.mark.slow
def test_a_model_solution_passes_under_any_seed(check, model, step):
    for seed in (0, -1, 2**80):
        assert check(step, model(step), seed).status == "passed"


def test_the_shortest_game_is_shown_and_its_command_replays_it(check, tmp_path):
    (finding,) = check("step4", CRAPS.format(situation=(6, 12), outcome="Player")).findings
    assert len(finding.excerpt) == 3
    replay = steps.replay("step4", tmp_path / "step4.py", int(finding.replay.split()[-1]))
    assert replay.lines == finding.excerpt
    assert replay.finding.mistake == finding.mistake == "wrong-winner"


@pytest.mark.parametrize(
    "source",
    [
        CRAPS.format(situation=(None, 12), outcome=None),
        "def roll_dice():\n    return object()\nprint(roll_dice() + 1)",
        "n = 0\nwhile True:\n    n += 1\n    for i in range(7):\n        n -= i",
        "import secrets, os, time\nprint(secrets.token_hex(), os.getpid(), time.time(), {*'abc'})",
    ],
)
@pytest.mark.slow
def test_one_file_and_seed_give_the_same_bytes(check, source):
    first, second = (json.dumps(check("step4", source).to_json()) for _ in range(2))
    assert first == second
    assert Report.from_json(json.loads(first)).status == "failed"


def test_no_report_holds_the_seed_of_the_check(check):
    report = check("step4", CRAPS.format(situation=(4, 4), outcome=None), seed=987654321987)
    assert report.findings[0].replay
    assert "987654321987" not in json.dumps(report.to_json())


def test_a_fault_in_a_check_is_an_error_and_never_a_zero(check, model, monkeypatch):
    step = STOCK.declared("step6")
    broken = step.checks[0]._replace(run=lambda trial: 1 / 0)
    monkeypatch.setattr(step, "checks", [broken, *step.checks[1:]])
    report = check("step6", model("step6"))
    assert (report.status, report.score) == ("error", None)


def test_a_foul_that_no_check_requires_is_an_error_and_never_a_pass(check, monkeypatch):
    step = STOCK.declared("step4")
    monkeypatch.setattr(step, "checks", step.checks[:-1])
    assert check("step4", CRAPS.format(situation=(4, 4), outcome=None)).status == "error"


@pytest.mark.parametrize(("written", "handed_in"), [("step3", "step8"), ("step8", "step4")])
def test_another_steps_program_is_recognised(check, model, written, handed_in):
    (finding,) = check(handed_in, model(written)).findings
    assert finding.mistake == "another-step"
    assert written in finding.message


def test_a_replay_names_the_mistake_as_the_report_did():
    file = SOLUTIONS / "step4" / "wrong" / "casino-rules.py"
    (finding,) = steps.check("step4", file).findings
    replay = steps.replay("step4", file, int(finding.replay.split()[-1]))
    assert replay.finding.mistake == "casino-rules"
