"""A crash is told from the values at hand, and on the line where the trouble began."""

import pytest

from labs.checking.mistakes import Failed
from labs.checking.plans import Plan

# The program, the mistake, words that its message has, and the lines that it shows.
CRASHES = [
    ("a = [1]\na = a.append(2)\nlen(a)", "uses-none", "append() changes the list itself", [2, 3]),
    ("a = [2, 1].sort()\nfor n in a: pass", "uses-none", "sort() changes", [1, 2]),
    (
        "import random\ndef top(d):\n  return d.pop()\nd = random.shuffle([1])\ntop(d)",
        "uses-none",
        "shuffle() changes",
        [4, 3],
    ),
    ("x = print(3)\nx + 1", "uses-none", "print(), which shows text", [1, 2]),
    ("def f():\n  print(1)\nf() + 1", "uses-none", "f(), which has no `return`. Printing", [1, 3]),
    ("def f(n):\n  if n:\n    return 1\nt = f(0)\nt > 2", "uses-none", "reached its end", [1, 5]),
    ("def f():\n  pass\na, b = f()", "uses-none", "f(), which has no `return`.\n", [1, 3]),
    ("a = [].sort()\na = {}.get(1)\na + 1", "uses-none", "`a` is None here. None stands", [3]),
    ("a = []\na.append[3]", "square-brackets-call", "`a.append` is a function", [2]),
    ("def deck():\n  return [1]\ndeck[0]", "function-used-as-value", "`deck` is a function", [3]),
    ("from time import time\nint(time)", "function-used-as-value", "`time` is a function", [2]),
    ("def f():\n  return 1\nt = f\nt + 1", "function-used-as-value", "`t` is a function", [3, 4]),
    ("a = [1, 2]\nfor i in len(a):\n  pass", "loop-over-number", "`len(a)` is the number 2", [2]),
    ("n = 5\n[0 for i in n]", "loop-over-number", "`n` is the number 5", [2]),
    ("a = [1, 2]\nn = 1\na[n + 1]", "index-out-of-range", "2 (`n + 1`), but `a` has 2 items", [3]),
    ("a = []\na[0] = 1", "index-out-of-range", "`a` is empty. Assigning adds no item", [2]),
    ("a = ['x', 'y' 'z', 'w']\na[3]", "index-out-of-range", "between 'y' and 'z'", [1, 2]),
    ("a = [1, 2]\nn = 5\na[n % 3]", "index-out-of-range", "needs a list of 3", [1, 3]),
    ("a = 'HC'\nn = 26\ns = n // 13\na[s]", "index-out-of-range", "has 2 characters", [3, 4]),
    ("v = {'A': 11}\nv['K']", "missing-key", "It holds {'A': 11}", [2]),
    ("v = {2: 2}\nk = '2'\nv[k]", "missing-key", "It has 2, but text and a number", [3]),
    ("n = 4\nprint('Total ' + n)", "text-and-number", "`n` is the number 4. `+` joins", [2]),
    ("n = input()\nn > 3", "text-and-number", "input() always gives text", [1, 2]),
    ("a = [1]\ni = 0 / 13\na[i]", "float-for-integer", "`/` always gives a float", [2, 3]),
    ("a = [1]\ni = 0.5\na[i]", "float-for-integer", "`i` is the number 0.5.\n", [3]),
    ("c = 'KH'\nint(c[0])", "not-a-number", "`c[0]` is the text 'K'", [2]),
    ("input()\nc = ''\nint(c)", "not-a-number", "`c` is the text ''", [3]),
    ("bet = input('Bet? ')\nint(bet)", "asks-for-a-number", "only pressed Enter", [1, 2]),
    ("games = 0\n5 / games", "crash", "`games` is the number 0", [2]),
    ("def f():\n  t = 1\nf()\nprint(t)", "unknown-name", "There is one in f()", [2, 4]),
    ("if 0 > 1:\n  t = 1\nprint(t)", "unknown-name", "line 2, which had not run", [2, 3]),
    ("total = 1\nprint(Total)", "unknown-name", "There is `total`", [2]),
    ("wins += 1", "unknown-name", "needs a starting value", [1]),
    ("print(numbers)", "unknown-name", "No line of your program gives", [1]),
    ("random.random()", "unknown-name", "imported first", [1]),
    ("import random\nrandint(1, 6)", "unknown-name", "inside `random`", [2]),
    ("w = 0\ndef f():\n  w += 1\nf()", "unset-variable", "outside the function too", [3]),
    ("def f(n):\n  if n:\n    t = 1\n  return t\nf(0)", "unset-variable", "line 3, which", [4]),
    ("sum = 3\nsum([1])", "not-a-function", "taken the function's name", [1, 2]),
    ("import winsound, termios", "unavailable-module", "comes with some Pythons", [1]),
    ("import random\nrandom(6)", "not-a-function", "which is a module", [2]),
    ("a = [1]\na(0)", "not-a-function", "square brackets", [2]),
    ("def f(a, b):\n  pass\nf(1)", "wrong-arguments", "too few values. Its first line", [3, 1]),
    ("class A:\n  def f():\n    pass\nA().f()", "wrong-arguments", "has no `self`", [2, 4]),
    ("for i in range[5]: pass", "square-brackets-call", "`range` is a function", [1]),
    ("from random import randInt", "no-such-attribute", "There is `randint`", [1]),
    ("t = '7'\nt + 1", "text-and-number", "that takes int() or str()", [2]),
    ("a = []\na.apend(1)", "no-such-attribute", "There is `append`", [2]),
    ("import random\nrandom.randInt(1, 6)", "no-such-attribute", "There is `randint`", [2]),
    ("a = [1]\nn = 2\na.remove(n)", "crash", "`n` is the number 2, and `a` is [1]", [3]),
    ("a = ['x']\n'Hand: ' + a", "crash", "`a` is ['x']", [2]),
]


def crash_of(program):
    (run,) = program.play([Plan.of(1)])
    return run.ending.finding


@pytest.mark.parametrize(("source", "mistake", "words", "lines"), CRASHES)
def test_a_crash_is_explained_from_its_values(load, source, mistake, words, lines):
    finding = crash_of(load(source))
    assert (finding.mistake, [each.line for each in finding.lines]) == (mistake, lines)
    assert words in finding.message


def test_finding_the_values_runs_none_of_the_students_code(load):
    source = """
class Noisy(list):
    def say(self, *others):
        print("ran")
        return 0
    __repr__ = __len__ = __getitem__ = __getattr__ = say
    size = property(say)
def len(items):
    print("ran")
a = Noisy()
(1 / 0, a, a[0], a.size, a.other, len(a), str(a))
"""
    (run,) = load(source).play([Plan.of(1)])
    assert (run.ending.finding.mistake, run.pieces) == ("crash", [""])


def test_values_are_short_and_the_same_each_time(load):
    source = "import os\nclass A: pass\na = [os.getcwd(), A(), {'x', 'y'}, *range(9999)]\na + 1"
    first, second = crash_of(load(source)), crash_of(load(source))
    assert first.message == second.message
    assert "`a` is ['.', A()" in first.message
    assert len(first.message) < 300


@pytest.mark.parametrize(
    ("source", "mistake", "words"),
    [
        ("if 1:\npass", "indentation", "After a colon"),
        ("a = 1\n  b = 2", "indentation", "no block opens"),
        ("if 1:\n\tpass\nif 1:\n    a = 1\n  b = 2", "indentation", "not level"),
        ("if 1:\n\ta = 1\n    b = 2", "tabs-and-spaces", "tabs"),
        ("if 1 > 2\n  pass", "missing-colon", "must end with a colon"),
        ("if 1:\n  pass\nelse if 2:\n  pass", "syntax-error", "is `elif`"),
        ("if 1:\n  pass\nelse 1 > 2:\n  pass", "syntax-error", "takes no test"),
        ("if 1:\n  pass\na = 1\nelse:\n  pass", "syntax-error", "level with its `if`"),
        ("if a = 1:\n  pass", "assignment-in-condition", "A single `=`"),
        ("a + b = total", "syntax-error", "left of the `=`"),
        ("if a && b:\n  pass", "syntax-error", "`and`, `or` and `not`"),
        ("if a > 1 and < 5:\n  pass", "syntax-error", "both of its sides"),
        ("wins++", "syntax-error", "no `++`"),
        ("print('Wins!' 3)", "syntax-error", "Perhaps you forgot a comma?"),
        ("print('a)", "unclosed-bracket", "A quote opens"),
        ("print(1))", "unclosed-bracket", "none is open"),
        ("print 'a'", "python-2-print", "round brackets"),
        ("print(\u201ca\u201d)", "curly-quotes", "straight"),
    ],
)
def test_a_syntax_error_is_told_only_what_fits_it(load, source, mistake, words):
    with pytest.raises(Failed) as failed:
        load(source)
    assert failed.value.finding.mistake == mistake
    assert words in failed.value.finding.message


@pytest.mark.parametrize(
    "source",
    [
        "a = b = None\n" + "if a:\n  a = b\n  b = a\n" * 300 + "a + 1",
        "(" + "1 + " * 600 + "1) + None",
    ],
    ids=["tangled", "deep"],
)
def test_a_program_too_knotty_to_follow_still_gets_its_line(load, source):
    program = load(source)
    finding = crash_of(program)
    assert (finding.mistake, finding.lines[-1].line) == ("uses-none", source.count("\n") + 1)
    assert program.lint() == []
