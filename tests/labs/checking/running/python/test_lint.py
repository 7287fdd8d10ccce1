"""Likely bugs are seen in the source, and their lawful look-alikes are not."""

import pytest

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
def test_a_bug_is_seen(source, mistake, line):
    (bug,) = lint({"game.py": source}, ())
    assert (bug.finding.mistake, bug.finding.lines[0].line) == (mistake, line)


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
def test_what_is_meant_is_left_alone(source):
    assert lint({"game.py": source}, ()) == []


def test_a_bug_in_a_table_acts_where_the_table_is_read():
    source = """def ranks():
    return ['A', 'J' 'Q', 'K']
DECK = ranks() * 4
def name(n):
    return DECK[n]
def value(n):
    return n
"""
    (bug,) = lint({"game.py": source}, ())
    assert {line for _, line in bug.acts_on} == {2, 5}
