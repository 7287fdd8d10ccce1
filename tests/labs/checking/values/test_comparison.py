"""What counts as the same, and how a difference is shown."""

import math
import random
from collections import Counter, namedtuple
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from labs.checking.values.codec import Opaque
from labs.checking.values.comparison import USUAL, difference, same, tolerance_for
from labs.checking.values.display import contrast

NEARLY = 0.1 + 0.2


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        (2.0, 2),
        (2, 2.0),
        (math.sqrt(2) ** 2, 2),
        (NEARLY - 0.3, 0),
        (0, NEARLY - 0.3),
        (-0.0, 0.0),
        (float("nan"), float("nan")),
        (math.inf, math.inf),
        (Fraction(1, 3), 1 / 3),
        (Decimal("0.1"), Fraction(1, 10)),
        (complex(NEARLY, 1), 0.3 + 1j),
        ([(1, {"a": [NEARLY]})], [(1, {"a": [0.3]})]),
        ({NEARLY, 1, float("nan")}, {1.0, 0.3, float("nan")}),
        ({(NEARLY, "a"): 1}, {(0.3, "a"): 1}),
        ({"b": 1, "a": 2}, {"a": 2, "b": 1}),
        (Counter("aab"), {"a": 2, "b": 1}),
        ((1, 2), namedtuple("Point", "x y")(1, 2)),
        (frozenset("ab"), {"a", "b"}),
        (bytearray(b"a"), b"a"),
    ],
)
def test_these_are_the_same(got, wanted):
    assert same(got, wanted)


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        (10**30 + 1, 10**30),
        (float(3**40), 3**40),
        (0.3333, 1 / 3),
        (1e-9, 0),
        (math.inf, 1e308),
        (-math.inf, math.inf),
        (math.nan, 0.0),
        (10**400, 1.5),
        (1, True),
        (False, 0),
        ([True], [1]),
        ({True: "a"}, {1: "a"}),
        ({"1": "a"}, {1: "a"}),
        ({"a": 1, "b": 0}, {"a": 1}),
        ({NEARLY, 0.3}, {0.3, 0.4}),
        ("Hit", "hit"),
        ("hit ", "hit"),
        (b"hit", "hit"),
        ([1, 2], (1, 2)),
        ([1, 2], [1, 2, 3]),
        (range(2), [0, 1]),
        (set(), {}),
        ("", None),
    ],
)
def test_these_differ(got, wanted):
    assert not same(got, wanted)


def test_an_author_may_set_the_tolerance():
    assert same([1.414], [math.sqrt(2)], tolerance=0.001)
    assert not same(NEARLY, 0.3, tolerance=0)


def test_answers_that_are_all_tiny_are_still_told_apart():
    joules = [6.626e-34 * hertz for hertz in (0, 5e14, 7e14)]
    within = tolerance_for([[each] for each in joules])
    assert difference(0.0, joules[1], within)
    assert not difference(joules[1] * (1 + 1e-15), joules[1], within)
    assert tolerance_for([NEARLY - 0.3, 1.1 + 2.2 - 3.3, 0.0]) == USUAL


def test_a_large_set_of_floats_that_are_all_a_little_out():
    numbers = [(n % 3, random.Random(n).random()) for n in range(5000)]
    assert same({(n, x * (1 + 1e-14)) for n, x in numbers}, set(numbers))


def shown(got, wanted):
    lines = contrast("f()", got, wanted, difference(got, wanted))
    return [f"{line.text} <- {line.note}" if line.note else line.text for line in lines]


@pytest.mark.parametrize(
    ("got", "wanted", "last_line"),
    [
        ({"b", "a"}, {10, 9}, "f() returned {'a', 'b'} <- should be {9, 10}"),
        ("a  b", "a b", "result has a space after 'a ' <- should be 'b'"),
        (["hit "], ["hit"], "result[0] has a space after 'hit' <- should be nothing"),
        ("e\u0301", "\xe9", "result has 'e' at its start <- should be '\xe9' (U+00E9)"),
        ([*range(99), 7], [*range(100)], "result[99] is 7 <- should be 99"),
        ([*range(99)], [*range(100)], "result has 99 items <- should be 100 items"),
        ({*range(99)}, {*range(100)}, "result lacks 99 <- should be there"),
        (dict.fromkeys(range(50)), {0: None}, "result has the key 1 <- should be left out"),
        ([[1]], [(1,)], "result[0] is [1] (a list) <- should be (1,) (a tuple)"),
        ([Opaque("Card", "1")], [1], "result[0] is 1 (a Card) <- should be 1 (a number)"),
        (
            "a" * 99 + "b",
            "a" * 100,
            f"result[75:123] is '{'a' * 24}b' <- should be '{'a' * 25}'",
        ),
    ],
)
def test_the_difference_is_pointed_out(got, wanted, last_line):
    assert shown(got, wanted)[-1] == last_line


leaves = st.one_of(
    st.booleans(),
    st.integers(0, 2).map(lambda n: 10**100 + n),
    st.integers(0, 2).map(lambda n: 10**5000 + n * 10**2000),
    st.floats(0.1, 0.1000001),
    st.text("a \u0430").map(lambda text: "a" * 100 + text),
    st.binary(max_size=1).map(lambda data: b"a" * 100 + data),
    st.text("ab", max_size=2),
)


@given(leaves, leaves, st.sampled_from(["{}", "[*range(50), {}]", "{{'key': ({},)}}", "{{{}}}"]))
def test_two_values_that_differ_are_never_shown_alike(one, other, around):
    got, wanted = (eval(around.format("leaf"), {"leaf": leaf}) for leaf in (one, other))
    assume(difference(got, wanted))
    lines = shown(got, wanted)
    assert max(map(len, lines)) < 250
    for line in lines:
        text, _, note = line.partition(" <- should be ")
        assert not note or not text.endswith((f" returned {note}", f" is {note}"))
    assert " <- " in lines[-1]
