"""A variable that is read before it is set fails the program. No other declaration does."""

import re

import pytest

from labs.checking.running.cpp.unset import with_unset_values


@pytest.mark.parametrize(
    ("code", "unset"),
    [
        ("int main() { int a, b = f(a, c), d[2], *e; unsigned long g; }", "d g"),
        ('int a; namespace n { int b; } extern "C" { int c; } struct S { int d; };', ""),
        ("void f() { static int a; extern int b; return c; delete d; int g(int), h(1); }", ""),
        ("void f() { struct S { int a; void g() const { bool b; } }; S c; string d; }", "b c"),
        ("void f() { if (a) { char b; } else { char c; } for (int i; ; ) {} }", "b c"),
        ('void f() { /* int a; */ puts("; int b;"); int c[n]; }', ""),
        ("void f(struct Card c) { int a = g<x, y, z>(), b; }", "b"),
    ],
)
def test_only_plain_local_variables_are_touched(code, unset):
    edited = with_unset_values({"a.cpp": code}).get("a.cpp", code)
    assert re.findall(r"vegas_labs_unset\((\w+)\);", edited) == unset.split()
    assert re.sub(r"vegas_labs_unset\(\w+\);", "", edited) == code


def test_unset_variables_are_neither_equal_nor_false_by_luck(build, play):
    source = """
    struct Score { int wins, losses; };
    int main() {
        int a, b, both[2];
        Score score;
        bool flag;
        char answer;
        cout << (a == b) << (both[0] == both[1]) << (score.wins == score.losses)
             << (flag ? 1 : 0) << (answer == 'n');
    }"""
    runs = play(build(source), *({"entropy": 7919**5 * n % 2**64} for n in range(60)))
    seen = [set(column) for column in zip(*(run.pieces[0] for run in runs), strict=True)]
    assert seen == [{"0", "1"}] * 5


def test_two_unset_counters_do_not_cancel_out(check, model):
    source = model("step5", ("int pWins = 0;", "int pWins;"), ("int hWins = 0;", "int hWins;"))
    assert check("step5", source).findings[0].mistake == "unset-variable"


def test_an_unset_seed_does_not_pass_for_a_new_one(check, model):
    source = re.sub(r"srand\(.*\);", "unsigned seed; srand(seed);", model("step3"))
    assert check("step3", source).status == "failed"


def test_a_declaration_that_cannot_take_the_call_is_compiled_as_written(build, play):
    source = "int main() { int SIZE = 2; int items[SIZE]; items[0] = 4; cout << items[0]; }"
    assert play(build(source))[0].pieces == ["4"]
