"""The engine knows no game. `lint-imports` holds its imports to that, and this its words."""

import ast
import re
from pathlib import Path

import pytest

import labs.checking
from labs.checking.mistakes import Mistake
from labs.checking.results import REPORT_FORMAT, Report
from labs.checking.wording import filled
from labs.errors import InputError

ENGINE = Path(labs.checking.__file__).parent
OF_THE_TABLE = r"(?i)(?<![a-z])(craps|blackjack|setpoint|step_?\d+)(?![a-z])"


def test_the_engine_names_no_game_or_step():
    files = [file for file in ENGINE.rglob("*") if file.suffix in (".py", ".cpp", ".h")]
    assert len(files) > 50
    named = {
        f"{file.name}: {found[0]}"
        for file in files
        for found in re.finditer(OF_THE_TABLE, file.read_text(encoding="utf-8"))
    }
    assert not named


def test_one_name_means_one_mistake_in_all_that_is_shipped():
    """The class report counts mistakes by name, and shows one title for each."""
    titles = {}
    for file in ENGINE.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("Mistake"), [ast.Constant(name), ast.Constant(title), *_]):
                    titles.setdefault(name, set()).add(title)
    assert len(titles) > 200
    assert {name for name, each in titles.items() if len(each) > 1} == set()


def test_an_instructors_mistake_may_share_a_name_with_one_of_ours():
    assert Mistake("wrong-amount", "Mine", "Just {this}.").finding(this=1).message == "Just 1."


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{{if a}}x{{if not b}}y{{else}}z{{end}}{{else}}w{{end}} {{a}}", "xy 7"),
        ("one\n    # {{if b}}\ntwo\n    # {{end}}\nthree\n", "one\nthree\n"),
        ("int a[1][2] = {{1, 2}}; f'{{other}}'", "int a[1][2] = {{1, 2}}; f'{{other}}'"),
    ],
)
def test_a_template_is_filled_and_a_programs_own_braces_are_left(template, text):
    assert filled(template, {"a": 7, "b": False}) == text


def test_a_newer_report_is_refused_by_name():
    with pytest.raises(InputError, match="newer"):
        Report.from_json({"format": REPORT_FORMAT + 1})
