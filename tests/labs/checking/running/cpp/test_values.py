"""What a C or C++ function can be given, and what comes back of it."""

import pytest

from labs.checking.mistakes import Failed
from labs.checking.plans import Plan
from labs.checking.program import CannotSend, Function

PLAN = Plan.of(1)


def function(prototype):
    """From `int total(int[], int)`."""
    before, _, listed = prototype.removesuffix(")").partition("(")
    returns, _, name = before.rpartition(" ")
    types = tuple(filter(None, listed.split(", ")))
    return Function(name, tuple("abcdefghi"[: len(types)]), types, returns)


# What is asked for, the student's function, a case, its value, and the arguments if they changed.
IN_BOTH = [
    ("long long next(long long)", "long long next(long long n) { return n + 1; }",
     (2**62,), 2**62 + 1, None),
    ("size_t most(unsigned)", "size_t most(unsigned n) { return n; }",
     (2**32 - 1,), 2**32 - 1, None),
    ("double mix(double, float, bool)",
     "double mix(double a, float b, bool c) { return a * b + c; }",
     (0.1, 2, True), 1.2, None),
    ("int both(bool, char)", "int both(bool b, char c) { return b + c; }", (1, 65), 66, None),
    ("char up(char)", "char up(char c) { return c - 32; }", ("a",), "A", None),
    ("string rest(string)", "const char* rest(const char* s) { return s + 1; }",
     ("a; é\"",), '; é"', None),
    ("int size(const char*)", "int size(char s[]) { return strlen(s); }", ("",), 0, None),
    ("void add(char*, const char*)", "void add(char* s, const char* t) { strcat(s, t); }",
     ("ab", "cd"), None, ["abcd", "cd"]),
    ("double last(const double*, int)", "double last(double a[], int n) { return a[n - 1]; }",
     ([1, 2.5], 2), 2.5, None),
    ("void zero(int[], float)", "void zero(int* a, float x) { a[0] = 0; x = 0; }",
     ([4, 5], 0.1), None, [[0, 5], 0.1]),
    ("int past(int[], int)", "int past(int a[], int n) { return a[n] == 0; }", ([], 0), 0, None),
    ("void inc(int*)", "void inc(int* n) { ++*n; }", (1,), None, [2]),
]  # fmt: skip
IN_C = [("void dec(int&)", "void dec(int* n) { --*n; }", (1,), None, [0])]
IN_CPP = [
    ("void dec(int&)", "void dec(int& n) { --n; }", (1,), None, [0]),
    ("string twice(string)", "string twice(string s) { return s += s; }", ("ab",), "abab", None),
    ("void shout(string&)", 'void shout(string& s) { s += "!"; }', ("ab",), None, ["ab!"]),
    ("int count(const char*)", "int count(const string& s) { return s.size(); }", ("é",), 2, None),
    ("vector<int> more(vector<int>)",
     "vector<int> more(vector<int> v) { v.push_back(3); return v; }",
     ([-1],), [-1, 3], None),
    ("void grow(vector<double>&)", "void grow(vector<double>& v) { v.push_back(0.5); }",
     ([],), None, [[0.5]]),
    ("vector<string> drop(std::vector<std::string>&)",
     "const vector<string>& drop(vector<string>& v) { v.pop_back(); return v; }",
     (["", "a b", "c"],), ["", "a b"], [["", "a b"]]),
    ("vector<bool> flip(const vector<bool>&)", "auto flip(vector<bool>& v) { v.flip(); return v; }",
     ([True, False],), [False, True], [[False, True]]),
    ("vector<double> none()", "vector<float> none() { return {}; }", (), [], None),
]  # fmt: skip


@pytest.mark.parametrize("language", ["c", "cpp"])
def test_each_type_arrives_and_returns(each_compiler, build, build_c, language):
    table = IN_BOTH + (IN_C if language == "c" else IN_CPP)
    source, functions = "\n".join(row[1] for row in table), [function(row[0]) for row in table]
    if language == "c":
        program = build_c(source, "stdbool string", functions)
    else:
        program = build(source, "cstring vector", functions)
    for asked, (*_, case, value, left) in zip(functions, table, strict=True):
        calls = program.call(asked, [case, case], PLAN, catches=True)
        assert repr([(c.value, c.arguments) for c in calls.results]) == repr([(value, left)] * 2)
        assert program.call(asked, [case], PLAN).results[0].arguments is None


@pytest.mark.slow
def test_long_arguments_take_several_requests(build_c):
    last = function("double last(double[], int)")
    program = build_c("double last(double a[], int n) { return a[n - 1]; }", functions=[last])
    cases = [([n + 0.5] * 10_000, 10_000) for n in range(30)]
    assert [call.value for call in program.call(last, cases, PLAN).results] == [
        n + 0.5 for n in range(30)
    ]


@pytest.mark.slow
def test_cpp_with_no_string_or_vector_is_shown_the_prototype(compiled):
    functions = [function("char first(string)"), function("int total(vector<int>)")]
    source = "char first(const char* s) { return *s; } int total(int* a) { return *a; }"
    program = compiled("game.cpp", source, functions)
    assert program.call(functions[0], [("ab",)], PLAN).results[0].value == "a"
    with pytest.raises(Failed, match=r"int total\(vector<int> a\)"):
        program.call(functions[1], [([1],)], PLAN)


def test_an_array_of_another_type_is_a_wrong_prototype(each_compiler, build_c):
    asked = function("int f(double[], string, int&)")
    program = build_c("int f(int a[], char* s, int* n) { return 1; }", functions=[asked])
    with pytest.raises(Failed, match=r"int f\(double a\[\], const char\* b, int\* c\)"):
        program.call(asked, [([1.0], "", 1)], PLAN)


def test_what_cannot_be_sent_is_the_authors_error(build_c):
    refused = [
        ("int f(int)", (2**31,), "fits its `int`"),
        ("int f(int)", (1.5,), "fits its `int`"),
        ("int f(char)", ("é",), "fits its `char`"),
        ("int f(string)", ("a\0b",), "fits its `string`"),
        ("int f(int[])", ([1] * 10_001,), "at most 10,000 items"),
        ("int f(int)", ({"a": 1},), "no argument by name"),
        ("int f(int)", (1, 2), "a type for each argument"),
        ("int f(Card)", (1,), "'Card' is no number"),
        ("int f(int[][3])", ([[1]],), "is no number"),
        ("int* f(int)", (1,), "to return"),
        ("int f(vector<int>)", ([1],), "C has no vector"),
    ]
    program = build_c("int f(int n) { return n; }", functions=[function(r[0]) for r in refused])
    for prototype, case, words in refused:
        with pytest.raises(CannotSend, match=words):
            program.call(function(prototype), [case], PLAN)
