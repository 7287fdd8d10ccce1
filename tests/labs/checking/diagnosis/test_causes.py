"""A bug names a failure only if it can have caused it."""

from pathlib import Path

import pytest

from labs import steps

MODEL = (Path(__file__).parents[4] / "solutions/step5/step5.py").read_text(encoding="utf-8")
NEVER_ASKS_TWICE = ('(y/n) ")', '(y/n) ").lower')
SILENT_WHEN_EVEN = ('print("You broke even.")', "pass")
UNUSED_SLIP = ("def main():", "def spare(n):\n    return n == 1 or 2\n\ndef main():")


@pytest.fixture
def check(tmp_path):
    def check(*edits):
        source = MODEL
        for old, new in edits:
            assert old in source
            source = source.replace(old, new, 1)
        (tmp_path / "step5.py").write_text(source, encoding="utf-8")
        return steps.check("step5", tmp_path / "step5.py")

    return check


def mistakes(report):
    return [finding.mistake for finding in report.findings]


def test_a_bug_in_the_game_does_not_name_a_functions_wrong_answer(check):
    report = check(NEVER_ASKS_TWICE, SILENT_WHEN_EVEN)
    assert mistakes(report) == ["call-without-brackets", "silent-when-even"]
    assert report.findings[0].lines[0].text.endswith(".lower")
    assert report.findings[0].replay
    assert not report.notes


def test_a_bug_that_no_failing_run_reaches_is_only_a_note(check):
    report = check(UNUSED_SLIP, ("p_wins += 1", "pass"))
    assert mistakes(report) == mistakes(check(("p_wins += 1", "pass")))
    assert ["`n == 1 or 2`" in note for note in report.notes] == [True]


def test_a_bug_is_told_once_however_many_checks_it_fails(check):
    report = check(("if first in (7, 11):", "if first == 7 or 11:"))
    assert mistakes(report) == ["bare-or"]
    assert not report.notes


def test_a_bug_that_causes_a_crash_is_told_in_its_place(check):
    report = check(("STAKE = 5", "STAKE = 5\nWORDS = ['a', 'b' 'c', 'd']\nWORDS[3]"))
    assert (mistakes(report), report.notes) == (["missing-comma"], ())


@pytest.mark.slow
def test_a_bug_that_runs_only_after_the_game_went_wrong_does_not_name_it(check):
    wrong_winner = ('print("Player Wins!")', 'print("House Wins!")')
    alone, both = check(wrong_winner), check(wrong_winner, NEVER_ASKS_TWICE)
    assert mistakes(alone)[0] in mistakes(both)


def test_a_bug_replaces_a_guess_at_the_rule_that_was_meant(check):
    assert mistakes(check(("if net > 0:", "if net > 0 or 1:"))) == ["bare-or"]
    assert mistakes(check(("total == setpoint:", "total == setpoint or 11:"))) == ["bare-or"]
