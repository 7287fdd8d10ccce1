"""Values reach the child, and come back, as they are."""

import contextlib
import datetime
import enum
import json
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from labs.checking.plans import Plan
from labs.checking.program import CannotSend, Function
from labs.checking.running.python.program import PythonProgram
from labs.checking.sources import Sources
from labs.checking.values import codec
from labs.checking.values.comparison import same
from labs.checking.values.display import written

PLAN = Plan.of(1)
ECHO = Function("echo", ("value",))
Point = namedtuple("Point", "x y")

leaves = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.integers(-5000, 5000).map(lambda n: n * 10**5000 + 1),
    st.floats(),
    st.complex_numbers(),
    st.text(st.characters(exclude_categories=())),
    st.text("\ud83d\ude00a"),
    st.binary(),
    st.builds(range, st.integers(), st.integers(), st.integers(1)),
    st.fractions(),
    st.decimals(allow_nan=False),
    st.dates(),
    st.times(),
    st.datetimes(timezones=st.sampled_from([None, datetime.UTC])),
    st.timedeltas(),
)
keys = st.recursive(
    leaves,
    lambda inner: st.lists(inner, max_size=3).map(tuple) | st.frozensets(inner),
    max_leaves=4,
)
values = st.recursive(
    keys | st.binary().map(bytearray),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.lists(inner, max_size=3).map(tuple),
        st.builds(deque, st.lists(inner, max_size=3), st.none() | st.integers(0, 5)),
        st.dictionaries(keys, inner, max_size=4),
        st.sets(keys, max_size=4),
    ),
    max_leaves=8,
)


def in_full(value):
    """Tells apart what `==` does not: 0.0 and -0.0, 1 and True, two orders of a dict."""
    if isinstance(value, dict):
        return type(value), [*map(in_full, value.items())]
    if isinstance(value, set | frozenset):
        return type(value), sorted(map(ascii, map(in_full, value)))
    if isinstance(value, list | tuple | deque):
        return type(value), getattr(value, "maxlen", None), [*map(in_full, value)]
    return type(value), hex(value) if isinstance(value, int) else repr(value)


@pytest.fixture(scope="module")
def child():
    source = b"import collections, enum\ndef echo(value):\n    return value\n"
    with contextlib.closing(PythonProgram(Sources("a.py", {"a.py": source}), {}, ())) as program:
        program.prepare()
        yield program


def evaluated(child, snippet):
    (call,) = child.evaluate([snippet], PLAN).results
    return call.value


@settings(max_examples=80)
@given(values)
@example("\ud83d\ude00")
@example({1: -0.0, "1": ["tuple", 1], (1,): {"tuple": [1]}})
def test_a_value_goes_to_a_child_and_comes_back_unchanged(child, value):
    (call,) = child.call(ECHO, [(value,)], PLAN).results
    assert in_full(call.value) == in_full(value)
    assert same(call.value, value)
    assert written(call.value) == written(value)


def test_an_argument_keeps_what_collections_adds_to_it(child):
    arguments = [Point(1, 2), Counter("aab"), OrderedDict(b=1, a=2), defaultdict(list, a=[1])]
    data, _ = codec.pack_arguments(arguments)
    point, counts, ordered, lists = codec.unpack_arguments(json.loads(json.dumps(data)))
    assert (point.y, counts.most_common(1), lists["new"]) == (2, [("a", 2)], [])
    assert ordered.popitem(last=False) == ("b", 1)
    calls = child.call(ECHO, [(each,) for each in arguments], PLAN).results
    assert [type(call.value) for call in calls] == [tuple, dict, dict, dict]


@pytest.mark.parametrize(
    ("snippet", "base"),
    [
        ("enum.IntEnum('Suit', 'HEARTS CLUBS').CLUBS", 2),
        ("type('Name', (str,), {'__str__': lambda self: 'no'})('ace')", "ace"),
        ("type('Hand', (list,), {'__iter__': None})([1, 2])", [1, 2]),
        ("type('Money', (float,), {})(2.5)", 2.5),
        ("d = collections.OrderedDict(a=1, b=2); d.move_to_end('a')\nd", {"b": 2, "a": 1}),
    ],
)
def test_a_subclass_comes_back_as_its_base(child, snippet, base):
    assert in_full(evaluated(child, snippet)) == in_full(base)


@pytest.mark.parametrize(
    ("snippet", "text"),
    [
        ("(n for n in [1])", "<generator object <genexpr>>"),
        ("type('Fraction', (), {'__repr__': lambda self: '1'})()", "1"),
        ("type('Broken', (), {'__repr__': lambda self: 1 / 0})()", "<Broken>"),
        ("ring = []; ring += [ring, ring]\nring", "holds itself"),
        ("[[0] * 1000] * 10**6", "over 1,000,000 items"),
        ("'x' * 20_000_000", "over 1,000,000 items"),
    ],
)
def test_anything_else_is_described_and_equals_nothing(child, snippet, text):
    value = evaluated(child, snippet)
    assert text in repr(value)
    assert value != evaluated(child, snippet)
    assert not same(value, text)


def nested(depth):
    value = []
    for _ in range(depth - 1):
        value = [value]
    return value


@pytest.mark.slow
def test_the_stated_limits_are_the_real_ones(child):
    at_the_limits = [nested(codec.DEEPEST), [*range(codec.MOST_ITEMS - 1)], "\0" * 1_300_000]
    calls = child.call(ECHO, [(each,) for each in at_the_limits], PLAN).results
    assert [call.value for call in calls] == at_the_limits
    for too_much in (nested(codec.DEEPEST + 1), [0] * codec.MOST_ITEMS):
        with pytest.raises(CannotSend, match=r"cannot try echo\(\["):
            child.call(ECHO, [(too_much,)], PLAN)


def test_calls_that_take_several_requests_are_still_one_run(child):
    counting = "import builtins; builtins.n = getattr(builtins, 'n', 0) + 1\n[n] * 150_000"
    calls = child.evaluate([counting] * 3, PLAN).results
    assert [call.value[-1] for call in calls] == [1, 2, 3]


def test_results_without_end_stop_the_program(child, monkeypatch):
    monkeypatch.setattr("labs.checking.running.python.program._MOST_RECEIVED", 10**6)
    assert child.evaluate(["'x' * 2_000_000"] * 3, PLAN).ending.kind == "killed"


def test_a_set_is_sent_in_one_order_whatever_the_hashes():
    assert codec.pack_arguments([set("fedcba")])[0] == [["set", *"abcdef"]]


@pytest.mark.parametrize(
    "value", [len, enum.Enum("Suit", "H").H, Decimal("sNaN"), defaultdict(len)]
)
def test_an_argument_that_is_not_data_is_refused(value):
    with pytest.raises(codec.Unsendable):
        codec.pack_arguments([[Fraction(1, 2), value]])


TAGS = "list set dict int str bytes complex range deque Fraction Decimal date timedelta opaque"
forged = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(["", "ff", "1/0", "sNaN"]),
    lambda inner: st.one_of(
        st.builds(
            lambda tag, rest: [tag, *rest],
            st.sampled_from(TAGS.split()),
            st.lists(inner, max_size=3),
        ),
        st.lists(inner, max_size=2),
        st.dictionaries(st.text(max_size=1), inner, max_size=1),
    ),
    max_leaves=6,
)


@settings(max_examples=100)
@given(forged)
def test_whatever_a_child_sends_is_refused_or_can_be_compared_and_shown(data):
    try:
        value = codec.unpack_result(data)
    except ValueError:
        return
    assert not same(value, "something else")
    assert written(value)


def test_a_child_cannot_have_the_parent_make_a_class():
    with pytest.raises(ValueError, match="not a packed value"):
        codec.unpack_result(["namedtuple", "Point", "x y", 1, 2])
