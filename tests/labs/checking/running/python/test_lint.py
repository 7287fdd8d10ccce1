"""Likely bugs are seen in the source, and their lawful look-alikes are not."""

import ast

import pytest

from labs.checking.diagnosis.edits import patched
from labs.checking.running.python.lint import lint


@pytest.mark.parametrize(
    ("source", "mistake", "line"),
    [
        ("a = ['A', 'J' 'Q', 'K']", "missing-comma", 1),
        ("def f(seen):\n  print(seen)\n  seen = seen + [1]", "change-stays-in-function", 3),
        ("def f(wins):\n  wins += 1", "change-stays-in-function", 2),
        ("p = 0\ndef f():\n  p = 4\nf()\nprint(p)", "change-stays-in-function", 3),
        ("import random\nrandom.seed = 4", "function-assigned-to", 2),
        ("class A:\n  def v(self):\n    return self.v == 9", "call-without-brackets", 3),
        ("def won():\n  pass\nif won:\n  pass", "call-without-brackets", 3),
        ("a = input()\na.lower()", "result-dropped", 2),
        ("a = input().strip()\nif a == 0:\n  pass", "text-compared-with-number", 2),
        ("t = 0\nt =+ 1", "plus-after-equals", 2),
        ("print(a == 7 or 11)", "bare-or", 1),
    ],
)
def test_a_bug_is_seen_and_its_remedy_takes_it_away(source, mistake, line):
    (bug,) = lint({"game.py": source}, ())
    assert (bug.finding.mistake, bug.finding.lines[0].line) == (mistake, line)
    edited = patched({"game.py": source}, bug.remedies[0])
    assert ast.dump(ast.parse(edited["game.py"])) != ast.dump(ast.parse(source))
    assert bug.may_be_meant or not lint(edited, ())


@pytest.mark.parametrize(
    "source",
    [
        "a = ['A long sentence, ' 'in two parts', 'b', 'c']",
        "def f(n):\n  n -= 1\n  return n",
        "def f(n):\n  while n > 9:\n    n = n - 9",
        "def f(seen):\n  seen += [1]",
        "p = 0\ndef f():\n  global p\n  p = 4\nprint(p)",
        "p = 0\ndef f():\n  p = 4\n  return p\nprint(p, f())",
        "class A:\n  @property\n  def v(self):\n    return self.v == 9",
        "def value(c):\n  return c.value == 9",
        "def f():\n  a = input()\ndef g(a):\n  return a == 0",
        "a = input()\na = int(a)\nprint(a == 0)",
        "count = +1",
        "print(roll() == 1 and roll() == 2)",
    ],
)
def test_what_is_meant_is_never_called_a_bug_without_an_experiment(source):
    assert all(bug.may_be_meant for bug in lint({"game.py": source}, ()))
