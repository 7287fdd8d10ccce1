"""Statements are read alike in every language, and any edit of them leaves a program whole."""

import ast

import pytest

from labs.checking.diagnosis.code import Code
from labs.checking.diagnosis.small_edits import Numbers, edits_of
from labs.text import decode
from tests.project import SOLUTIONS


@pytest.mark.parametrize(
    ("file", "text", "kind", "reads", "writes"),
    [
        ("a.py", "a, b = c, 'd = e'  # f", "plain", "c", "a b"),
        ("a.py", "a: int = b * c", "plain", "b c", "a"),
        ("a.py", "print(f'{a} b',\n  c, end='')", "plain", "print a c", ""),
        ("a.py", "hand.append(card)", "plain", "hand append card", "hand"),
        ("a.py", "for card in deck: pass", "for", "deck", "card"),
        ("a.py", "def play(wins, stake=5): pass", "def", "", "wins stake"),
        ("a.cpp", "wins++; // a = b", "plain", "wins", "wins"),
        ("a.cpp", "const int a = b + 1;", "declaration", "b", "a"),
        ("a.cpp", "if (a != b) c = 1; else if (d) {}", "if", "a b", ""),
        ("a.cpp", "do { a(); } while (b);", "while", "b", ""),
        ("a.cpp", "case 2: cin >> a;", "plain", "cin a", "a"),
    ],
)
def test_a_statement_is_read_alike_in_both_languages(file, text, kind, reads, writes):
    is_c = file.endswith(".cpp")
    statement = Code({file: f"int main() {{ {text} }}" if is_c else text}).all[is_c]
    assert statement.kind == kind
    assert (statement.reads, statement.writes) == (reads.split(), writes.split())


def test_every_sample_can_be_read_and_its_statements_lie_within_each_other():
    files = [file for file in SOLUTIONS.rglob("*") if file.suffix in (".py", ".cpp", ".c")]
    every = [each for file in files for each in Code({file.name: decode(file.read_bytes())}).all]
    assert len(every) > 10_000
    for each in every:
        outer = each.parent.span if each.parent else slice(0, len(each.file.text) + 1)
        assert outer.start <= each.span.start < each.span.stop <= outer.stop


def test_nearly_every_edit_of_a_model_is_python_still():
    sources = {"a.py": (SOLUTIONS / "step8/step8.py").read_text(encoding="utf-8")}
    code, parsed = Code(sources), []
    for statement in code.all:
        for tier in edits_of(statement, code, {}, Numbers(["17", "21"], [])):
            for edit in tier[::3]:
                try:
                    parsed.append(bool(ast.parse(edit.applied_to(sources)["a.py"])))
                except SyntaxError:
                    parsed.append(False)
    assert sum(parsed) > 0.9 * len(parsed) > 100
