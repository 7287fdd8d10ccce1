"""A cause is told once an edit has borne it out. Each faulty line here ends in the word FAULT."""

import pytest

from labs.reporting.one_screen import screen_text
from tests.labs.checking.diagnosis.test_lines import CARDS, CPP_GAME, DICE, GAME, check, needs_cpp

SESSION = (
    DICE
    + """
def show_money(p_wins, h_wins):
    net = 5 * (p_wins - h_wins)
    print(f"You won ${net}!" if net > 0 else f"Pay ${-net} to the cashier" if net else "Even.")

wins = losses = 0
again = "y"
while again == "y":
    point = 0
    while True:
        roll = roll_dice()
        if roll == point or (not point and roll in (7, 11)):
            print("Player Wins!")
            wins += 1
            break
        if roll in (2, 3, 7, 12):
            print("House Wins!")
            losses += 1
            break
        point = point or roll
    again = input("Again? ")
show_money(wins, losses)
"""
)
FIVE_ROLLS = """\
import random
count = 0
while count < 5:
    a, b = random.randint(1, 6), random.randint(1, 6)
    print("Player rolled", a, "+", b, "=", a + b)
    count += 1
"""
LATE_ROLL = GAME.replace("        later = roll_dice()\n", "").replace(
    "    while True:", "    later = first\n    while True:"
)


def edited(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


@pytest.mark.parametrize(
    ("name", "text", "note", "cause"),
    [
        (
            "step4.py",
            edited(GAME, "(2, 3, 7, 12):", "(2, 3, 7):  # FAULT"),
            "False here: later is 12",
            "wrong answer when `later` is 12",
        ),
        (
            "step1.py",
            edited(FIVE_ROLLS, "< 5:", "<= 5:  # FAULT"),
            "True here: count is 5",
            "when its two sides are equal",
        ),
        (
            "step1.py",
            edited(FIVE_ROLLS, "    count += 1\n", "", "5:", "5:  # FAULT"),
            "it never left this loop",
            "nothing inside this loop changes `count`",
        ),
        (
            "step4.py",
            edited(GAME, '"Player Wins!")\n            break', '"Player Wins!")  # FAULT'),
            "prints `Player Wins!`",
            "must end here",
        ),
        (
            "step5.py",
            edited(
                SESSION, "    point = 0\n", "", 'again = "y"', 'again = "y"\npoint = 0  # FAULT'
            ),
            "`point` becomes 0",
            "sets `point` only once",
        ),
        (
            "step5.py",
            edited(SESSION, "show_money(wins, losses)", "show_money(wins, wins)  # FAULT"),
            "runs here: wins is",
            "`wins` is the wrong variable",
        ),
        (
            "step6.py",
            edited(CARDS, '"HCSD"[place]', '"HCSD"[place - 1]  # FAULT'),
            "returns '2D': rank is '2', and place is 0",
            "",
        ),
        pytest.param("step4.cpp", CPP_GAME, "true here", "when `later` is 12", marks=needs_cpp),
    ],
    ids="case edge counter break reset variable value cpp".split(),  # noqa: SIM905
)
@pytest.mark.one_in(3)
def test_one_line_is_marked_with_its_values_and_the_edit_is_never_shown(name, text, note, cause):
    report = check(name, text)
    (finding,) = report.findings
    assert finding.lines[0].text.endswith("FAULT")
    assert finding.lines[0].note.startswith(note)
    assert cause in finding.message
    assert finding.trace.moments[finding.trace.focus].line == finding.lines[0].line
    assert {moment.text for moment in finding.trace.moments if not moment.folded} <= {
        *text.split("\n")
    }
    assert screen_text(report).count("\n") <= 23


def test_an_edit_that_only_freezes_the_dice_is_no_mend():
    text = edited(FIVE_ROLLS, "count = 0", "count = a = b = 0", "a + b)", "total)")
    report = check("step1.py", edited(text, "    a, b", "    total = a + b\n    a, b"))
    assert "line 5: it runs after line 4, which is too late" in report.findings[0].message


def test_a_sum_that_is_not_kept_is_named():
    (finding,) = check("step1.py", edited(FIVE_ROLLS, "count += 1", "count + 1")).findings
    assert (finding.mistake, finding.lines[0].line) == ("sum-dropped", 6)


def test_a_list_that_every_call_shares_is_marked_though_the_file_has_used_it_already():
    text = CARDS.replace("card_name", "one_name")
    text += "names = []\ndef card_name(n):\n    names.append(n)\n    return one_name(sum(names))\n"
    (finding,) = check("step6.py", text + "card_name(5)\n").findings
    assert finding.lines[0].text == "names = []"


def test_a_report_repeats():
    text = edited(GAME, "later == first", "later >= first")
    assert check("step4.py", text) == check("step4.py", text)


@needs_cpp
@pytest.mark.parametrize(
    "harmless", [("    srand", "    int rollDice();\n    srand"), ("FAULT\n", "FAULT\n{ }\n")]
)
def test_what_only_looks_like_a_bug_is_not_blamed_for_another(harmless):
    report = check("step4.cpp", edited(CPP_GAME, *harmless))
    assert [finding.mistake for finding in report.findings] == ["result-missed"]
    assert not report.notes


def test_a_debug_print_is_not_taken_for_a_roll():
    text = edited(GAME, "later = roll_dice()", 'roll_dice()\n        print("debug: rolled", later)')
    report = check(
        "step4.py", edited(text, "    while True:", "    later = first\n    while True:")
    )
    assert report.findings[0].mistake == "result-dropped"
    assert not report.departures


def test_one_slip_leaves_the_later_checks_all_but_a_point():
    report = check("step4.py", LATE_ROLL + "        later = roll_dice()\n")
    assert [each.score for each in report.checks[-2:]] == [0, 3]
    assert (report.status, len(report.findings)) == ("failed", 1)


def test_a_slip_that_spoils_every_case_leaves_half_and_one_answer_to_all_leaves_nothing():
    assert check("step6.py", edited(CARDS, "// 13", "/ 13")).score == 5
    report = check("step6.py", "def card_name(n):\n    return 'AH'\n")
    assert report.score == 0
    assert "the same answer in all" in report.findings[0].message


def test_a_real_bug_comes_before_a_functions_name():
    text = GAME.replace("roll_dice", "throw").replace("later == first", "later == first + 1")
    report = check("step4.py", text)
    assert [each.name for each in report.problems] == ["later_rolls", "roll_dice"]
    assert report.departures == ("There must be a function called roll_dice().",)


def test_advice_about_a_loop_is_given_only_where_one_ran():
    once = DICE + "roll_dice()\nprint('House Wins!')\nroll_dice()\nprint('Player Wins!')\n"
    assert all("loop must be left" not in each.message for each in check("step3.py", once).findings)


@pytest.mark.parametrize("body", ["pass", "...", '"""To do."""', "return ''"])
def test_an_empty_function_is_said_to_be_unwritten(body):
    (finding,) = check("step6.py", f"x = 1\ndef card_name(n):\n    {body}\n").findings
    assert (finding.mistake, finding.lines[0].line) == ("unwritten-function", 2)


@pytest.mark.parametrize("question", ['int(input("Chips? "))', 'input("Your name? ")[3]'])
def test_what_the_checkers_own_answers_cause_is_no_crash(question):
    text = edited(
        SESSION, "\ndef show_money", f"\npurse = {question}\nprint(purse)\ndef show_money"
    )
    report = check("step5.py", text)
    assert report.checks[0].status == "passed"
    assert {each.mistake for each in report.findings} <= {"extra-question", "asks-for-a-number"}


def test_a_pause_in_the_game_gets_a_note():
    report = check("step4.py", edited(GAME, "later = r", 'input("Hit Enter")\n        later = r'))
    assert (report.status, len(report.notes)) == ("passed", 1)
    assert not check("step4.py", GAME + "input('Press Enter to exit')").notes


def test_other_words_are_followed_in_a_program_with_no_function():
    text = edited(GAME, "Player rolled", "The sum is").replace("roll_dice()", "roll(sides)")
    report = check("step4.py", f"sides = 6\n{text}")
    assert [each.status for each in report.checks[-2:]] == ["passed", "passed"]
