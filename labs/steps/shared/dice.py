"""Reading one roll of two dice."""

import re
from itertools import accumulate

from labs.authoring import (
    BAD_FACE,
    DICE,
    RUNS,
    SAME_ROLL,
    STUCK_DICE,
    UNREADABLE_ROLL,
    Foul,
    Game,
    Mistake,
    Roll,
)
from labs.casino.craps import WAYS

FACES = range(1, 7)
LOOKS_LIKE_A_ROLL = r"\d\s*\+\s*\d|(roll|thr[eo]w|dic?e)\D{0,12}\d"
_POSSIBLE = {*map(Roll, WAYS), *(Roll(a + b, (a, b)) for a in FACES for b in FACES)}
_STUCK = 60  # rolls alike

NO_ROLL = Mistake(
    UNREADABLE_ROLL.name,
    "No roll is printed",
    "This run ended without printing a roll. Follow it through your code, and see whether it "
    "reaches a line that prints one, in these words:\n\n{roll}",
    symptom=True,
    brief=UNREADABLE_ROLL.brief,
    points_at="tests",
)
MISSING_F = Mistake(
    "braces-printed",
    "A variable's name is printed, not its value",
    "The curly brackets were printed just as they are. Python fills them in only when the string "
    "has an `f` before its opening quote.",
    points_at="words",
)
WRONG_SUM = Mistake(
    "wrong-sum",
    "The sum is not that of the two dice",
    "The sum on this line is not what its two dice add up to.",
    advice="Roll each die once, and keep it in a variable. Print and add those same two.",
    points_at="values",
)
RUNNING_SUM = Mistake(
    WRONG_SUM.name,
    "The sum carries on from roll to roll",
    "Each sum is its two dice added to the sum before it, so it keeps growing. "
    "A roll's sum must start afresh, from its own two dice alone.",
    points_at="values",
)
JOINED_DIGITS = Mistake(
    "digits-joined",
    "The dice are joined as text, not added",
    "Your dice were put side by side, not added. `+` joins strings and adds numbers, so add "
    "them before they become text.",
    points_at="values",
)


def read_roll(game: Game, topic: str = DICE) -> Roll:
    """The program rolls two fair dice here. An impossible roll is a foul on `topic`."""
    roll: Roll = game.shows(game.words.roll)
    if roll not in _POSSIBLE:
        mistake, note = why_impossible(roll)
        rolls = [each.value for each in game.mentions(game.words.roll)]
        so_far = accumulate(sum(each.dice or ()) for each in rolls)
        carries_on = len(rolls) > 2 and [each.total for each in rolls] == [*so_far]
        game.by_chance(roll)
        raise Foul(topic, RUNNING_SUM if carries_on else mistake, {game.line: note}, sides=6)
    if roll.dice:
        game.fair_dice(roll.dice)
    else:
        game.fair_total(roll.total)
    if not len(game.drawn) % _STUCK and len(set(game.drawn[-_STUCK:])) == 1:
        mistake = STUCK_DICE if roll.total in (2, 12) else SAME_ROLL
        marks = {game.read[1 - _STUCK].line: "the same again, and again"}
        raise Foul(topic, mistake, marks, total=roll.total)
    return roll


def require_a_roll(game: Game) -> None:
    """One must be printed somewhere. If none is, say what stands in its place."""
    if game.sees(game.words.roll) or game.mentions(game.words.roll):
        return
    printed = game.transcript
    if (line := printed.find(r"rolled.*\{\w+\}")) is not None:
        raise Foul(RUNS, MISSING_F, {line: "no numbers here"}, unfinished=True)
    lines = (text for n, text in enumerate(printed.lines) if n not in printed.prompts)
    if not any(re.search(r"\d", text) for text in lines):
        raise Foul(RUNS, NO_ROLL, unfinished=True)
    line = printed.find(LOOKS_LIKE_A_ROLL)
    raise unreadable_roll(printed.find(r"\d.*\d") if line is None else line)


def unreadable_roll(line: int | None) -> Foul:
    marks = {} if line is None else {line: "the checker cannot read this as a roll"}
    return Foul(RUNS, UNREADABLE_ROLL, marks, unfinished=True)


def is_possible(roll: Roll) -> bool:
    return roll in _POSSIBLE


def why_impossible(roll: Roll) -> tuple[Mistake, str]:
    """With a note for its line."""
    if not roll.dice:
        return BAD_FACE, f"two dice cannot make {roll.total}"
    first, second = roll.dice
    if first not in FACES or second not in FACES:
        return BAD_FACE, f"a die cannot show {second if first in FACES else first}"
    mistake = JOINED_DIGITS if roll.total == 10 * first + second else WRONG_SUM
    return mistake, f"{first} + {second} is {first + second}"
