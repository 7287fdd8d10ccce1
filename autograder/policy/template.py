"""The commented course.toml that `autograder init` writes."""

import secrets
import textwrap

from labs.checking.languages import PYTHON, Language
from labs.course.course import PRELAB, Course
from labs.course.course_file import COURSE_FORMAT

_TEMPLATE = """\
# Your course, for `autograder grade` and `autograder publish`. Remove a line's # to use it.
format = {format}
title = "{title}"
{language}  # what `labs init` and the published handout use

# Students' programs are checked on cases drawn from this seed. Keep it, and so this file, secret.
# Changing it regrades everyone.
seed = {seed}

# Every time in this file is in this zone. A date alone means the end of that day.
# time_zone = "America/New_York"
# due = 2030-03-08 23:59:59

# For one roster, late days and accommodations across several labs.
# term = "../term.toml"

# These students get no grade, and are exported to Canvas as EX.
# excused = ["sample-07"]

{steps}
# Anything else that you mark by hand. A student's total is blank until you have.
[by_hand]
# style = {{ points = 5 }}

# A section's own due times, under its name in the roster's section column.
# [sections."1001"]
# due = 2030-03-09 23:59:59
# prelab = 2030-03-02 08:00:00

# Each day late, or part of one, takes this share off the points that the steps earn.
[late]
# percent_per_day = 10
# max_percent = 50
# grace_minutes = 5

# A later due time for one student.
[extensions]
# "sample-03" = 2030-03-11 23:59:59
# "sample-04" = {{ due = 2030-03-11 23:59:59, prelab = 2030-03-04 08:00:00 }}

# Work that was left unmatched: the id that the report shows for it = the id on the roster.
# Use single quotation marks around an id with a backslash, such as 'CAMPUS\\lee'.
[matches]
# "sampel-05" = "sample-05"
"""
_STOCK_STEPS = """\
# House rules. The checks and the handouts follow them, and changing one regrades everyone.
[rules]
# first_wins = [7, 11]  # steps 3-5
# first_loses = [2, 3, 12]
# later_loses = [7, 12]  # steps 4-5
# stake = 10
# dealer_stands = 16  # step 8
# seeding = "typed"  # steps 2-8 ask for a seed first. With "clock", none of them asks.

# What programs print, in place of the stock words. The keys are:
{phrases}
[phrases]
# roll = "You threw {{die1}} and {{die2}}, making {{total}}"
# player_wins = "You beat the house"

# Other names for the functions that students write.
[names]
# roll_dice = "throw_dice"

# The steps that count, and the points that each is worth. With none listed, every step that
# anyone handed in counts. `autograder new step13` starts one of your own. In place of a number:
#   {{ points = 30, file = "part4" }}                 students hand in part4.py or part4.cpp
#   {{ points = 3, bonus = true }}                    outside max_total
#   {{ points = 20, checks = {{ show_money = 0 }} }}    a check's weight; 0 leaves it out
[steps]
{steps}

# The pre-lab is marked by hand, with `autograder mark`. A late one earns 0.
{prelab}[prelab]
{prelab}points = 10
# due = 2030-03-01 08:00:00
# hold_back = false  # shows the hints that answer it even before it is due
"""
_OWN_STEPS = """\
# The steps that count, in order, and the points that each is worth.
# `autograder new NAME --from FILE` starts another.
[steps]
{name} = 10
"""


def new_seed() -> int:
    return secrets.randbits(63)  # the most that TOML's integers are sure to hold


def course_template(course: Course) -> str:
    lines = [
        "# " * (step.name not in course.chosen) + f"{step.name} = {step.max_score}  # {step.title}"
        for step in map(course.step, course.step_names())
    ]
    phrases = ", ".join(course.phrases._fields)
    steps = _STOCK_STEPS.format(
        phrases=textwrap.fill(phrases, 98, initial_indent="#   ", subsequent_indent="#   "),
        steps="\n".join(lines),
        prelab="" if PRELAB in course.chosen else "# ",
    )
    return _filled(course.title, PYTHON, steps)


def own_course_template(step: str, language: Language) -> str:
    """For a course with none of the stock steps, and so no rules of theirs and no pre-lab."""
    text = _filled("Exercises", language, _OWN_STEPS.format(name=step))
    return "".join(line for line in text.splitlines(keepends=True) if PRELAB not in line)


def _filled(title: str, language: Language, steps: str) -> str:
    line = f'language = "{language.name}"' if language.is_compiled else '# language = "cpp"'
    return _TEMPLATE.format(
        format=COURSE_FORMAT, title=title, language=line, seed=new_seed(), steps=steps
    )
