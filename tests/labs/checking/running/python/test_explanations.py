"""A crash is told from the values at hand, and on the line where the trouble began."""

import textwrap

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
    ("a = [].sort()\na = {}.get(1)\na + 1", "uses-none", "`a` is None. None means", [3]),
    ("a = []\na.append[3]", "square-brackets-call", "`a.append` is a function", [2]),
    ("def deck():\n  return [1]\ndeck[0]", "function-used-as-value", "`deck` is a function", [3]),
    ("from time import time\nint(time)", "function-used-as-value", "`time` is a function", [2]),
    ("def f():\n  return 1\nt = f\nt + 1", "function-used-as-value", "`t` is a function", [3, 4]),
    ("a = [1, 2]\nfor i in len(a):\n  pass", "loop-over-number", "`len(a)` is the number 2", [2]),
    ("n = 5\n[0 for i in n]", "loop-over-number", "`n` is the number 5", [2]),
    ("a = [1, 2]\nn = 1\na[n + 1]", "index-out-of-range", "2 (`n + 1`), but `a` has 2 items", [3]),
    ("a = []\na[0] = 1", "index-out-of-range", "`a` is empty. `=` cannot add", [2]),
    ("a = ['x', 'y' 'z', 'w']\na[3]", "index-out-of-range", "between 'y' and 'z'", [1, 2]),
    ("a = [1, 2]\nn = 5\na[n % 3]", "index-out-of-range", "needs a list of 3", [1, 3]),
    ("a = 'HC'\nn = 26\ns = n // 13\na[s]", "index-out-of-range", "has 2 characters", [3, 4]),
    ("v = {'A': 11}\nv['K']", "missing-key", "It holds {'A': 11}", [2]),
    ("v = {2: 2}\nk = '2'\nv[k]", "missing-key", "It has 2, but text and a number", [3]),
    ("n = 4\nprint('Total ' + n)", "text-and-number", "`n` is the number 4. `+` joins", [2]),
    ("n = input()\nn > 3", "text-and-number", "input() always gives text", [1, 2]),
    ("a = [1]\ni = 0 / 13\na[i]", "float-for-integer", "`/` always gives a float", [2, 3]),
    (
        "a = [1]\ni = 0.5\na[i]",
        "float-for-integer",
        "`i` is the number 0.5. This line needs a whole",
        [3],
    ),
    ("c = 'KH'\nint(c[0])", "not-a-number", "`c[0]` is the text 'K'", [2]),
    ("input()\nc = ''\nint(c)", "not-a-number", "`c` is the text ''", [3]),
    ("bet = input('Bet? ')\nint(bet)", "asks-for-a-number", "only pressed Enter", [1, 2]),
    ("games = 0\n5 / games", "division-by-zero", "by `games`, which is 0", [2]),
    ("def f():\n  t = 1\nf()\nprint(t)", "unknown-name", "There is one in f()", [2, 4]),
    ("if 0 > 1:\n  t = 1\nprint(t)", "unknown-name", "Line 2 gives it a value, but", [2, 3]),
    ("total = 1\nprint(Total)", "unknown-name", "There is `total`", [2]),
    ("wins += 1", "unknown-name", "needs a starting value", [1]),
    ("print(numbers)", "unknown-name", "No line of your program gives", [1]),
    ("random.random()", "unknown-name", "Import it first", [1]),
    ("import random\nrandint(1, 6)", "unknown-name", "inside `random`", [2]),
    ("w = 0\ndef f():\n  w += 1\nf()", "unset-variable", "outside the function too", [3]),
    ("def f(n):\n  if n:\n    t = 1\n  return t\nf(0)", "unset-variable", "Line 3 gives it", [4]),
    ("sum = 3\nsum([1])", "not-a-function", "taken the function's name", [1, 2]),
    ("import winsound, termios", "unavailable-module", "comes with some Pythons", [1]),
    ("import random\nrandom(6)", "not-a-function", "which is a module", [2]),
    ("a = [1]\na(0)", "not-a-function", "square brackets", [2]),
    ("def f(a, b):\n  pass\nf(1)", "wrong-arguments", "too few values. Its first line", [3, 1]),
    ("class A:\n  def f():\n    pass\nA().f()", "wrong-arguments", "has no `self`", [2, 4]),
    ("for i in range[5]: pass", "square-brackets-call", "`range` is a function", [1]),
    ("from random import randInt", "no-such-attribute", "There is `randint`", [1]),
    ("t = '7'\nt + 1", "text-and-number", "int() makes a number", [2]),
    ("a = []\na.apend(1)", "no-such-attribute", "There is `append`", [2]),
    ("import random\nrandom.randInt(1, 6)", "no-such-attribute", "There is `randint`", [2]),
    ("a = [1]\nn = 2\na.remove(n)", "missing-item", "cannot find `n` in `a`", [3]),
    ("a = ['x']\n'Hand: ' + a", "types-do-not-match", "`a` is the list ['x']", [2]),
    ("a = []\nx = 3\na += x", "not-a-list", "`x` is the number 3. `+=` on a list", [3]),
    ("a = []\nx = 3\na.extend(x)", "not-a-list", "extend() needs a list", [3]),
    ("n = 3\n1 in n", "not-a-list", "right side of `in`", [2]),
    ("n = 3\nn[0]", "not-a-list", "`n` is the number 3. Square brackets", [2]),
    ("n = 3.5\nlen(n)", "not-a-list", "len() needs something with items", [2]),
    ("n = 3\na, b = n", "not-a-list", "the line has 2 names", [2]),
    ("for n in list: pass", "not-a-list", "`list` is the name of a type", [1]),
    ("for a, b in [1]: pass", "not-a-list", "uses a number as if", [1]),
    ("a = [1]\nlist(map(len, a))", "not-a-list", "uses a number as if", [2]),
    ("a = [1]\n[0 for n in a for i in 5]", "loop-over-number", "`5` is a number", [2]),
    ("a = []\nx = 3\na + x", "types-do-not-match", "another list. append()", [3]),
    ("a = ()\nx = 3\na + (x)", "types-do-not-match", "needs a comma", [3]),
    ("a = []\nx = 3\na + (x,)", "types-do-not-match", "to a list, not to a tuple", [3]),
    ("a = [1]\na > 0", "types-do-not-match", "compare a list with a number", [2]),
    ("a = [1]\n2 - a", "types-do-not-match", "on a number and a list", [2]),
    ("a = [1]\nrange(a)", "types-do-not-match", "not a list. len() gives", [2]),
    ("a = [1]\na[0, 1]", "types-do-not-match", "whole number, not a tuple", [2]),
    ("{[1]: 2}", "types-do-not-match", "a list as a dictionary's key", [1]),
    ("a = [1]\nmax(a[1:])", "empty-list", "`a[1:]` is an empty list. max() needs", [2]),
    ("a = []\na.pop()", "index-out-of-range", "`a` is an empty list", [2]),
    ("a = []\na[-1]", "index-out-of-range", "position -1, but `a` is empty", [2]),
    ("a = [7]\nn = max(a)\na.pop(n)", "index-out-of-range", "a position, not an item", [3]),
    ("a = [7]\nn = 7\na.pop(n)", "index-out-of-range", "at position 0.\n", [3]),
    ("a = [7]\nfor n in a: a[n]", "index-out-of-range", "`n` is one of its items", [2]),
    ("a = ['K']\na.pop(a[0])", "text-and-number", "a position, not an item", [2]),
    ("t = (1, 2)\nt[0] = 3", "cannot-be-changed", "`t` is the tuple (1, 2)", [2]),
    ("t = 'ab'\nt.append('c')", "cannot-be-changed", "tries to change a text", [2]),
    ("t = [1]\na, b = t", "uneven-unpacking", "2 names to fill, but it got 1 value.", [2]),
    ("t = '0.9'\nint(t)", "float-for-integer", "'0.9'. int() reads only whole", [2]),
    ("int('0.9.1')", "not-a-number", "int() got the text '0.9.1'", [1]),
    ("n = 2.0\n'-' * n", "float-for-integer", "`n` is the number 2.0", [2]),
    ("[].append(1, 2)", "wrong-arguments", "too many", [1]),
    ("[].insert(1)", "wrong-arguments", "too few", [1]),
    ("[].sort(len)", "wrong-arguments", "only values with a name", [1]),
    ("a = [1]\nn = 1\na[: n / 2]", "float-for-integer", "`/` always gives a float", [3]),
    ("a = [7]\na.pop(max(a))", "index-out-of-range", "has no such position. pop()", [2]),
    ("len()", "wrong-arguments", "too few", [1]),
    ("def f():\n  for i in []: pass\n  i\nf()", "unset-variable", "ran zero times", [3]),
    ("def f(lst):\n  st\nf(1)", "unknown-name", "There is `lst`", [2]),
    ("def f(days): pass\nday", "unknown-name", "No line of your program", [2]),
    ("roll()", "unknown-name", "no function with that name", [1]),
    ("a = [1]\na = a.copy\nlen(a)", "function-used-as-value", "`a` is a function", [2, 3]),
    ("raise ZeroDivisionError", "crash", "This line raises an error", [1]),
    ("n = -1\nchr(n)", "crash", "`n` is the number -1", [2]),
]


def crash_of(program):
    (run,) = program.play([Plan.of(1)])
    return run.ending.finding


@pytest.mark.parametrize(("source", "mistake", "words", "lines"), CRASHES)
def test_a_crash_is_explained_from_its_values(load, source, mistake, words, lines):
    finding = crash_of(load(source))
    assert (finding.mistake, [each.line for each in finding.lines]) == (mistake, lines)
    assert words in finding.message
    assert len(textwrap.wrap(finding.message.partition("\n")[0], 76)) <= 3


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ("a = []\nx = 3\na += x", "stopped here: x is 3"),
        ("a = []\na[0]", "stopped here: a is empty"),
        ("a = [1]\na[4]", "stopped here: no position 4"),
        ("a = [*range(99)]\nrange(a)", "stopped here: a is a list"),
        ("{}['K']", "stopped here: no key 'K'"),
        ("print(a_name_too_long_for_the_margin)", "it stopped here"),
    ],
)
def test_the_marked_line_says_what_happened_there(load, source, note):
    assert crash_of(load(source)).lines[-1].note == note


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
    assert (run.ending.finding.mistake, run.pieces) == ("division-by-zero", [""])


def test_values_are_short_and_the_same_each_time(load):
    source = "import os\nclass A: pass\na = [os.getcwd(), A(), {'x', 'y'}]\nb = [999] * 9999\na - b"
    first, second = crash_of(load(source)), crash_of(load(source))
    assert first.message == second.message
    assert "`a` is the list ['.', A()" in first.message
    assert "`b` is a list of 9999 items" in first.message
    assert len(first.message) < 300


@pytest.mark.parametrize(
    ("source", "mistake", "words"),
    [
        ("if 1:\npass", "indentation", "After a colon"),
        ("a = 1\n  b = 2", "indentation", "too many spaces"),
        ("if 1:\n\tpass\nif 1:\n    a = 1\n  b = 2", "indentation", "does not line up"),
        ("if 1:\n\ta = 1\n    b = 2", "tabs-and-spaces", "tabs"),
        ("if 1 > 2\n  pass", "missing-colon", "must end with a colon"),
        ("if 1:\n  pass\nelse if 2:\n  pass", "syntax-error", "is `elif`"),
        ("if 1:\n  pass\nelse 1 > 2:\n  pass", "syntax-error", "cannot have a test"),
        ("if 1:\n  pass\na = 1\nelse:\n  pass", "syntax-error", "line up with its `if`"),
        ("if a = 1:\n  pass", "assignment-in-condition", "A single `=`"),
        ("a + b = total", "syntax-error", "left of the `=`"),
        ("if a && b:\n  pass", "syntax-error", "`and`, `or` and `not`"),
        ("if a > 1 and < 5:\n  pass", "syntax-error", "on each side"),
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
