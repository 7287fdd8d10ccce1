"""Likely bugs are seen in C++, and compile errors are told only what fits them."""

import pytest

from labs.checking.mistakes import Failed

SLIPS = """
string ranks[] = {"A", "J" "Q", "K"};                        // missing-comma
string title[] = {"A long title, in " "two parts", "b"};
void count(int wins) { wins++; }                             // change-stays-in-function
void shared(int& wins) { wins++; }
int lowered(int n) { n -= 1; return n; }
void down(int n) {
    while (n > 0)
        n--;
}
int roll() { return 7; }
void meant() { int roll(); cout << roll(); }
void idle() { int roll(); }                                  // call-without-brackets
int main() {
    int point = 0;
    for (int i = 0; i < 2; i++) cout << i;
    for (int i = 0; i < 2; i++) cout << i;
    if (roll() > 3) {
        int point = roll();                                  // variable-declared-again
        cout << point;
    }
    switch (point) {
        case 1: case 2: cout << 1; break;
        case 3: cout << 3;                                   // missing-break
        case 4: return 0;
        default: cout << 5;
    }
}"""


def test_slips_are_seen_and_their_lawful_look_alikes_are_left_to_experiment(build):
    bugs = build(SLIPS, "string").lint()
    named = [bug for bug in bugs if bug.finding.lines[0].text.endswith(bug.finding.mistake)]
    marked = [line.rpartition("// ")[2] for line in SLIPS.split("\n") if "//" in line]
    assert [bug.finding.mistake for bug in named] == marked
    assert all(bug.remedies for bug in named)
    assert all(bug.may_be_meant for bug in bugs if bug not in named)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("int a = 1\nint b = a;", "this line has none"),
        ("int a = 1;\ncout << a a;", "no << or semicolon between"),
        ('char c = 0;\nif (c == "y") {}', "single quotes is a char"),
        ("double d = 1;\ncout << d % 2;", "whole numbers only"),
        ("if (true)\ncout << 1;\ncout << 2;\nelse {}", "ends after one statement"),
        ("{ int a = 1; }\ncout << a;", "The one on line 4 exists only"),
        ("int a = 1;\nint a = 2;", "gets its type only once"),
    ],
)
def test_a_compile_error_gets_the_one_reason_that_fits(build, body, words):
    with pytest.raises(Failed) as failed:
        build(f"int main() {{\n{body}\n}}")
    assert words in failed.value.finding.message


def test_a_short_array_is_pointed_at(build, play):
    program = build(
        'const char* r[] = {"A", "J" "Q", "K"};\nint main() { int n = 3; cout << r[n]; }'
    )
    finding = play(program)[0].ending.finding
    assert "position 3 of an array of 3 items" in finding.message
    assert [line.line for line in finding.lines] == [3, 4]
