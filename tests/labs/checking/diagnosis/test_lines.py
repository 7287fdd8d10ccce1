"""The lines that a finding marks, and its trace. Each faulty line here ends in the word FAULT."""

import json
import shutil

import pytest

from labs import steps
from labs.checking.results import Report
from labs.checking.running.python.program import PythonProgram
from labs.checking.sources import Sources
from labs.errors import InputError
from tests.project import SOLUTIONS

needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")

DICE = """\
import random

def roll_dice():
    total = random.randint(1, 6) + random.randint(1, 6)
    print("Player rolled", total)
    return total
"""
POINT = """
first = roll_dice()
if first in (7, 11):
    print("Player Wins!")
elif first in (2, 3, 12):
    print("House Wins!")
else:
    while True:
        later = roll_dice()
        if later == first:
            print("Player Wins!")
            break
        if later in (2, 3, 7, 12):
            print("House Wins!")
            break
"""
GAME = DICE + POINT
NO_TWELVE = GAME.replace("(2, 3, 7, 12):", "(2, 3, 7):  # FAULT")
CARDS = """\
RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split()

def card_name(n):
    rank = RANKS[(n - 1) % 13]
    place = (n - 1) // 13
    return rank + "HCSD"[place]
"""
CPP_GAME = """\
#include <cstdlib>
#include <ctime>
#include <iostream>
using namespace std;
int rollDice()
{
    int total = rand() % 6 + rand() % 6 + 2;
    cout << "Player rolled " << total << endl;
    return total;
}
int main() {
    srand(time(0));
    int first = rollDice();
    bool won = first == 7 || first == 11;
    if (!won && first > 3 && first < 12) {
        int later;
        do {
            later = rollDice();
        } while (later != first && later != 7 && later > 3);  // FAULT
        won = later == first;
    }
    cout << (won ? "Player Wins!" : "House Wins!") << endl;
}
"""
CPP_CARDS = """\
#include <string>
std::string cardName(int n) {
    const char* ranks[] = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};
    std::string name = ranks[(n - 1) % 13];
    int suit = n / 13 % 4;  // FAULT
    return name + "HCSD"[suit];
}
int main() {}
"""


def own(name, text, **helpers):
    files = {name: text} | {f"{stem}.py": source for stem, source in helpers.items()}
    return Sources(name, {file: source.encode() for file, source in files.items()})


def check(name, text, **helpers):
    return steps.check(name.partition(".")[0], own(name, text, **helpers))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("step4.py", NO_TWELVE),
        ("step4.py", GAME.replace("later == first:", "later == first or later == 11:  # FAULT")),
        ("step4.py", GAME.replace("+ random.randint(1, 6)", "+ random.randint(1, 7)  # FAULT")),
        ("step4.py", GAME.replace("    total =", "    random.seed(4)  # FAULT\n    total =")),
        ("step4.py", GAME.replace('"Player rolled", total)', '"The dice:", total)  # FAULT')),
        ("step6.py", CARDS.replace("(n - 1) // 13", "n // 13 % 4  # FAULT")),
        ("step6.py", CARDS.replace("(n - 1) // 13", "(n - 1) / 13  # FAULT")),
        pytest.param("step4.cpp", CPP_GAME, marks=needs_cpp),
        pytest.param("step6.cpp", CPP_CARDS, marks=needs_cpp),
    ],
    ids="missed extra die seed words answer crash cpp-game cpp-answer".split(),  # noqa: SIM905
)
@pytest.mark.one_in(3)
def test_the_faulty_line_is_marked_and_the_report_keeps_it(name, text):
    report = check(name, text)
    marked = report.findings[0].lines
    assert len(marked) <= 3
    assert any(line.text.endswith("FAULT") for line in marked)
    assert all((at.file, at.text) == (name, text.split("\n")[at.line - 1]) for at in marked)
    assert Report.from_json(json.loads(json.dumps(report.to_json()))) == report


def test_a_line_in_a_helper_is_marked_in_its_own_file():
    dice = DICE.replace("+ random.randint(1, 6)", "+ random.randint(1, 7)")
    report = check("step4.py", "from dice import roll_dice\n" + POINT, dice=dice)
    assert ("dice.py", 4) in [line[:2] for line in report.findings[0].lines]


def test_a_missing_function_marks_nothing_and_the_json_still_has_lines():
    finding = check("step6.py", "print('hello')").to_json()["checks"][0]["finding"]
    assert (finding["lines"], finding["trace"]) == ([], None)


def test_a_passing_check_traces_nothing(monkeypatch):
    for method in ("trace_runs", "trace_calls"):
        monkeypatch.setattr(PythonProgram, method, None)
    assert check("step4.py", GAME).status == "passed"
    assert check("step4.py", NO_TWELVE).status == "error"


def test_a_trace_repeats_and_stops_where_the_game_left_the_rules():
    (finding,) = check("step4.py", NO_TWELVE).findings
    trace = steps.trace("step4", own("step4.py", NO_TWELVE))
    assert trace == finding.trace == steps.trace("step4", own("step4.py", NO_TWELVE), finding.seed)
    assert trace.moments[-1].note == "but your game went on"
    assert trace.ending == f"{finding.title}."
    rolls = [event["total"] for moment in trace.moments for event in moment.events]
    totals = [dict(moment.changed).get("total") for moment in trace.moments]
    assert rolls[1] == 12
    assert [f"{roll:.0f}" for roll in rolls] == [*filter(None, totals)]


@pytest.mark.parametrize("suffix", [".py", pytest.param(".cpp", marks=needs_cpp)])
def test_a_right_programs_trace_prints_what_its_replay_shows(suffix):
    file = SOLUTIONS / "step8" / f"step8{suffix}"
    trace = steps.trace("step8", file, 7)
    printed = "".join(moment.printed for moment in trace.moments)
    assert printed.splitlines() == [line.text for line in steps.replay("step8", file, 7).lines]
    assert any(moment.changed for moment in trace.moments) == (suffix == ".py")
    assert trace.ending == "The program ended here."


@needs_cpp
def test_cpp_is_followed_into_a_function_and_no_further_than_its_crash():
    text = CPP_GAME.replace("    bool won", "    first /= first - first;\n    bool won")
    moments = steps.trace("step4", own("step4.cpp", text)).moments
    assert [(moment.line, moment.depth) for moment in moments] == [
        *[(11, 0), (12, 0), (13, 0)],
        *[(5, 1), (7, 1), (8, 1), (9, 1)],
        (14, 0),
    ]


@pytest.mark.slow
def test_a_long_loop_is_folded_and_an_endless_one_is_left():
    counting = "count = 0\nfor turn in range(300):\n    count += 1\n" + GAME
    moments = steps.trace("step4", own("step4.py", counting), 1).moments
    (fold,) = [moment for moment in moments[:10] if moment.folded]
    assert fold.text == "297 more turns of the loop: 594 lines ran"
    assert dict(fold.changed) == {"turn": "298", "count": "299"}
    endless = DICE + "while True:\n    try:\n        roll_dice()\n    except:\n        pass\n"
    trace = steps.trace("step3", own("step3.py", endless), 1)
    assert len(trace.moments) < 40


def test_showing_a_value_runs_none_of_the_students_code():
    noisy = "class Chip:\n    def __repr__(self):\n        print('shown')\nchip = Chip()\n"
    moments = steps.trace("step4", own("step4.py", noisy + "chip.worth = 5\n" + GAME), 1).moments
    assert ("chip", "Chip(worth=5)") in [pair for moment in moments for pair in moment.changed]
    assert not any("shown" in moment.printed for moment in moments)


def test_a_program_that_cannot_start_has_no_trace():
    with pytest.raises(InputError, match="nothing to trace"):
        steps.trace("step4", own("step4.py", "if:"))
