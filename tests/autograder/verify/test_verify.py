"""`autograder verify` on a course with one tiny step of its own, sound and then broken."""

import re

import pytest

CHECKS = '''
from labs.authoring import Function, Step, expect

IS_BUST = Function("is_bust", ("total",), ("int",), "bool")
step = Step(__name__, "Bust", functions=[IS_BUST])

@step.check(points=10)
def busts(trial):
    """is_bust() knows a bust."""
    expect(trial, IS_BUST, [(20,), (21,), (22,)], lambda total: total > 21)
'''
MODEL = 'def is_bust(total):\n    return total > 21\n\nprint("ready")\n'
SAMPLE = "```console\n$ labs run step99 --seed 1\nready\n```\n"
STILL_RIGHT = """format = 1
[[still_right]]
reason = "What the program prints is free."
functions = ["top level"]
"""
STEP, SOLUTIONS = "steps/step99", "solutions/step99"
COURSE = {
    "course.toml": "[steps]\nstep99 = 10\n",
    f"{STEP}/checks.py": CHECKS,
    f"{STEP}/handout.md": f"# Bust\n\n{SAMPLE}",
    f"{STEP}/hints.md": "## One\nThink.\n## Two\nThink more.\n## Three\nCompare.\n",
    f"{STEP}/starter.py": "def is_bust(total):\n    pass\n",
    f"{SOLUTIONS}/step99.py": MODEL,
    f"{SOLUTIONS}/still-right.toml": STILL_RIGHT,
    f"{SOLUTIONS}/right/with_helper/step99.py": "from rules import is_bust\n",
    f"{SOLUTIONS}/right/with_helper/rules.py": "is_bust = lambda total: total >= 22\n",
    f"{SOLUTIONS}/wrong/wrong-answer--at-21.py": MODEL.replace(">", ">="),
}


@pytest.fixture
def verify(tmp_path, autograder):
    """Run the command on the tiny step with some files changed. None leaves a file out."""

    def run(changes, *options, **environment):
        for name, text in (COURSE | changes).items():
            if text is not None:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(text, encoding="utf-8")
        return autograder("verify", "--jobs", "1", *options, **environment)

    return run


def says(output, file, message):
    """Whether `message` is in a problem that is headed by `file`."""
    problems = re.findall(rf"^\S*{re.escape(file)}\n((?:  .*\n)+)", output, re.MULTILINE)
    return any(message in " ".join(problem.split()) for problem in problems)


def test_a_new_step_is_verified_with_no_list_to_edit(verify):
    code, output = verify({})
    assert code == 0, output
    assert re.search(r"step99 +2 +1 +4 +2 +- +ok", output)


def test_each_program_with_the_wrong_verdict_is_named(verify):
    code, output = verify(
        {
            f"{SOLUTIONS}/right/off_by_one.py": MODEL.replace("21", "20"),
            f"{SOLUTIONS}/right/notes.txt": "not a program",
            f"{SOLUTIONS}/wrong/wrong-answer.py": MODEL,
            f"{SOLUTIONS}/wrong/crash.py": MODEL.replace("return", "answer ="),
            f"{STEP}/starter.py": MODEL.replace("ready", "given away"),
        }
    )
    assert code == 1
    assert says(output, "right/off_by_one.py", "This right program fails with --seed")
    assert "is_bust(21) returned True" in output
    assert says(output, "right/notes.txt", "would never be tried")
    assert says(output, "wrong/wrong-answer.py", "This wrong program passes")
    assert says(output, "wrong/crash.py", "'returns-nothing', not 'crash'")
    assert says(output, "starter.py", "earns 10 points")


def test_untrue_or_missing_materials_are_named(verify):
    code, output = verify(
        {
            f"{STEP}/handout.md": SAMPLE.replace("ready", "steady"),
            f"{STEP}/hints.md": "## One\nThink.\n## Two\nThink more.\n## Three\n",
            f"{STEP}/walkthrough.ipynb": "{}",
            f"{STEP}/starter.py": "def is_bust(total):\n    return ___\n",
            f"{SOLUTIONS}/wrong/wrong-answer--at-21.py": None,
        }
    )
    assert code == 1
    assert says(output, "handout.md", "not true")
    assert SAMPLE in output
    assert says(output, "hints.md", "3 hints")
    assert says(output, "walkthrough.ipynb", "Write the walkthrough")
    assert says(output, "starter.py", "must run without an error")
    assert says(output, "step99/wrong", "at least one wrong program")


def test_a_mutant_shows_a_gap_in_the_checks(verify):
    code, output = verify({f"{STEP}/checks.py": CHECKS.replace("(22,)", "(30,)")})
    assert code == 1
    assert says(output, "step99.py", "These mutants pass")
    assert "mutants = [\n    'is_bust: return total > 21 [21 to 22]',\n]" in output
    assert verify({f"{STEP}/checks.py": CHECKS.replace("(22,)", "(30,)")}, "--no-mutants")[0] == 0


def test_stale_entries_in_still_right_are_errors(verify):
    stale = """[[still_right]]
reason = "No longer so."
functions = ["renamed"]
mutants = ["is_bust: return total > 21 [> to >=]", "is_bust: return total > 31 [31 to 32]"]
"""
    code, output = verify({f"{SOLUTIONS}/still-right.toml": STILL_RIGHT + stale})
    assert code == 1
    assert says(output, "still-right.toml", "listed as right, but fails")
    assert says(output, "still-right.toml", "no such mutant")
    assert says(output, "still-right.toml", "no such function")


def test_a_malformed_still_right_file_is_one_problem(verify):
    code, output = verify({f"{SOLUTIONS}/still-right.toml": "format = ["})
    assert code == 1
    assert says(output, "still-right.toml", "not valid TOML")
    assert "1 to fix" in output


def test_a_broken_model_is_one_problem_and_its_mutants_count_for_nothing(verify):
    code, output = verify({f"{SOLUTIONS}/step99.py": MODEL.replace("21", "12")})
    assert code == 1
    assert re.search(r"step99 +2 +1 +- +- +- +1 to fix", output)


def test_a_check_that_breaks_is_not_taken_for_catching_a_mistake(verify):
    breaks = CHECKS.replace(
        "    expect(", "    assert trial.call(IS_BUST, [(22,)])[0].value\n    expect("
    )
    code, output = verify({f"{STEP}/checks.py": breaks})
    assert code == 1
    assert says(output, "step99.py", "The grader itself failed on the mutant")


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("def (", "SyntaxError"),
        ("Mistake('no-title')", "TypeError"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_checks_that_would_break_the_other_steps_are_named_with_the_line(verify, slip, cause):
    checks = f"from labs.checking.mistakes import Mistake\n{slip}\n{CHECKS}"
    code, output = verify({f"{STEP}/checks.py": checks})
    assert code == 1
    assert "step99's checks.py does not load" in output
    assert 'step99/checks.py", line 2' in output
    assert cause in output


def test_a_step_with_no_check_is_named(verify):
    code, output = verify({f"{STEP}/checks.py": CHECKS.partition("@")[0]})
    assert code == 1
    assert "step99/checks.py: make `step = Step(...)`, with at least one check" in output


def test_an_error_in_the_referee_is_shown_with_its_line(verify):
    referee = """from labs.authoring import Referee
class Careless(Referee):
    def judge(self, game):
        game.lines[99]
"""
    checks = referee + CHECKS.replace("functions=", "referee=Careless, functions=")
    code, output = verify({f"{STEP}/checks.py": checks})
    assert code == 1
    assert says(output, "step99/checks.py", "The referee raises an error")
    assert "line 4, in judge" in output


def test_a_topic_that_is_never_judged_is_explained(verify):
    code, output = verify({f"{STEP}/checks.py": CHECKS + '    trial.require("forgotten")\n'})
    assert code == 1
    assert says(output, "step99.py", "never entered the referee's `judged`")


@pytest.mark.parametrize(
    ("changes", "starter"),
    [
        ({f"{STEP}/starter.py": None}, "starter.py"),
        ({f"{SOLUTIONS}/step99.cpp": "int main() {}"}, "starter.cpp"),
        ({f"{SOLUTIONS}/wrong/crash.cpp": "int main() {}"}, "starter.cpp"),
    ],
)
def test_programs_in_a_language_with_no_starter_are_one_problem(verify, changes, starter):
    code, output = verify(changes)
    assert code == 1
    assert says(output, starter, "Write a starter")
    assert "Not verified: 1 to fix" in output


def test_without_a_compiler_it_says_that_cpp_was_not_verified(verify, tmp_path):
    cpp = "bool isBust(int total) { return total > 21; }\nint main() {}\n"
    changes = {f"{STEP}/starter.cpp": "int main() {}\n", f"{SOLUTIONS}/step99.cpp": cpp}
    code, output = verify(changes, PATH=str(tmp_path), VEGAS_LABS_CXX="")
    assert code == 0, output
    assert "C++ was NOT verified" in output
    assert "Verified in Python only" in output


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--steps", "step0"], "There is no step 'step0'"),
        (["--steps", ","], "There is no step"),
        (["--course", "absent.toml"], "does not exist"),
        (["--solutions", "nowhere"], "There is no folder nowhere"),
    ],
)
def test_bad_usage_is_refused_with_its_cause(verify, options, cause):
    code, output = verify({}, *options)
    assert code == 2
    assert cause in output


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("{{if typed}} Ask.", "cannot be read, or filled in"),
        ("Bet {{steak}}.", "no blank {{steak}}"),
    ],
)
def test_a_slip_in_a_pages_blanks_is_named(verify, page, message):
    code, output = verify({f"{STEP}/handout.md": page})
    assert code == 1
    assert says(output, "handout.md", message)


@pytest.mark.slow
def test_a_step_that_is_not_yet_assigned_is_verified_and_its_checks_may_print(verify):
    changes = {"course.toml": "[steps]\nstep6 = 10", f"{STEP}/checks.py": CHECKS + "print(1)"}
    code, output = verify(changes)
    assert code == 0, output
    assert re.findall(r"^step\d+", output, re.MULTILINE) == ["step6", "step99"]
