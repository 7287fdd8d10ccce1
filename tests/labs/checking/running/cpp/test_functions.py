"""Calling a student's functions directly, in whatever harmless form they are written."""

import pytest

from labs.checking import program as limits
from labs.checking.mistakes import Failed
from labs.checking.plans import Plan
from labs.checking.program import Call, Function

PLAN = Plan.of(1)


def wanted(name, return_type="int"):
    return Function(name, ("n",), ("int",), return_type)


FITTING = {
    "card_a": ("long cardA(const int& n) { return n; }", 7),
    "card_b": ("static unsigned card_b(unsigned short n) { return n; }", 7),
    "card_c": ("inline double cardC(double n, int spare = 0) { return n; }", 7),
    "card_d": ("template <class T> T cardD(T n) { return n; }", 7),
    "card_e": ("auto cardE = [](int& n) { return n; };", 7),
    "card_f": ("namespace my { int cardF(int n) { return n; } } using namespace my;", 7),
    "card_g": ("int cardG(int n) { return n; } int cardG(string) { return 0; } int card_g;", 7),
    "card_h": ("const int cardH(int n) { return n; }", 7),
    "name_a": ("const string& nameA(int n) { static string s; return s = to_string(n); }", "7"),
    "name_b": ('const char* nameB(int) { return "7"; }', "7"),
    "name_c": ('char* nameC(int) { static char s[] = "7"; return s; }', "7"),
    "name_d": ("string table[9]; string nameD(int n) { return table[n]; }", "filled by main"),
    "show_a": ("int showA(int n) { cout << n; exit(0); }", None),
}
UNFIT = {
    "card_a": ("int cardA(int a, int b) { return a + b; }", "wrong-prototype"),
    "card_b": ("int cardB(string name) { return 1; }", "wrong-prototype"),
    "card_c": ('string cardC(int) { return "7"; }', "wrong-prototype"),
    "card_d": ("void cardD(int n) {}", "wrong-prototype"),
    "card_e": ("void cardE(int n) { cout << n; }", "prints-instead-of-returning"),
    "card_f": ("struct Deck {\nint cardF(int n) { return n; }\n};", "missing-function"),
    "card_g": ("int cardg(int n) { return n; } // int cardG(int n) {}", "missing-function"),
    "name_a": ("char nameA(int) { return 'A'; }", "wrong-prototype"),
}


def functions(table):
    kinds = {"card": "int", "name": "string", "show": "void"}
    return [wanted(name, kinds[name[:4]]) for name in table]


def test_harmless_variation_is_accepted(each_compiler, build):
    main = 'int croupier; int main() { table[7] = "filled by main"; cin >> croupier; }'
    source = "\n".join([*(code for code, _ in FITTING.values()), main])
    program = build(source, functions=functions(FITTING))
    values = {
        function.name: [call.value for call in program.call(function, [(7,), (7,)], PLAN).results]
        for function in program.functions
    }
    assert values == {name: [value] * 2 for name, (_, value) in FITTING.items()}


def test_a_wrong_prototype_is_shown_the_right_one(each_compiler, build):
    program = build("\n".join(code for code, _ in UNFIT.values()), functions=functions(UNFIT))
    for function in program.functions:
        with pytest.raises(Failed) as failed:
            program.call(function, [(7,)], PLAN)
        finding = failed.value.finding
        assert finding.mistake == UNFIT[function.name][1]
        assert f"{function.return_type} {function.spellings[1]}(int n)" in finding.message


def test_functions_are_checked_although_main_hangs_or_a_later_call_crashes(build, monkeypatch):
    monkeypatch.setattr(limits, "RUN_SECONDS", 0.2)
    source = "int half(int n) { cout << n; return 8 / n; } int main() { while (true); }"
    program = build(source, functions=[wanted("half")])
    calls = program.call(wanted("half"), [(2,), (4,), (0,), (1,)], PLAN)
    assert calls.results == [Call(4, "2"), Call(2, "4")]
    assert calls.ending.finding.mistake == "division-by-zero"


def test_a_variable_with_the_functions_name_is_no_compile_error(build):
    program = build("int half(5); int main() {}", functions=[wanted("half")])
    with pytest.raises(Failed, match=r"needs a function called int half\(int n\)"):
        program.call(wanted("half"), [(2,)], PLAN)
