"""A .c file is compiled as C, and is told of its mistakes in words that are true of C."""

import re

import pytest

from labs.checking import program as limits
from labs.checking.mistakes import Failed
from labs.checking.plans import Plan
from labs.checking.program import Function

PLAN = Plan.of(1)
ROLL_DICE = Function("roll_dice", return_type="int")
ONLY_CPP = r"C\+\+|std::|\bcin\b|cout|vector|<c\w+>|namespace|reference|to_string|\{\w+\}|vegas"

HABITS = {
    "C++'s words": 'int main() { int throw = 1, new = 2, class = 3, bool = 1; printf("%d", '
    "throw + new + class + bool); }",
    "no types": 'twice(n) { return 2 * n; } main() { printf("%d", twice(3) + abs(-1)); }',
    "declared late": 'int main() { show(7); } int show(n) int n; { printf("%d", n); }',
    "void main": 'void main() { printf("7"); }',
    "libm": '#include <math.h>\nint main() { double n = 49; printf("%.0f", sqrt(n)); }',
    "malloc": '#include <stdlib.h>\nint main() { int *n = malloc(4); *n = 7; printf("%d", *n); }',
    "libc's names": "#include <math.h>\nint y1 = 3, time, index = 1; int getline() { return 3; }\n"
    'int main() { printf("%d", y1 + time + index + getline()); }',
    "inline": 'inline int seven(void) { return 7; } int main() { printf("%d", seven()); }',
    "set as it is declared": 'int main() { int n, m = sscanf("7", "%d", &n); printf("%d", n); }',
}


@pytest.mark.parametrize("habit", HABITS)
def test_what_a_first_course_writes_is_accepted(each_compiler, build_c, play, habit):
    program = build_c(HABITS[habit])
    assert program.notes == []
    runs = play(program, *({"entropy": n} for n in range(4)))
    assert [(run.pieces, run.ending) for run in runs] == [(["7"], None)] * 4


def test_a_header_brings_in_its_c_file(build_c, play):
    helpers = {"dice.h": "int rollDice(void);", "dice.c": "int rollDice(void) { return 7; }"}
    source = '#include "dice.h"\nint main() { printf("%d", rollDice()); }'
    program = build_c(source, functions=[ROLL_DICE], helpers=helpers)
    (run,) = play(program, watch=ROLL_DICE)
    assert (run.pieces, run.calls, run.returned) == (["7"], 1, [7])


ERRORS = [
    ("int a = 1 // here\nint b;", "missing-semicolon", "this line has none"),
    ("total = 1; // here", "undeclared-name", "No line above declares it"),
    ('prinft("7"); // here', "undeclared-name", "`prinft`"),
    ("string name; // here", "undeclared-name", "array of char"),
    ("struct Card { int n; };\nCard card; // here", "undeclared-name", "`struct`"),
    ("int a = RAND_MAX; // here", "missing-include", "<stdlib.h>"),
    ("puts(\u201cHi\u201d); // here", "curly-quotes", "C knows only"),
    ('char name[9];\nname = "Ann"; // here', "types-do-not-match", "strcpy()"),
    ("half(1); }\ndouble half(int n) { // here", "called-before-declared", "Line 3 calls"),
    ("}\nint remove(int n) { // here", "declared-twice", "standard library uses it"),
    ("void roll(int); // here\nroll(1);", "function-never-defined", "`roll`"),
    ("}\n} // here\nvoid f() {", "unclosed-bracket", "none is open"),
    ("std::cout << 7; // here", "cpp-in-c-file", ".cpp"),
    ("#include <iostream> // here", "cpp-in-c-file", ".cpp"),
]


@pytest.mark.parametrize(("body", "mistake", "words"), ERRORS)
@pytest.mark.slow
def test_a_compile_error_is_told_in_the_words_of_c(each_compiler, build_c, body, mistake, words):
    with pytest.raises(Failed) as failed:
        build_c(f"int main() {{\n{body}\n}}")
    finding = failed.value.finding
    assert (finding.mistake, finding.lines[0].text[-7:]) == (mistake, "// here")
    assert words in finding.message
    assert mistake == "cpp-in-c-file" or not re.search(ONLY_CPP, finding.message)


TROUBLES = """
int deep(int n) { return n < 0 ? 0 : 1 + deep(n + 1); }                // endless-recursion
int lazy(int n) { if (n > 99) return n; }                              // missing-return
int show(int n) { if (n > 99) return n; }
int main() {
    int zero = 0, n = 3, three[n], *nowhere = NULL;
    char *twice = malloc(9), way = getchar();
    show(0);
    if (way == 'a') deep(0);
    if (way == 'b') n = lazy(0);
    if (way == 'c') *nowhere = 1;                                      // segmentation-fault
    if (way == 'd') three[n] = 1;                                      // index-out-of-range
    if (way == 'e') n = n % zero;                                      // division-by-zero
    if (way == 'f') free(twice), free(twice);                          // crash
    while (way == 'g') n = 0;                                          // endless-loop
    while (way == 'h' && scanf("%d", &n) != 1) puts("A number?");      // scanf-failed
}"""


def test_each_ending_is_named_and_placed(each_compiler, on_linux, build_c, play, monkeypatch):
    monkeypatch.setattr(limits, "RUN_SECONDS", 0.2)
    *runs, well = play(build_c(TROUBLES, "stdlib"), *({"answers": (w, "y")} for w in "abcdefghi"))
    findings = [run.ending.finding for run in runs]
    assert [each.mistake for each in findings] == re.findall("// (.*)", TROUBLES)
    assert all(each.lines[0].text.endswith(each.mistake) for each in findings)
    assert not any(re.search(ONLY_CPP, each.message) for each in findings)
    assert well.ending is None


SLIPS = """
void count(int wins) { wins++; }                       // change-stays-in-function
void shared(int *wins) { (*wins)++; }
int main() {
    int n = 0, total;                                  // unset-variable
    char word[9];
    double mean = 0;
    scanf("%d", n);                                    // scanf-without-ampersand
    scanf("%s", &word);
    scanf("%f", &mean);                                // wrong-format
    printf("%d", mean);                                // wrong-format
    printf("%d", sizeof n);
    if (n = 2) n++;                                    // assignment-in-condition
    if (word == "yes") n++;                            // text-compared-by-address
    scanf("%c", word);                                 // leftover-newline
    return total;
}"""


def test_slips_are_seen_and_their_lawful_look_alikes_are_not(each_compiler, build_c):
    found = [bug.finding for bug in build_c(SLIPS).lint()]
    assert sorted(each.mistake for each in found) == sorted(re.findall("// (.*)", SLIPS))
    assert all(each.lines[0].text.endswith(each.mistake) for each in found)
    assert not [each.message for each in found if re.search(ONLY_CPP, each.message)]


def test_unset_variables_are_not_equal_by_luck(build_c, play):
    source = """struct Score { int wins, losses; };
    int main() { int a, b; struct Score s; printf("%d%d", a == b, s.wins == s.losses); }"""
    runs = play(build_c(source), *({"entropy": 7919**5 * n % 2**64} for n in range(20)))
    assert {"00", "11"} <= {run.pieces[0] for run in runs}


def test_a_run_is_traced(on_linux, build_c):
    source = "int one(void) {\nreturn 1;\n}\n"
    source += 'int main() {\nif (one())\nputs("yes");\nelse\nputs("no");\n}'
    (execution,) = build_c(source).trace_runs([PLAN])
    seen = [(each.line, each.printed) for each in execution.line_events]
    assert seen == [(5, ""), (6, ""), (2, ""), (3, ""), (6, ""), (7, "yes\n")]


@pytest.mark.parametrize(("prefix", "returned"), [("", [1, 2]), ("static", None)])
def test_a_watched_functions_calls_are_counted(
    each_compiler, on_linux, build_c, play, prefix, returned
):
    source = (
        f"int n; {prefix} int roll_dice() {{ return ++n; }} main() {{ roll_dice(); roll_dice(); }}"
    )
    program = build_c(source, functions=[ROLL_DICE])
    assert program.is_rewindable
    runs = play(program, {}, {}, watch=ROLL_DICE)
    assert [(run.calls, run.returned) for run in runs] == [(2, returned)] * 2


@pytest.mark.parametrize("name", ["game.c", "game.cpp"])
@pytest.mark.slow
def test_a_function_that_cannot_be_called_is_still_counted(on_linux, compiled, play, name):
    untyped = Function("bet", ("stake",))
    program = compiled(name, "void bet(int n) {} int main() { bet(1); bet(2); }", [untyped])
    assert play(program, watch=untyped)[0].calls == 2


def wanted(name):
    kinds = {"card": "int", "name": "string", "show": "void", "is_a": "bool", "abs": "int"}
    return Function(name, ("n",), ("int",), kinds[name[:4]])


FITTING = {
    "card_a": ("static unsigned long cardA(long n) { return n; }", 7),
    "card_b": ("card_b(n) { return n; }", 7),
    "card_c": ("double cardC(double n) { return n / 2; }", 3.5),
    "name_a": ('const char *nameA(int n) { return "7"; }', "7"),
    "name_b": ('char *name_b(int n) { static char s[9]; sprintf(s, "%d", n); return s; }', "7"),
    "is_a_odd": ("int isAOdd(int n) { return n % 2; }", True),
    "is_a_big": ("_Bool is_a_big(int n) { return n > 9; }", False),
    "show_a": ('int showA(int n) { printf("%d", n); return 0; }', None),
    "abs": ("int abs(int n) { return -n; }", -7),
}
UNFIT = {
    "card_a": ("int cardA(int a, int b) { return a + b; }", "wrong-prototype", "int cardA(int n)"),
    "card_b": ("int cardB(char *name) { return 1; }", "wrong-prototype", "int cardB(int n)"),
    "card_c": ('char *cardC(int n) { return "7"; }', "wrong-prototype", "int cardC(int n)"),
    "card_d": ("int cardD() { return 7; }", "wrong-prototype", "int cardD(int n)"),
    "card_e": ('void cardE(int n) { puts("7"); }', "prints-instead-of-returning", "int cardE("),
    "card_f": ("int cardf(int n) { return n; }", "missing-function", "You have cardf"),
    "name_a": ("char nameA(int n) { return 'A'; }", "wrong-prototype", "const char* nameA(int n)"),
    "is_a_odd": ('char *isAOdd(int n) { return "no"; }', "wrong-prototype", "bool isAOdd(int n)"),
}


def test_harmless_variation_is_accepted(each_compiler, build_c):
    source = "\n".join(code for code, _ in FITTING.values())
    program = build_c(source, functions=[*map(wanted, FITTING)])
    got = {f.name: program.call(f, [(7,)], PLAN).results[0].value for f in program.functions}
    assert repr(got) == repr({name: value for name, (_, value) in FITTING.items()})


def test_a_wrong_prototype_is_shown_as_c_would_write_it(each_compiler, build_c):
    source = "\n".join(code for code, *_ in UNFIT.values()) + "\nint rollDice(int n) { return n; }"
    program = build_c(source, functions=[*map(wanted, UNFIT), ROLL_DICE])
    for function, (_, mistake, words) in zip(program.functions, UNFIT.values(), strict=False):
        with pytest.raises(Failed, match=re.escape(words)) as failed:
            program.call(function, [(7,)], PLAN)
        assert failed.value.finding.mistake == mistake
    with pytest.raises(Failed, match=r"int rollDice\(void\)"):
        program.call(ROLL_DICE, [()], PLAN)


def test_a_missing_return_counts_only_where_the_value_is_used(build_c, play):
    source = "int isABust(int n) { if (n > 21) return 1; } int main() { isABust(7); }"
    program = build_c(source, functions=[wanted("is_a_bust")])
    assert play(program)[0].ending is None
    calls = program.call(wanted("is_a_bust"), [(22,), (7,)], PLAN)
    assert [call.value for call in calls.results] == [True]
    assert calls.ending.finding.mistake == "missing-return"
