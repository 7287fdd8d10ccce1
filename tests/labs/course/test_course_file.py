"""What a course file may say, what is refused and why, and that every phrase is read back."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from labs.casino.cards import DECK, card_name
from labs.checking.languages import PYTHON
from labs.course.course_file import course_from, fields_of, read_course
from labs.course.words import Draw, Hand, Money, Roll
from labs.errors import InputError
from tests.labs.course.random_courses import random_course, sound_course


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("rules.first_wins = [7, 12]", "12 would both win and lose on the first roll"),
        ("rules.later_loses = [6, 7]", "6 can be the setpoint"),
        ("rules.first_loses = [2, 3]", "12 can be the setpoint"),
        ("rules = { first_wins = [], first_loses = [] }", "cannot end"),
        ("rules.later_loses = []", "cannot end"),
        ("rules.first_wins = [4, 5, 6, 7, 8, 9, 10, 11]", "hold every sum"),
        ("rules.first_wins = [13]", "from 2 to 12"),
        ("rules.first_wins = [true]", "from 2 to 12"),
        ("rules.stake = 0", "'rules.stake' must be a whole number"),
        ("rules.stake = 2.5", "'rules.stake' must be a whole number"),
        ("rules.stake = nan", "'rules.stake' must be a whole number"),
        ("rules.dealer_stands = 22", "from 12 to 21"),
        ("rules.seeding = 'random'", '"typed", "clock" or "mixed"'),
        ("phrases = { player_wins = 'Game over', house_wins = 'GAME OVER!' }", "told apart"),
        ("phrases = { player_wins = 'You win', house_wins = 'You win nothing' }", "told apart"),
        ("phrases.player_wins = 'House wins'", "told apart"),
        ("phrases = { won = 'Net ${amount}', owed = 'Net -${amount}' }", "told apart"),
        ("phrases.dealer_draws = 'Player draws {card}'", "told apart"),
        ("phrases.no_winner = 'again'", "told apart"),
        ("phrases.roll = 'You threw {die1} and {die2}'", "must hold {die1}, {die2} and {total}"),
        ("phrases.roll = 'You threw {sum}'", "no other blank"),
        ("phrases.roll = '{total}'", "at least one word"),
        ("phrases.push = ''", "at least one word"),
        ('phrases.push = "Dead\\nheat"', "one line"),
        ("names.roll_dice = 'throw dice'", "letters, digits"),
        ("names.roll_dice = 'throw'", "uses for something else"),
        ("names.roll_dice = 'showMoney'", "the same name"),
        ("steps = { step3.file = 'craps', step4.file = 'Craps' }", "would both be in the file"),
        ("steps.step3.file = 'random'", "that name is in use"),
        ("steps.step3.file = '../up'", "letters, digits"),
        ("steps.step6.bonus = true", "nothing counts"),
        ("steps.step6.checks = { number_cards = 0, hearts = 0, whole_deck = 0 }", "every check"),
        ("rules.seeding = 'clock'\nsteps.step2.checks.typed_seed = 3", "under these [rules]"),
        ("language = 'java'", '"python", "cpp" or "c"'),
        ("titel = 'Lab'", "Did you mean 'title'?"),
        ("rule.stake = 10", "Did you mean 'rules'?"),
        ("rules.later_losses = [7]", "Did you mean 'later_loses'?"),
        ("phrases.player_win = 'Hooray'", "Did you mean 'player_wins'?"),
        ("names.rolldice = 'throw_dice'", "Did you mean 'roll_dice'?"),
        ("steps.step3.point = 5", "Did you mean 'points'?"),
        ("steps.step5.checks.showmoney = 0", "Did you mean 'show_money'?"),
        ("steps.step13 = 10", "'steps.step13' is no stock step"),
        ("[rules]\nlanguage = 'cpp'", "Move language above the first [table]"),
    ],
)
def test_a_course_that_cannot_be_taught_is_refused_with_the_reason(tmp_path, text, reason):
    (file := tmp_path / "course.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError) as refusal:
        read_course(file)
    assert str(refusal.value).startswith(str(file))
    assert reason in str(refusal.value)


def test_the_setpoint_rules_are_no_matter_to_a_course_without_those_steps():
    assert sound_course({"rules": {"first_loses": [2, 3]}, "steps": {"step3": 10}})


def test_a_handout_offers_no_wording_that_the_course_has_taken_for_something_else():
    handout = sound_course({"phrases": {"no_winner": "Tie"}}).step("step8").handout(PYTHON)
    assert "`Draw`" in handout
    assert "`Tie`" not in handout


@pytest.mark.parametrize("seed", range(10))
def test_a_course_survives_being_written_as_fields(seed):
    course = random_course(seed)
    assert course_from(fields_of(course)) == course


WORDS = [
    "You",
    "the",
    "a",
    "is",
    "and",
    "if",
    "house",
    "player",
    "dealer",
    "roll",
    "win",
    "wins",
    "lose",
    "take",
    "get",
    "up",
    "for",
    "21",
    "été",
    "x",
]
JOINTS = [" ", " ", ", ", ": ", " - ", "! ", " (", ") ", " $", "/", " = ", " + ", ". ", "_"]
BLANKS = {
    "roll": [["{total}"], ["{die1}", "{die2}", "{total}"]],
    **{key: [[]] for key in ("player_wins", "house_wins", "push", "no_winner")},
    **{key: [["{amount}"]] for key in ("won", "owed")},
    **{key: [["{card}"]] for key in ("player_draws", "dealer_draws")},
    "hand": [["{card1}", "{card2}"]],
}


@st.composite
def phrases(draw):
    key = draw(st.sampled_from(list(BLANKS)))
    words = draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4))
    first, *rest = draw(st.permutations(words + draw(st.sampled_from(BLANKS[key]))))
    return key, first + "".join(draw(st.sampled_from(JOINTS)) + word for word in rest)


@settings(max_examples=150)
@given(
    phrases(),
    st.tuples(st.integers(1, 6), st.integers(1, 6)),
    st.integers(1, 10**7),
    st.lists(st.sampled_from([card_name(n) for n in DECK]), min_size=2, max_size=2, unique=True),
    st.sampled_from([str, str.upper, "  {} ".format]),
)
def test_a_phrase_that_is_accepted_is_read_back_whatever_fills_it(
    phrase, dice, amount, cards, styled
):
    key, wording = phrase
    course = sound_course({"phrases": {key: wording}})
    assume(course)
    values = {"die1": dice[0], "die2": dice[1], "total": sum(dice), "amount": amount}
    line = styled(course.phrases.say(key, **values, card=cards[0], card1=cards[0], card2=cards[1]))
    (mention,) = (each for each in course.words.reader.read_line(line) if each.value != Hand(()))
    meant = {
        "roll": Roll(sum(dice), dice if course.phrases.shows_dice else None),
        "hand": Hand(tuple(cards)),
        **{kind: Money(kind, amount, False) for kind in ("won", "owed")},
        **{f"{who}_draws": Draw(who, cards[0]) for who in ("player", "dealer")},
    }.get(key, ())
    assert (mention.phrase, mention.value) == (getattr(course.words, key), meant)
    assert not mention.firmness
