"""The same departure from a handout costs the same in an instructor's game as in a stock one."""

import pytest

from labs.checking.sources import Sources
from labs.course.course import STOCK
from labs.course.course_file import read_course
from labs.steps import check
from tests.project import ROOT, SOLUTIONS

EXAMPLES = {"step13": "chuck-a-luck", "guess": "guess-the-number", "pig": "pig"}
SEED = "srand(int(time()))"
BANNER = "If it is too low, or the dice match, you win $1. Otherwise the house wins. Score well!"


def first(line):
    return lambda step, text: f"{line}\n{text}"


def before_play(line):
    """Where a program that may stop there has still defined its functions."""
    in_main = swapping(step8=(f"    {SEED}", f"    {line}\n    {SEED}"))
    return lambda step, text: in_main(step, text) or f"{line}\n{text}"


def last(line):
    return lambda step, text: f"{text}{line}\n"


def swapping(**edits):
    """For each step that the departure fits, the old and new texts in turn."""

    def edited(step, text):
        if step not in edits:
            return None
        for old, new in zip(edits[step][::2], edits[step][1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return text

    return edited


def seeding(new):
    return swapping(**dict.fromkeys(("step5", "step8", "step13", "guess"), (SEED, new)))


def in_a_loop(step, text):
    if step not in ("step8", "step13"):
        return None
    game = text.replace(SEED, "pass")
    guard = 'if __name__ == "__main__":'
    functions, game = (game.partition(guard)[0], "main()") if guard in game else ("", game)
    return f"""{functions}
from time import time
from cstdlib import srand
{guard}
    {SEED}
    while input("Play a game? (y/n) ") == "y":
        exec({game!r})
"""


# For each: the points that it costs, the mistake that it is told as, and how it is made.
DEPARTURES = {
    "asks the player's name": (1, {"extra-question"}, first('input("Your name? ")')),
    "asks for a bet": (
        1,
        {"extra-question", "asks-for-a-number"},
        first('int(input("Your bet? "))'),
    ),
    "asks the player by name whether to play": (
        1,
        {"extra-question"},
        before_play('if input(input("Who is it? ") + ", play for $5? (y/n) ") != "y": exit()'),
    ),
    "pauses at the start": (1, {"extra-question"}, first('input("Press Enter to begin")')),
    "pauses at the end": (0, set(), last('input("Press Enter to exit")')),
    "asks at the end": (1, {"extra-question"}, last('input("Did you like it? (y/n) ")')),
    "recites the rules": (0, set(), first(f"print({BANNER!r})")),
    "never seeds": (1, {"never-seeded"}, seeding("pass")),
    "has a fixed seed": (1, {"fixed-seed"}, seeding("srand(42)")),
    "plays in a loop": (1, {"extra-question"}, in_a_loop),
    "has other words for the result": (
        1,
        {"unreadable-verdict", "phrase-missing"},
        swapping(
            step5=("Player Wins!", "Well done", "House Wins!", "Bad luck"),
            step8=("Player Wins!", "Well done", "House Wins!", "Bad luck"),
            step13=("You win $", "Well done, here is $", "You lose $1", "Bad luck"),
            guess=("Too low", "Higher!", "Too high", "Lower!", "Correct", "Got it"),
            pig=("You win", "Well done"),
        ),
    ),
    "has other words for what is drawn": (
        1,
        {"unreadable-roll", "unreadable-card", "phrase-missing"},
        swapping(
            step5=("Player rolled", "The dice show"),
            step8=(" draws ", " gets "),
            step13=("Dice:", "The faces are"),
            pig=("You rolled", "The die shows"),
        ),
    ),
    "wants whole words for answers": (
        1,
        None,  # it keeps the name of its symptom
        swapping(step5=('"y"', '"yes"'), step8=('"s"', '"stand"'), pig=('"h"', '"hold"')),
    ),
}


def model_of(step):
    if step not in EXAMPLES:
        return STOCK, (SOLUTIONS / step / f"{step}.py").read_text(encoding="utf-8")
    folder = ROOT / "examples/courses" / EXAMPLES[step]
    text = (folder / "solutions" / step / f"{step}.py").read_text(encoding="utf-8")
    return read_course(folder / "course.toml"), text


CASES = [
    (name, step)
    for name, (_, _, edit) in DEPARTURES.items()
    for step in ("step5", "step8", *EXAMPLES)
    if edit(step, model_of(step)[1])
]


@pytest.mark.parametrize(("departure", "step"), CASES)
@pytest.mark.one_in(18)
def test_a_departure_costs_the_same_in_every_game(departure, step):
    cost, mistakes, edit = DEPARTURES[departure]
    course, model = model_of(step)
    sources = Sources(f"{step}.py", {f"{step}.py": edit(step, model).encode()})
    report = check(step, sources, course=course)
    assert report.max_score - report.score == cost
    assert mistakes is None or {each.mistake for each in report.findings} <= mistakes


@pytest.mark.parametrize(
    ("step", "old", "new", "untrue"),
    [
        ("step5", "Player rolled {die1} + {die2} = {total}", "The dice fly", "Take"),
        ("guess", 'print("Too low")', "pass", "handout's words"),
        ("guess", "break", "pass", "Take this"),
        ("pig", "score += play_turn()", "pass", "words"),
    ],
)
@pytest.mark.one_in(2)
def test_a_real_mistake_is_not_told_as_a_departure(step, old, new, untrue):
    course, model = model_of(step)
    assert old in model
    sources = Sources(f"{step}.py", {f"{step}.py": model.replace(old, new).encode()})
    report = check(step, sources, course=course)
    assert report.status == "failed"
    assert untrue not in str((report.findings[0][:4], report.departures))
