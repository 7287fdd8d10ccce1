"""The sample step: one function, which already verifies."""

from labs.checking.languages import CPP, Language
from labs.checking.wording import filled

_PYTHON = {
    "steps/{{step}}/checks.py": '''\
"""The checks. This file is code that runs unconfined, for the grader and for each student."""

from labs.authoring import Function, Step, Trial, expect

SPOT_PRIZE = Function("spot_prize", ("total",), ("int",), "int")  # the types are for C++

step = Step(__name__, "The spot prize", functions=[SPOT_PRIZE])


@step.check(points=10)
def spot_prize(trial: Trial) -> None:
    """spot_prize() pays $1 for each spot above 7."""
    cases = [(total,) for total in range(2, 13)]
    expect(trial, SPOT_PRIZE, cases, lambda total: max(total - 7, 0))
''',
    "steps/{{step}}/handout.md": """\
# {{heading}}The spot prize

## Goal

The house pays $1 for each spot above 7 on two dice. In `{{step}}.py`, write a
function `spot_prize(total)` that works out the prize.

## The contract

<!-- python -->
- Write the function `spot_prize(total)`.
<!-- cpp -->
- Write the function `int spotPrize(int total)`. Keep a `main`, so that the
  program can be built.
<!-- end -->
- The checker calls it with every total from 2 to 12.
- It **returns** the prize: `spot_prize(10)` is 3. For 7 or less, it is 0.

Check your work with `labs {{step}}`. Stuck? `labs hint {{step}}`.
""",
    "steps/{{step}}/hints.md": """\
## Try it on paper

What is the prize for 12, for 8, for 7 and for 3?

## Two kinds of total

One formula serves the high totals. What would it give for a low one?

## The whole plan

If the total is above 7, return how far above it is. Otherwise return 0.
""",
    "steps/{{step}}/starter.py": '''\
"""Read the handout with: labs show {{step}}"""


def spot_prize(total):
    # TODO: work out the prize, and return it in place of this 0.
    return 0
''',
    "solutions/{{step}}/{{step}}.py": """\
def spot_prize(total):
    return max(total - 7, 0)
""",
    "solutions/{{step}}/right/with_an_if.py": """\
def spot_prize(total):
    if total > 7:
        return total - 7
    return 0
""",
    "solutions/{{step}}/wrong/wrong-answer--negative.py": """\
def spot_prize(total):
    return total - 7
""",
}
_CPP = {
    "steps/{{step}}/starter.cpp": """\
// Read the handout with: labs show {{step}}

int spotPrize(int total) {
    // TODO: work out the prize, and return it in place of this 0.
    return 0;
}

int main() {
    return 0;
}
""",
    "solutions/{{step}}/{{step}}.cpp": """\
int spotPrize(int total) {
    if (total > 7) {
        return total - 7;
    }
    return 0;
}

int main() {
    return 0;
}
""",
}


def step_files(name: str, language: Language | None) -> dict[str, bytes]:
    """By their paths from the course file's folder."""
    number = name.removeprefix("step")
    blanks = {"step": name, "heading": f"Step {number}: " if number.isdecimal() else ""}
    files = _PYTHON | (_CPP if language is CPP else {})
    return {
        filled(path, blanks): filled(text, blanks).encode() for path, text in sorted(files.items())
    }
