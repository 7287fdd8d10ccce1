"""Games whose answers depend on the output, and choices that are no dice."""

import random
import re
import shutil

import pytest

from labs import steps
from labs.authoring import DiceAudit
from labs.checking.games.throws import chosen
from labs.checking.sources import Sources
from labs.course.course_file import read_course
from labs.reporting.terminal import report_text
from tests.labs.checking.games.test_own_game import own_course
from tests.project import ROOT

GUESSING = ROOT / "examples/courses/guess-the-number"
MODEL = (GUESSING / "solutions/guess/guess.py").read_text(encoding="utf-8")
RANDOM_GUESSES = """
LIE = Mistake("lie", "A hint is untrue", "No number fits these hints.")
def play(game):
    low, high = 1, 100
    while True:
        guess = game.asks("for a guess", answer=game.rng.randint(low, high))
        said, _ = game.says("Too low", "Too high", "Correct")
        if said == "Correct":
            break
        low, high = (guess + 1, high) if said == "Too low" else (low, guess - 1)
        game.require("hints", low <= high, LIE)
    game.fair_choice(guess, among=range(1, 101))
it = playing(play)
"""
THROW = """
MOVES = ["rock", "paper", "scissors"]
WRONG = Mistake("wrong-result", "The result is wrong", "Think again.")
def play(game):
    own = game.asks("for a move", answer=game.rng.choice(MOVES))
    said, _ = game.says(*(f"I chose {move}" for move in MOVES))
    game.fair_choice(said.split()[-1], among=MOVES)
    lead = (MOVES.index(own) - MOVES.index(said.split()[-1])) % 3
    results = "Tie", "You win", "I win"
    game.require("result", game.says(*results)[0] == results[lead], WRONG)
it = playing(play)
"""
THROWER = """import random
moves = ["rock", "paper", "scissors"]
yours = moves.index(input("Your move? "))
mine = random.randrange(3)
print("I chose", moves[mine])
print(["Tie", "You win", "I win"][(yours - mine) % 3])
"""


def sources(text):
    return Sources("step13.py", {"step13.py": text.encode()})


@pytest.mark.parametrize(
    ("new", "mistake"),
    [
        ("random.randrange(3)", None),
        ("random.randrange(2)", "choice-missing"),
        ("random.choice([0, 0, 1, 2])", "uneven-choice"),
        ("(yours + 1) % 3", "uneven-choice"),  # even overall, but it cheats
        ("random.Random(5).randrange(3)", "fixed-seed"),
        ("0", "no-chance"),
    ],
)
@pytest.mark.one_in(2)
def test_a_choice_is_audited_in_the_games_own_words(tmp_path, new, mistake):
    course = own_course(tmp_path, THROW, ["RUNS", "SEEDING", "DICE", "'result'"])
    program = sources(THROWER.replace("random.randrange(3)", new))
    report = steps.check("step13", program, course=course)
    assert [each.mistake for each in report.findings][:1] == [mistake] * bool(mistake)
    assert not re.search(r"(?i)\b(dice|die|roll\w*|deal\w*|faces?)\b", report_text(report))


def test_a_fair_secret_is_not_called_uneven_because_lies_hide_some_of_its_values():
    lying = MODEL.replace("if guess < secret:", "if guess < secret or guess > 60 > secret - 30:")
    course = read_course(GUESSING / "course.toml")
    report = steps.check("guess", Sources("guess.py", {"guess.py": lying.encode()}), course=course)
    assert [each.mistake for each in report.findings] == ["no-number-fits"]


TOSSES = """
def play(game):
    for _ in range(3):
        game.shows("Round {}")
        game.asks("for a call", answer=game.rng.choice(["heads", "tails"]))
        game.fair_choice(game.says("It is heads", "It is tails")[0], ["It is heads", "It is tails"])
it = playing(play)
"""
TOSSER = """import random
for round in range(3):
    print("Round", round)
    call = input("Call? ")
    print("It is", random.choice(["heads", "tails"]))
"""
# The last answer depends on the door that is opened, and so on where the car is. That is no cheat.
DOORS = """
def play(game):
    first = game.asks("for a door", answer=game.rng.randint(1, 3))
    (opened,) = game.shows("Goat behind {}")
    other = 6 - first - opened
    game.asks("for a door again", answer=game.rng.choice([first, other, other]))
    game.fair_choice(game.shows("Car behind {}")[0], among=[1, 2, 3])
it = playing(play)
"""
HOST = """import random
car, first = random.randint(1, 3), int(input("Door? "))
print("Goat behind", random.choice([door for door in (1, 2, 3) if door not in (car, first)]))
input("And now? ")
print("Car behind", car)
"""
STICKS = """
def play(game):
    (left,) = game.shows("Left: {}")
    while left:
        game.asks("how many", answer=game.rng.randint(1, min(left, 3)))
        (left,) = game.shows("Left: {}")
it = playing(play)
"""
TAKER = """left = 9
print("Left:", left)
while left:
    left -= int(input("Take? "))
    while left < 0:
        pass
    print("Left:", left)
"""
DRAW = 'random.choice(["heads", "tails"])'


@pytest.mark.parametrize(
    ("play", "program", "mistake"),
    [
        (TOSSES, TOSSER, None),
        (TOSSES, TOSSER.replace(DRAW, f"call if round == 2 else {DRAW}"), "uneven-choice"),
        (TOSSES, TOSSER + "    print('One more, and it is heads again, I bet')", None),
        (
            TOSSES,
            TOSSER.replace('"It is",', '"Toss 1: it is",') + "    print('Toss 2: it is heads')",
            "phrase-out-of-turn",
        ),
        (DOORS, HOST, None),
        (STICKS, TAKER, None),  # it would hang on a move that the script never makes
    ],
    ids=["fair", "cheats late", "remark", "result twice", "doors", "illegal move"],
)
@pytest.mark.one_in(2)
def test_only_what_the_script_chose_blindly_or_at_all_counts(tmp_path, play, program, mistake):
    topics = ["RUNS", *["SEEDING", "DICE"] * (play is not STICKS)]
    report = steps.check("step13", sources(program), course=own_course(tmp_path, play, topics))
    assert report.status != "error"
    assert [each.mistake for each in report.findings] == [mistake] * bool(mistake)


@pytest.mark.slow
def test_an_excerpt_keeps_every_hint_and_a_replay_types_the_same(tmp_path):
    course = own_course(tmp_path, RANDOM_GUESSES, ["RUNS", "SEEDING", "DICE", "'hints'"])
    chatter = "print('Hmm.\\n' * 6); print(\"Too"
    program = sources(MODEL.replace("% 100", "% 101").replace('print("Too', chatter))
    (finding,) = steps.check("step13", program, 987, course).findings
    replay = steps.replay("step13", program, finding.seed, course)
    assert replay.finding.mistake == finding.mistake == "lie"

    def turns(lines):
        return [line.text for line in lines if re.match(r"Too|Your guess: \d", line.text)]

    assert turns(finding.excerpt) == turns(replay.lines)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_right_program_passes_under_guesses_that_cannot_be_foreseen(tmp_path, seed):
    course = own_course(tmp_path, RANDOM_GUESSES, ["RUNS", "SEEDING", "DICE", "'hints'"])
    assert steps.check("step13", sources(MODEL), seed, course).status == "passed"


@pytest.mark.skipif(not shutil.which("g++"), reason="no C++ compiler")
def test_cpp_is_answered_as_python_is():
    course = read_course(GUESSING / "course.toml")
    files = (GUESSING / f"solutions/guess/guess.{suffix}" for suffix in ("py", "cpp"))
    python, cpp = (steps.replay("guess", file, 123456, course) for file in files)
    assert (python, python.finding) == (cpp, None)
    assert len(python.lines) > 4


@pytest.mark.slow
def test_a_game_that_is_never_over_is_stopped_and_told_so(tmp_path):
    play = """
def play(game):
    while game.asks("to go on", answer="y") and game.says("More", "Done")[0] == "More":
        pass
it = playing(play)
"""
    course = own_course(tmp_path, play, ["RUNS"])
    report = steps.check("step13", sources("while input(): print('More')"), course=course)
    assert [each.mistake for each in report.findings] == ["game-never-over"]


@pytest.mark.parametrize("size", [2, 3, 12, 13, 100, 401, 10**6])
def test_even_choices_pass_and_a_lean_is_found_among_any_number(size):
    generator, among = random.Random(size), range(1, size + 1)
    even, leaning = DiceAudit(), DiceAudit()
    for _ in range(1500):
        first, second = generator.choice(among), generator.choice(among)
        even.add([chosen(first, among), chosen(second, among)], str(generator.randrange(3)))
        leaning.add([chosen(min(first, second), among)])
    assert even.finding() is None
    assert leaning.finding().mistake == "uneven-choice"
