"""A sample course with house rules, other names, a bonus step and a step of its own."""

from labs.course.published import published_files
from labs.zips import zip_bytes
from tests.autograder.support import write

SECRET = "481516234299"
COURSE = f"""\
title = "Sample Lab <6>"
seed = {SECRET}
time_zone = "America/New_York"
due = 2030-03-08
excused = ["sample-07"]

[rules]
later_loses = [7, 12]

[names]
roll_dice = "throw_dice"

[steps]
step4 = {{ points = 30, file = "part4" }}
step6 = {{ points = 3, bonus = true }}
twice = 5

[late]
percent_per_day = 10
max_percent = 50
"""
CHECKS = '''\
from labs.authoring import Function, Step, expect

DOUBLED = Function("doubled", ("face",), ("int",), "int")
step = Step(__name__, "Double or nothing", functions=[DOUBLED])


@step.check(points=10)
def doubles(trial):
    """doubled() doubles every face."""
    expect(trial, DOUBLED, [(face,) for face in range(1, 7)], lambda face: 2 * face)
'''
TWICE = "def doubled(face):\n    return 2 * face\n"
PART4 = """\
import random

def throw_dice():
    total = random.randint(1, 6) + random.randint(1, 6)
    print("Player rolled", total)
    return total

point = throw_dice()
won = point in (7, 11)
if point not in (2, 3, 7, 11, 12):
    total = throw_dice()
    while total not in (point, 7, 12):
        total = throw_dice()
    won = total == point
print("Player Wins!" if won else "House Wins!")
"""
STOCK_RULES = PART4.replace("(point, 7, 12)", "(point, 2, 3, 7, 12)")


def write_course(folder, text=COURSE):
    """Returns the course file."""
    files = {
        "course.toml": text,
        "steps/twice/checks.py": CHECKS,
        "steps/twice/starter.py": "def doubled(face):\n    return 0\n",
        "steps/twice/handout.md": "# Double or nothing\n\nWrite `doubled(face)` in `twice.py`.\n",
        "steps/twice/hints.md": "# Hints\n\n## Multiply\n\nBy two.\n",
        "solutions/twice/twice.py": TWICE,
    }
    return write(folder, files) / "course.toml"


def course_zip(course):
    return zip_bytes(published_files(course))
