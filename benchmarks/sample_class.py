"""A class of any size, in which no two programs are the same, and one in four is wrong."""

import random
from pathlib import Path

from benchmarks.rival import ROOT
from labs.checking.languages import PYTHON
from labs.steps import load_step, step_names
from labs.text import decode

Verdicts = dict[tuple[str, str], bool]  # whether each program is right, by its student and step

_DICE = (
    (
        "from time import time\nfrom cstdlib import rand, srand\nsrand(int(time()))",
        "rand() % 6 + 1",
    ),
    ("import random", "random.randint(1, 6)"),
    ("import random", "int(random.random() * 6) + 1"),
    ("from random import choice", "choice([1, 2, 3, 4, 5, 6])"),
)
_GAMES = (
    """\
def main():
    point = roll_dice()
    won, over = point in (7, 11), point in (2, 3, 7, 11, 12)
    while not over:
        {total} = roll_dice()
        won = {total} == point
        over = won or {total} in {losers}
    print("Player Wins!" if won else "House Wins!")
""",
    """\
def main():
    setpoint = roll_dice()
    if setpoint == 7 or setpoint == 11:
        print("Player Wins!")
    elif setpoint == 2 or setpoint == 3 or setpoint == 12:
        print("House Wins!")
    else:
        print("Your setpoint is", setpoint)
        while True:
            {total} = roll_dice()
            if {total} == setpoint:
                print("Player Wins!")
                break
            if {total} in {losers}:
                print("House Wins!")
                break
""",
)
_PROGRAM = '''\
"""Step 4, by sample student {number}."""
{imports}


def roll_dice():
    first = {die}
    second = {die}
    print(f"Player rolled {{first}} + {{second}} = {{first + second}}")
    return first + second


{game}

main()
'''


def write_class(folder: Path, size: int) -> Verdicts:
    """Each student has a step 4, in one of eight styles."""
    chance, given = random.Random(size), load_step("step4").given(PYTHON)
    is_right = {}
    for number in range(size):
        student = f"sample-{number:04}"
        is_right[student, "step4"] = right = number % 4 != 3
        imports, die = chance.choice(_DICE)
        losers = [2, 3, 7, 12] if right else chance.choice(([7], [2, 3, 7]))
        game = chance.choice(_GAMES).format(total=f"roll_{number}", losers=losers)
        program = _PROGRAM.format(number=number, imports=imports, die=die, game=game)
        (folder / student).mkdir(parents=True)
        for name, data in {"step4.py": program.encode(), **given}.items():
            (folder / student / name).write_bytes(data)
    return is_right


def write_whole_course(folder: Path, size: int) -> Verdicts:
    """Each student has all twelve steps: samples from solutions/, signed to make them differ."""
    chance, is_right = random.Random(size), {}
    for place, step in enumerate(step_names()):
        samples = ROOT / "solutions" / step
        right = [samples / f"{step}.py", *sorted(samples.glob("right/*.py"))]
        wrong = sorted(samples.glob("wrong/*.py"))
        for number in range(size):
            student = f"sample-{number:04}"
            is_right[student, step] = (number + place) % 4 != 3
            sample = chance.choice(right if is_right[student, step] else wrong)
            text = f"{decode(sample.read_bytes())}\n# By sample student {number}.\n"
            (folder / student).mkdir(parents=True, exist_ok=True)
            (folder / student / f"{step}.py").write_text(text, encoding="utf-8")
    return is_right
