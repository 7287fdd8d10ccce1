"""The ready-made referee, on the example course's chuck-a-luck and on games with other shapes."""

import shutil
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from labs.checking.games.throws import ways_by_faces, ways_by_total, ways_by_variety
from labs.checking.sources import Sources
from labs.course.course_file import read_course
from labs.steps import check

EXAMPLE = Path(__file__).parents[4] / "examples/courses/chuck-a-luck"
PYTHON, CPP = (
    (EXAMPLE / f"solutions/step13/step13.{suffix}").read_text(encoding="utf-8")
    for suffix in ("py", "cpp")
)
DICE = "[rand() % 6 + 1, rand() % 6 + 1, rand() % 6 + 1]"
LOSE = 'print("You lose $1")'


def told(course, text, name="step13.py", seed=1):
    report = check("step13", Sources(name, {name: text.encode()}), seed, course)
    assert report.status != "error", report.checks[0].finding
    return report.findings[0].mistake if report.findings else "passed"


@pytest.fixture(scope="module")
def chuck():
    return read_course(EXAMPLE / "course.toml")


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        (DICE, f"sorted({DICE}, reverse=True)", "passed"),
        (LOSE, f'{LOSE}; print("Sorry, you lose $1. When a die matches, you win $1.")', "passed"),
        ("srand(int", 'print("Example: Dice 1 2 3. You win $2"); srand(int', "passed"),
        ("You win $", "\\x1b[32mYOU WIN\\x1b[0m: ", "passed"),
        ("${matches}", "-${matches}", "wrong-payout"),
        ("${matches}", "${min(matches, 2) if number == 4 else matches}", "wrong-payout"),
        ("int(input(", "(input(", "wrong-payout"),
        ("You lose $1", "Bad luck", "phrase-missing"),
        ("srand(int(time()))", "srand(7)", "fixed-seed"),
        ("srand(int(time()))", "srand(int(time()) // 86400)", "slow-seed"),
        ('int(input("Your number (1-6): "))', "3", "question-missing"),
        (LOSE, f'{LOSE}; input("Again? ")', "extra-question"),
        ("% 6 + 1]", "% 7 + 1]", "die-out-of-range"),
        ("% 6", "% 5", "face-missing"),
        ("% 6 + 1]", "% 5 + 1]", "uneven-dice"),
        (DICE, "[a := rand() % 6 + 1, b := rand() % 6 + 1, (a + b) % 6 + 1]", "uneven-dice"),
        (DICE, f"[d if d != number else rand() % 6 + 1 for d in {DICE}]", "uneven-dice"),
    ],
)
@pytest.mark.slow
def test_chuck_a_luck_in_python(chuck, old, new, verdict):
    assert old in PYTHON
    assert told(chuck, PYTHON.replace(old, new)) == verdict


@pytest.mark.skipif(not shutil.which("g++"), reason="no C++ compiler")
@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ('<< " " << die', '<< " [" << die << "]"', "passed"),
        ("matches++", "matches = 1", "wrong-payout"),
        ("int die =", "srand(time(0)); int die =", "reseeding"),
    ],
)
@pytest.mark.one_in(2)
def test_chuck_a_luck_in_cpp(chuck, old, new, verdict):
    assert old in CPP
    assert told(chuck, CPP.replace(old, new), "step13.cpp") == verdict


def own_course(folder, play, topics):
    step = folder / "steps/step13"
    step.mkdir(parents=True)
    rules = "".join(f"step.rule({topic}, 1, 'A rule')\n" for topic in topics)
    checks = f"from labs.authoring import *\n{play}\nstep = Step(__name__, 'A game', referee=it)\n"
    (step / "checks.py").write_text(checks + rules, encoding="utf-8")
    (step / "starter.py").write_text("", encoding="utf-8")
    (folder / "course.toml").write_text('rules.seeding = "typed"', encoding="utf-8")
    return read_course(folder / "course.toml")


UNTIL_EIGHT = """
def play(game):
    while True:
        (face,) = game.shows("Die shows {}")
        game.fair_dice([face], sides=8)
        if face == 8:
            return game.says("Done")
it = playing(play)
"""
ROLLS = """import random
face = 0
while face != 8:
    face = random.randint(1, 8)
    input("Press Enter")
    print("Die shows", face)
print("Done")
"""


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("", "", "passed"),
        ("!= 8", "< 7", "phrase-missing"),
        ('print("Done")', 'print("Done"); print("Die shows 3")', "phrase-out-of-turn"),
        ('\nprint("Done")', '\n    print("Done")', "phrase-out-of-turn"),
        ("randint(1, 8)", "choice([n for n in range(1, 9) if n != face])", "uneven-dice"),
    ],
)
@pytest.mark.one_in(2)
def test_a_game_of_any_length(tmp_path, old, new, verdict):
    course = own_course(tmp_path, UNTIL_EIGHT, ["RUNS", "SEEDING", "DICE"])
    assert told(course, ROLLS.replace(old, new)) == verdict


DOOR = """
WRONG = Mistake("wrong-fee", "The fee is wrong", "Guests pay $20.")
def play(game):
    is_guest = game.asks("who it is") == "guest"
    game.require("fee", game.shows("Fee: ${}") == [20 * is_guest], WRONG)
it = playing(play, answers=[["member", "guest"]])
"""


@pytest.mark.parametrize(
    ("printed", "marked"),
    [
        ("Fee: $#/Fee: $None", "Fee: $None"),
        ("Fee: $None/Fee: $#", "Fee: $None"),
        ("Fee: $# (fee: nan)", "Fee: $20 (fee: nan)"),
        ("Fee: $#/Bye/Your fee: ${fee}", "Your fee: ${fee}"),
        ("Fee: $#/Fee: <function fee at 0x1>", "Fee: <function fee at 0x1>"),
        ("Fee: $#/So the fee None", "So the fee None"),
        ("Fee: $#/FEE: unknown", "FEE: unknown"),
        ("Fee: $#/Fee: $7", "Fee: $7"),
        ("Fee: $#/Fee: $#.00/None", None),
        ("Fee: due/Fee: $#/Fee: please pay at the desk/Fee paid/Fee:/Fee information", None),
        ("Fee: $#/A late fee? None if you pay today/Of the fee, none is tax", None),
    ],
)
def test_a_second_answer_costs_points_and_a_remark_does_not(tmp_path, printed, marked):
    course = own_course(tmp_path, DOOR, ["RUNS", "'fee'"])
    program = f"""\
fee = 20 * (input("Who? ") == "guest")
print({printed!r}.replace("#", str(fee)).replace("/", "\\n") if fee else "Fee: $0\\nFee: free")
"""
    report = check("step13", Sources("step13.py", {"step13.py": program.encode()}), course=course)
    assert report.score == (1 if marked else 2)
    assert not marked or marked in [line.text for line in report.findings[0].excerpt if line.note]


def test_a_draw_that_is_no_die_must_still_differ_and_the_stock_seeding_is_not_quoted(tmp_path):
    play = 'it = playing(lambda game: game.by_chance(*game.shows("Ball {}")))'
    course = own_course(tmp_path, play, ["RUNS", "SEEDING"])
    assert told(course, "import random\nprint('Ball', random.randrange(37))") == "passed"
    sources = Sources(
        "step13.py", {"step13.py": b"from cstdlib import rand\nprint('Ball', rand() % 37)"}
    )
    (finding,) = check("step13", sources, course=course).findings
    assert finding.mistake == "never-seeded"
    assert "typed" not in finding.message


def test_a_question_with_no_planned_answer_is_the_authors_fault(tmp_path):
    course = own_course(tmp_path, 'it = playing(lambda game: game.asks("a bet"))', ["RUNS"])
    report = check("step13", Sources("step13.py", {"step13.py": b"input()"}), course=course)
    assert (report.status, report.score) == ("error", None)


@pytest.mark.parametrize(("sides", "dice"), [(2, 5), (6, 3), (4, 6), (20, 2)])
def test_the_chances_are_those_found_by_listing_every_throw(sides, dice):
    throws = list(product(range(1, sides + 1), repeat=dice))
    assert ways_by_faces(sides, dice) == Counter(tuple(sorted(each)) for each in throws)
    assert ways_by_variety(sides, dice) == Counter(len(set(each)) for each in throws)
    assert ways_by_total(sides, dice) == Counter(map(sum, throws))
