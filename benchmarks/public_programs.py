"""Real students' programs, against their own courses' labels.

    python -m benchmarks.public_programs --refactory DIR --c-pack DIR [--verbose]

The first DIR is data.zip of github.com/githubhuyang/refactory, unpacked. The second is a clone of
github.com/pmorvalho/C-Pack-IPAs. Each exercise has its course's reference solution as the model,
and as cases that course's tests and the generator below. None of their files is in this project.
"""

import argparse
import ast
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from autograder.workers import Workers
from benchmarks.measuring import judge
from labs.checking.results import Report
from labs.checking.sources import Sources
from labs.course.course import Course
from labs.course.paths import write_tree
from labs.reporting.terminal import report_text
from labs.steps import check

SEED = 48_151_623
LEAST_CAUGHT = 0.99

_CHECKS = """\
from labs.authoring import Step, call, run

step = Step(__name__, "An exercise")
MONTHS, DAYS = ["May", "June", "July", "August"], ["1", "2", "10", "15", "16"]


def reals(rng):
    count = rng.randint(1, 6)
    low, high = rng.choice([(-400, 400), (1, 400), (-400, -1)])
    return [count, *(rng.randint(low, high) / 4 for _ in range(count))]


@step.cases(points=10, exact={exact})
def cases(rng):
{tests}
    for size in [*range(8)] * 6:
        numbers = [rng.randint(-9, 9) for _ in range(size)]
        birthdays = tuple(rng.sample([(m, d) for m in MONTHS for d in DAYS], size))
{drawn}
"""
_REFACTORY = {
    1: ['call("search", rng.randint(-10, 10), rng.choice([list, tuple])(sorted(numbers)))'],
    2: [
        'call("unique_day", rng.choice(DAYS), birthdays)',
        'call("unique_month", rng.choice(MONTHS), birthdays)',
        'call("contains_unique_day", rng.choice(MONTHS), birthdays)',
    ],
    3: ['call("remove_extras", [number // 3 for number in numbers])'],
}
_SMALL, _POSITIVE = "rng.randint(-9, 9)", "rng.randint(1, 12)"
_C_PACK = {
    1: f"run({_SMALL}, {_SMALL}, {_SMALL})",
    2: f"run({_SMALL}, {_SMALL})",
    3: f"run({_POSITIVE}, {_POSITIVE})",
    4: f"run({_SMALL}, {_SMALL}, {_SMALL})",
    5: "run(rng.randint(1, 30))",
    6: "run(*reals(rng))",
    7: "run(rng.randint(1, 60))",
    8: "run(*reals(rng))",
    9: "run(rng.randint(0, 10 ** rng.randint(2, 5)))",
    10: "run(rng.randint(1, 10 ** rng.randint(1, 8)))",
}


class Exercise(NamedTuple):
    name: str
    suffix: str
    model: bytes
    checks: str
    right: list[Path]
    wrong: list[Path]
    preamble: bytes = b""  # which its course puts before each program


def refactory(data: Path) -> Iterator[Exercise]:
    for number, drawn in _REFACTORY.items():
        home = data / f"question_{number}"
        shared = home / "code/global.py"
        preamble = shared.read_bytes() + b"\n" if shared.exists() else b""
        names = {
            ast.unparse(node.targets[0]): ast.unparse(node.value)
            for node in ast.parse(preamble).body
            if isinstance(node, ast.Assign)
        }
        tests = []
        for file in sorted(home.glob("ans/input_*")):
            name, _, arguments = file.read_text().strip().partition("(")
            for variable, value in names.items():
                arguments = arguments.replace(variable, value)
            tests.append(f'call("{name}", {arguments}')
        model = next(home.glob("code/reference/*.py")).read_bytes()
        right, wrong = (sorted(home.glob(f"code/{each}/*.py")) for each in ("correct", "wrong"))
        checks = _checks(tests, drawn, exact=False)
        yield Exercise(f"question{number}", ".py", model, checks, right, wrong, preamble)


def c_pack(data: Path) -> Iterator[Exercise]:
    """Its course compares output to the letter."""
    for number, drawn in _C_PACK.items():
        name = f"ex{number:02}"
        inputs = sorted(data.glob(f"tests/lab02/{name}/*.in"))
        checks = _checks([f"run({each.read_text()!r})" for each in inputs], [drawn], exact=True)
        model = (data / f"reference_implementations/lab02/{name}.c").read_bytes()
        right, wrong = (
            sorted(data.glob(f"{each}_submissions/*/lab02/{name}/*-stu_*.c"))
            for each in ("correct", "semantically_incorrect")
        )
        yield Exercise(name, ".c", model, checks, right, wrong)


def _checks(tests: list[str], drawn: list[str], exact: bool) -> str:
    return _CHECKS.format(
        exact=exact,
        tests="\n".join(f"    yield {case}" for case in tests),
        drawn="\n".join(f"        yield {case}" for case in drawn),
    )


def graded(exercise: Exercise, home: Path, workers: Workers) -> Iterator[tuple[Path, Report]]:
    name, file = exercise.name, exercise.name + exercise.suffix
    own = {
        f"steps/{name}/checks.py": exercise.checks.encode(),
        f"solutions/{name}/{file}": exercise.model,
    }
    write_tree(own, home / name)
    course, programs = Course(own_steps=home / name / "steps"), exercise.right + exercise.wrong
    sources = (Sources(file, {file: exercise.preamble + each.read_bytes()}) for each in programs)
    jobs = [workers.submit(check, name, each, SEED, course) for each in sources]
    return zip(programs, (job.result() for job in jobs), strict=True)


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--refactory", type=Path)
    parser.add_argument("--c-pack", type=Path)
    parser.add_argument("--verbose", action="store_true", help="show each disagreement's report")
    options = parser.parse_args()
    exercises = [*(refactory(options.refactory) if options.refactory else ())]
    exercises += c_pack(options.c_pack) if options.c_pack else ()
    if not exercises:
        print(f"Not run, since it needs data.\n\n{__doc__}")
        return 0
    total: Counter[tuple[bool, str]] = Counter()
    print(f"{'':10} {'labelled right: pass':>22} {'labelled wrong: fail':>22} {'no score':>9}")
    with tempfile.TemporaryDirectory() as home, Workers() as workers:
        for exercise in exercises:
            counts: Counter[tuple[bool, str]] = Counter()
            for file, report in graded(exercise, Path(home), workers):
                is_right = file in exercise.right
                counts[is_right, report.status] += 1
                if options.verbose and report.status != ("passed" if is_right else "failed"):
                    print(f"\n==== {file}\n{report_text(report)}", file=sys.stderr)
            print(_row(exercise.name, counts), flush=True)
            total += counts
    print(_row("all", total))
    wrong = sum(count for (is_right, _), count in total.items() if not is_right)
    return judge(
        {
            f"at least {LEAST_CAUGHT:.0%} of the wrong ones fail": total[False, "failed"]
            >= LEAST_CAUGHT * wrong,
            "each has a score": not total[True, "error"] + total[False, "error"],
        }
    )


def _row(name: str, counts: Counter[tuple[bool, str]]) -> str:
    right, wrong = (sum(n for key, n in counts.items() if key[0] == each) for each in (True, False))
    agreed = f"{counts[True, 'passed']} of {right}", f"{counts[False, 'failed']} of {wrong}"
    blank = counts[True, "error"] + counts[False, "error"]
    return f"{name:10} {agreed[0]:>22} {agreed[1]:>22} {blank:9}"


if __name__ == "__main__":
    sys.exit(main())
