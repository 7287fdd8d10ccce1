"""A message says what the evidence shows, where a likelier story would be untrue."""

import pytest

from labs import steps
from labs.reporting.terminal import report_text
from tests.labs.steps.slips import SEED, SOLUTIONS, check_text, source_with


def told(step, file):
    return " ".join(report_text(steps.check(step, file)).split())


@pytest.mark.parametrize(
    ("sample", "true", "untrue"),
    [
        ("step1/wrong/wrong-sum--blind-running-total.py", "the sum before it", "each die once"),
        ("step2/wrong/unreadable-roll--blind-under-else.py", "No roll is printed", "Capitals"),
        ("step3/wrong/plays-on-after-verdict--blind-house.cpp", "rolled again", "never loses"),
        ("step5/wrong/wrong-amount--blind-globals.py", "own two parameters", "way round"),
    ],
)
@pytest.mark.one_in(2)
def test_the_cause_is_told_and_not_its_lookalike(sample, true, untrue):
    text = told(sample.partition("/")[0], SOLUTIONS / sample)
    assert true in text
    assert untrue not in text


def step4_ending_in(code):
    return source_with("step4").removesuffix("main()\n").replace(SEED, "") + SEED.lstrip() + code


@pytest.mark.parametrize(
    ("code", "starts_again"),
    [
        ('while input("Play again? ") == "y": main()', True),
        ('while int(input("Your bet? ")) > 0: main()', True),
        ('while int(input("赌注 ")) > 0: main()', True),
        ('while 1:\n int(input("Bet")); main()\n if input("Type Q to quit") == "Q": break', False),
        ('if input("1) Play 2) Leave: ") == "1":\n int(input("Bet: ")); main()', False),
    ],
)
@pytest.mark.one_in(2)
def test_a_game_behind_its_questions_is_judged_and_they_are_listed(code, starts_again):
    report = check_text("step4", step4_ending_in(code))
    assert report.score == 9
    assert len(report.departures) == code.count("input") - 1 + starts_again
    assert any("starts again" in each for each in report.departures) == starts_again


def test_a_wrong_rule_is_still_found_in_a_betting_loop():
    text = step4_ending_in('while int(input("Your bet? ")) > 0: main()')
    report = check_text("step4", text.replace("(2, 3, 7, 12)", "(7,)"))
    assert [each.mistake for each in report.findings] == ["casino-rules", "asks-for-a-number"]


def test_a_question_that_no_guess_gets_past_is_blamed_and_not_the_rolls():
    report = check_text("step4", step4_ending_in('if input("Password? ") == "open": main()'))
    assert report.findings[0].mistake == "extra-question"


def test_only_the_question_that_wants_a_number_is_said_to():
    text = step4_ending_in('input("Your name? "); int(input("Your bet? ")); main()')
    (finding,) = check_text("step4", text).findings
    assert finding.mistake == "asks-for-a-number"
    assert [line.text for line in finding.excerpt if line.note] == ["Your bet? 5"]


@pytest.mark.slow
def test_thousands_of_games_are_not_said_to_ignore_roll_dice():
    report = check_text("step4", step4_ending_in("for _ in range(500): main()"))
    assert "roll-dice-not-used" not in [each.mistake for each in report.findings]


def test_a_verdict_may_come_before_its_roll_on_one_line():
    text = """\
from random import randint
def roll_dice():
    return randint(1, 6) + randint(1, 6)
point = roll = roll_dice()
won, lost = roll in (7, 11), roll in (2, 3, 12)
while not (won or lost):
    print("You rolled", roll)
    roll = roll_dice()
    won, lost = roll == point, roll in (2, 3, 7, 12)
print("You win!" if won else "You lose!", "You rolled", roll)
"""
    assert check_text("step4", text).status == "passed"
    assert check_text("step4", text.replace("if won else", "if lost else")).status == "failed"


def test_a_rule_is_told_although_roll_dice_returns_one_die():
    text = """\
from random import randint
def roll_dice():
    return randint(1, 6)
def roll():
    total = roll_dice() + roll_dice()
    print("Player rolled", total)
    return total
point = total = roll()
if point not in (2, 3, 7, 11, 12):
    total = roll()
    while total not in (7, point):
        total = roll()
won = point in (7, 11) or (total == point and point not in (2, 3, 12))
print("Player Wins!" if won else "House Wins!")
"""
    found = [each.mistake for each in check_text("step4", text).findings]
    assert sorted(found) == ["casino-rules", "returns-one-die"]


def test_a_misspelt_variable_and_an_uncalled_function_are_named():
    text = source_with("step5")
    assert "    p_wins += 1" in text
    misspelt = check_text("step5", text.replace("    p_wins += 1", "    pwins = p_wins + 1"))
    assert misspelt.findings[0].mistake == "misspelt-variable"
    uncalled = source_with("step4").replace("if play_game():", "if play_game() or roll_dice:")
    assert check_text("step4", uncalled).findings[0].mistake == "call-without-brackets"


def test_games_without_end_are_told_that_nobody_is_asked():
    text = source_with("step5").replace('answer = input("Play again? (y/n) ")', "pass")
    assert check_text("step5", text).findings[0].mistake == "does-not-ask-again"


def first_finding(step, text):
    return check_text(step, text).findings[0]


def test_an_else_that_belongs_to_a_second_if_is_told_under_its_symptoms_name():
    text = """\
from random import randint
def roll_dice():
    return randint(1, 6) + randint(1, 6)
playing = True
while playing:
    total = roll_dice()
    print("Player rolled", total)
    if total in (7, 11):
        print("Player Wins!")
        playing = False
    if total in (2, 3, 12):
        print("House Wins!")
        playing = False
    else:
        print("No Winner : Roll again")
"""
    finding = first_finding("step3", text)
    assert (finding.mistake, finding.lines[0].line) == ("no-winner-after-a-result", 11)
    assert "starts a new choice" in finding.message

    harmless = text.replace("else:", "elif playing:") + "    else:\n        pass\n"
    finding = first_finding("step3", harmless.replace("Player Wins", "House Wins"))
    assert "starts a new choice" not in finding.message


def test_a_return_that_is_not_reached_is_marked():
    text = """\
def card_name(n):
    rank = str((n - 1) % 13 + 1)
    if rank in ("1", "11", "12", "13"):
        rank = {"1": "A", "11": "J", "12": "Q", "13": "K"}[rank]
    else:
        return rank + "HCSD"[(n - 1) // 13]
"""
    finding = first_finding("step6", text)
    assert [each.line for each in finding.lines] == [6]
    assert "it is inside the `if` of line 3, and must come after it" in finding.message


def test_a_piece_of_text_is_not_a_number():
    text = "def running_count(cards):\n    return sum(c[:-1] in (2, 3, 4, 5, 6) for c in cards)\n"
    assert first_finding("step11", text).mistake == "text-compared-with-number"


def test_a_list_that_is_made_anew_cannot_remember():
    draw = """\
from random import randint
def draw():
    dealt = []
    card = randint(1, 52)
    while card in dealt:
        card = randint(1, 52)
    dealt.append(card)
    return card
print("Your hand:", card_name(draw()), card_name(draw()))
"""
    names = source_with("step6").partition("def main")[0].partition("if __name__")[0]
    finding = first_finding("step7", names + draw)
    assert finding.mistake == "same-card-twice"
    assert "a new, empty `dealt`" in finding.message
    assert check_text("step7", f"{names}dealt = []\n{draw.replace('dealt = []', '')}").score == 10


def test_a_stake_on_one_count_alone_is_told():
    text = source_with("step5")
    assert "(p_wins - h_wins)" in text
    finding = first_finding("step5", text.replace("(p_wins - h_wins)", "p_wins - h_wins"))
    assert "one count" in finding.message


def test_a_bet_does_not_hide_step_5s_other_mistakes():
    text = source_with("step5", "casino rules", "minus sign")
    text = text.replace("        if play_game", '        input("Your bet? ")\n        if play_game')
    assert "Your bet" in text
    found = [each.mistake for each in check_text("step5", text).findings]
    assert found == ["negative-amount", "casino-rules", "extra-question"]


def test_a_program_whose_only_readable_roll_is_a_7_is_not_told_to_seed():
    text = source_with("step4", "roll words").replace(
        "        if total in (2,",
        '        if total == 7: print("You rolled 7")\n        if total in (2,',
    )
    assert "You rolled 7" in text
    assert not [each for each in check_text("step4", text).departures if "Seed" in each]


def test_every_deciding_roll_that_is_passed_over_is_listed():
    text = source_with("step4").replace(
        "    first = roll_dice()\n",
        "    first = 7\n    while first in (2, 3, 7, 11, 12):\n        first = roll_dice()\n",
    )
    assert "went on after 2, 3, 7, 11 or 12" in first_finding("step4", text).message


def test_a_crash_after_every_game_does_not_let_a_wrong_rule_be_ok():
    text = source_with("step4").replace("first in (2, 3, 12)", "first in (2, 3, 4, 12)")
    text = text.replace('"House Wins!"', '"The house wins by a mile"') + "1 / 0\n"
    statuses = {each.name: each.status for each in check_text("step4", text).checks}
    assert statuses["first_roll"] != "passed"


@pytest.mark.parametrize("step", ["step3", "step5", "step8"])
def test_a_bet_above_the_functions_costs_one_point(step):
    assert check_text(step, f'bet = int(input("Your bet? "))\n{source_with(step)}').score == 9


@pytest.mark.slow
def test_a_bet_in_step_2_is_not_taken_for_the_seed():
    text = 'int(input("Money? ")); int(input("Bet? "))\n' + source_with("step1")
    assert check_text("step2", text).status == "failed"


def test_a_round_of_blackjack_in_a_play_again_loop_is_judged():
    text = source_with("step8").replace("    srand(int(time()))\n", "")
    text = (
        text.removesuffix("main()\n") + 'srand(int(time()))\nwhile input("Again? ") == "y": main()'
    )
    assert check_text("step8", text).score == 9
