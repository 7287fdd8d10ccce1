"""One mistake costs once, the game is still judged, and the report tells all that it knows."""

import random
import re
from itertools import pairwise

import pytest

from labs import steps
from labs.checking.sources import Sources
from labs.course.course import STOCK
from labs.reporting.terminal import report_text
from tests.labs.steps.slips import (
    PAIRS,
    SOLUTIONS,
    assert_mending_never_costs,
    check_text,
    report_with,
    source_with,
)


def statuses(report):
    return {check.name: check.status for check in report.checks}


@pytest.mark.parametrize(
    ("step", "slips", "score", "mistake"),
    [
        ("step1", ["roll words"], 9, "unreadable-roll"),
        ("step2", ["asks for a name"], 9, "extra-question"),
        ("step3", ["no loop"], 6, "no-loop"),
        ("step3", ["never says no winner"], 9, "no-winner-missing"),
        ("step4", ["casino rules"], 8, "casino-rules"),
        ("step4", ["verdict words"], 9, "unreadable-verdict"),
        ("step4", ["never seeds"], 9, "never-seeded"),
        ("step4", ["seeds each roll"], 8, "reseeding"),
        ("step4", ["function name"], 8, "missing-function"),
        ("step4", ["function name", "roll words", "verdict words"], 7, "unreadable-roll"),
        ("step5", ["asks for a name"], 9, "extra-question"),
        ("step5", ["function name"], 9, "missing-function"),
        ("step5", ["minus sign"], 9, "negative-amount"),
        ("step6", ["lower case"], 9, "card-spelling"),
        ("step6", ["no jacks"], 8, "wrong-answer"),
        ("step7", ["hand words"], 9, "unreadable-hand"),
        ("step8", ["card words"], 9, "unreadable-card"),
        ("step8", ["kings worth nothing"], 9, "king-in-next-suit"),
        ("step8", ["asks for a bet"], 9, "extra-question"),
    ],
)
@pytest.mark.one_in(3)
def test_a_slip_costs_little_and_is_named(step, slips, score, mistake):
    report = report_with(step, *slips)
    assert (report.score, report.findings[0].mistake) == (score, mistake)


@pytest.mark.parametrize(("step", "one", "other"), random.Random(1).sample(PAIRS, 8))
@pytest.mark.slow
def test_mending_a_mistake_never_lowers_a_score(step, one, other):
    assert_mending_never_costs(step, one, other)


@pytest.mark.parametrize(("before", "step"), list(pairwise(STOCK.step_names())))
@pytest.mark.one_in(3)
def test_the_previous_step_handed_in_again_earns_little(before, step):
    assert check_text(step, source_with(before)).score <= 4


@pytest.mark.parametrize(
    ("step", "lines"),
    [
        ("step1", [f"Player rolled {n} + 2 = {n + 2}" for n in range(1, 6)]),
        ("step4", ["Player rolled 3 + 4 = 7", "Player Wins!"]),
        ("step7", ["Your hand: 10H AS"]),
    ],
)
def test_typed_in_output_earns_nothing(step, lines):
    report = check_text(step, "\n".join(f"print({line!r})" for line in lines))
    assert report.score == 0
    assert "no-chance" in [finding.mistake for finding in report.findings]


def test_a_function_that_the_game_never_calls_is_not_ok_even_in_other_words():
    text = source_with("step4", "verdict words").replace("= roll_dice()", "= throw()")
    spare = text.partition("def play_game")[0].replace("roll_dice", "throw")
    assert statuses(check_text("step4", spare + text))["uses_roll_dice"] == "failed"


def test_every_departure_and_the_whole_rule_are_in_one_report():
    text = source_with("step4", "function name", "roll words", "verdict words", "never seeds")
    report = check_text("step4", text.replace("(2, 3, 7, 12)", "(7, 12)"))
    whole = "After the first roll, your game loses on 7 or 12. In this lab it loses on 2 and 3 too."
    assert report.findings[0].message.startswith(whole)
    assert any("Your throw does that job" in each.message for each in report.findings)
    assert set(report.departures) == {
        "There must be a function called roll_dice().",
        "Print each roll as `Player rolled 6 + 5 = 11`.",
        "Announce the result as `Player Wins!` or `House Wins!`.",
        "Seed the generator from the clock.",
    }
    assert all(
        departure in " ".join(report_text(report).split()) for departure in report.departures
    )
    assert not report_with("step4", "casino rules").departures  # it is told first, and once


def test_a_helper_that_rolls_one_die_is_not_taken_for_the_missing_function():
    text = "import random\ndef roll_die():\n    return random.randint(1, 6)\n"
    assert "roll_die" not in check_text("step4", text).findings[0].message


@pytest.mark.parametrize(
    ("step", "old", "new"),
    [
        ("step1", "Player rolled", "You rolled"),
        ("step4", "Player Wins!", "You won!"),
        ("step4", "House Wins!", "Sorry, you lost."),
        ("step5", "House Wins!", "Casino wins"),
        ("step8", '"Push"', '"It\'s a draw!"'),
        # Beside the taught phrases, the same words are only remarks.
        ("step4", "    return total", '    print(f"You rolled a {die1}!")\n    return total'),
        ("step4", 'print(f"Your set', 'print("You lost your first chance.")\n    print(f"Your set'),
    ],
)
def test_what_any_reader_would_accept_passes(step, old, new):
    assert old in source_with(step)
    assert check_text(step, source_with(step).replace(old, new)).status == "passed"


@pytest.mark.parametrize("step", ["step2", "step5", "step8"])
@pytest.mark.parametrize(
    ("question", "status"),
    [("Press Enter to exit", "passed"), ("", "passed"), ("Did you like it? (y/n) ", "failed")],
)
@pytest.mark.one_in(4)
def test_a_pause_at_the_end_is_free_and_a_question_is_not(step, question, status):
    assert check_text(step, f"{source_with(step)}input({question!r})\n").status == status


def test_a_pause_between_games_still_fails():
    text = source_with("step5").replace(
        "        answer =", '        input("Press Enter")\n        answer ='
    )
    report = check_text("step5", text)
    assert (report.score, report.findings[0].mistake) == (9, "extra-question")


def edited(step, *edits):
    text = source_with(step)
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    ("step", "last_line"),
    [
        ("step2", 'input("Goodbye!")'),
        ("step2", 'input("Enter any character to exit: ")'),
        ("step4", "while not input(): pass"),  # as `cin >> x` waits
        ("step4", 'print("The casino wins in the end!")'),
        ("step5", 'print("You rolled 3 sevens tonight")'),
        ("step8", 'print("Come and win back what you lost. What a draw!")'),
    ],
)
@pytest.mark.one_in(2)
def test_a_goodbye_is_no_part_of_the_game(step, last_line):
    assert check_text(step, f"{source_with(step)}{last_line}\n").status == "passed"


@pytest.mark.parametrize(
    ("step", "prompt"),
    [("step2", '"Enter a seed (0 for the clock): "'), ("step5", '"Play again? (y/n) "')],
)
def test_a_question_without_words_is_told_from_a_closing_pause(step, prompt):
    assert check_text(step, edited(step, prompt, "") + "input()\n").status == "passed"


def test_a_false_verdict_on_a_line_of_its_own_is_no_small_talk():
    report = check_text("step4", source_with("step4") + 'print("You lost!")\n')
    assert report.findings[0].mistake == "two-verdicts"


def test_a_choice_above_a_bare_input_is_no_closing_pause():
    text = source_with("step8") + 'print("Hit or stand")\ninput()\n'
    assert check_text("step8", text).findings[0].mistake == "extra-question"


@pytest.mark.parametrize(
    ("step", "before", "question"),
    [
        ("step3", "srand(int", 'if input("Want to play? (yes/no) ") != "yes": return'),
        ("step3", "srand(int", 'if input("1) Play 2) Quit\\nChoice: ") != "1": return'),
        ("step3", "srand(int", 'if int(input("How old are you? ")) < 21: return'),
        ("step3", "srand(int", 'while input("Type go to start: ") != "go": pass'),
        ("step4", "srand(int", "int(input())"),
        ("step5", "show_money(p_wins, h_wins)\n", 'input("Press Enter for your money")'),
        ("step8", "while dealer < 17", 'input("Press Enter for the dealer")'),
    ],
)
@pytest.mark.one_in(2)
def test_the_game_is_judged_past_an_extra_question(step, before, question):
    report = check_text(step, edited(step, before, f"{question}\n    {before}"))
    assert report.score == 9
    assert "Take this question out" in report.findings[0].message


@pytest.mark.parametrize(
    ("step", "edits", "taken"),
    [
        ("step5", ('"y"', '"yes"'), "`yes` and `no`"),
        ("step5", ('"y"', "1", 'input("Play again? (y/n) ")', 'int(input("1 or 0? "))'), "`1`"),
        ("step8", ('== "s"', '== "n"'), "`y` and `n`"),
    ],
)
@pytest.mark.one_in(2)
def test_the_game_is_judged_by_the_programs_own_answers(step, edits, taken):
    report = check_text(step, edited(step, *edits))
    assert report.score == 9
    assert taken in report.findings[0].message


@pytest.mark.parametrize(
    ("words", "score"),
    [("Die 1: {die1} Die 2: {die2} Sum:", 9), ("One: {die1}\\nTwo: {die2}\\nSum:", 8)],
)
def test_dice_in_other_words_keep_most_of_their_points(words, score):
    text = edited("step1", "Player rolled {die1} + {die2} =", words)
    assert check_text("step1", text).score == score


def test_a_closing_pause_is_not_blamed_when_the_rolls_are_in_other_words():
    report = check_text("step2", edited("step2", "Player rolled", "Roll:") + "input()\n")
    assert ([each.mistake for each in report.findings], report.departures) == (
        ["unreadable-roll"],
        (),
    )


@pytest.mark.slow
def test_endless_games_get_a_score_and_replays_that_match():
    text = source_with("step4") + 'while input("Play again? (y/n) ") != "n": main()\n'
    report, sources = check_text("step4", text, 5), Sources("a.py", {"a.py": text.encode()})
    assert [each.mistake for each in report.findings] == ["keeps-asking", "reseeding"]
    for finding in report.findings:
        replay = steps.replay("step4", sources, finding.seed, STOCK)
        assert replay.finding.mistake == finding.mistake


def test_a_rule_that_a_slip_in_the_source_explains_is_not_listed_as_well():
    report = check_text("step3", edited("step3", "total in (7, 11)", "total == 7 or 11"))
    assert (report.status, report.departures) == ("failed", ())


@pytest.mark.slow
def test_a_rare_crash_leaves_the_rest_judged():
    text = source_with("step7").replace("    print(", "    assert first + second > 5\n    print(")
    report = check_text("step7", text)
    assert 7 <= report.score < 10
    assert statuses(report)["different_cards"] == "passed"


def test_a_file_that_crashes_when_run_gets_a_note_where_only_functions_are_checked():
    report = check_text("step6", source_with("step6") + "print(card_nmae(1))\n")
    assert report.status == "passed"
    assert "crashes" in report.notes[0]
    assert "card_nmae" in report.notes[0]


@pytest.mark.parametrize(
    ("step", "slips"),
    [
        ("step4", ["casino rules"]),
        ("step4", ["casino rules", "never seeds", "roll words"]),
        ("step5", ["asks for a name", "losses uncounted"]),
        ("step8", ["dealer hits 17"]),
    ],
)
@pytest.mark.one_in(4)
def test_a_replay_tells_its_reports_story_under_any_seed(step, slips):
    text = source_with(step, *slips)
    sources = Sources(f"{step}.py", {f"{step}.py": text.encode()})
    findings = [each for each in check_text(step, text, seed=987).findings if each.replay]
    assert findings
    for finding in findings:
        replay = steps.replay(step, sources, finding.seed, STOCK)
        assert (replay.finding.mistake, replay.finding.title) == (finding.mistake, finding.title)
        assert {line for line in finding.excerpt if line.note} <= set(replay.lines)


def test_cpp_is_allowed_the_same_slips():
    text = (SOLUTIONS / "step5/step5.cpp").read_text(encoding="utf-8")
    text = text.replace("srand(time(0));", 'int bet; cout << "Your bet? "; cin >> bet;')
    text = text.replace("showMoney", "settle").replace("Player rolled", "Dice:")
    report = steps.check("step5", Sources("step5.cpp", {"step5.cpp": text.encode()}), course=STOCK)
    if report.status == "error":
        pytest.skip("no C++ compiler")
    assert (report.score, len(report.departures)) == (8, 3)


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("\nmain()", "\nmain()\nprint('Deciding roll:', LOG[-1])", "passed"),
        ("\nmain()", "\nmain()\nprint(*LOG, sep='\\n')", "passed"),
        ('f"Your setpoint is {setpoint}"', "'Setpoint made:', LOG[-1]", "passed"),
        ("\nmain()", "\nmain()\nroll_dice()", "failed"),
        ("total = roll_dice()", "total = first; print('Again:', LOG[-1])", "failed"),
    ],
)
def test_showing_a_roll_again_is_not_rolling_again(old, new, status):
    logged = source_with("step4").replace('print(f"Player rolled', 'show(f"Player rolled')
    show = "LOG = []\ndef show(line):\n    LOG.append(line)\n    print(line)\n"
    assert old in logged
    assert check_text("step4", show + logged.replace(old, new)).status == status


@pytest.mark.parametrize(
    ("sample", "score", "first"),
    [("step4.py", 9, "printed-twice"), ("wrong/casino-rules.py", 7, "casino-rules")],
)
def test_a_game_that_prints_each_roll_twice_is_still_followed(sample, score, first):
    text = (SOLUTIONS / "step4" / sample).read_text()
    report = check_text("step4", re.sub(r"(?m)^.*Player rolled.*\n", r"\g<0>\g<0>", text))
    assert (report.score, report.findings[0].mistake) == (score, first)
