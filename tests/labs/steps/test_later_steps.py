"""What the sample programs, which `autograder verify` proves, do not show."""

import importlib
import random

import pytest

from labs import steps
from labs.casino import thorp_tables
from labs.casino.cards import VALUES
from labs.checking.functions import arguments, objects
from labs.checking.languages import PYTHON
from labs.checking.mistakes import Mistake
from labs.steps.step10.shuffles import Shuffles
from tests.project import SOLUTIONS

REFEREES = [
    *("shared.card_lists", "shared.hand_values", "step9.payouts"),
    *("step10.hand_objects", "step10.shoe_objects", "step11.counting", "step12.decisions"),
]
TABLES = ["STAND_HARD", "STAND_SOFT", "DOUBLE_HARD", "DOUBLE_SOFT", "SPLIT"]
DECK = [str(n) for n in range(52)]


def mistakes(step, file):
    return [finding.mistake for finding in steps.check(step, file).findings]


def test_the_tables_that_students_get_are_the_engines():
    given = {}
    exec(steps.load_step("step12").given(PYTHON)["thorp_tables.py"], given)
    for name in TABLES:
        rows = getattr(thorp_tables, name).items()
        assert given[name] == {row: dict(zip(VALUES, cells, strict=True)) for row, cells in rows}


def test_every_named_mistake_has_a_wrong_program():
    modules = [importlib.import_module(f"labs.steps.{name}") for name in REFEREES] + [
        arguments,
        objects,
    ]
    named = {v.name for m in modules for v in vars(m).values() if isinstance(v, Mistake)}
    shown = {file.stem.partition("--")[0] for file in SOLUTIONS.glob("*/wrong/*")}
    assert named - shown <= {"killed", "missing-member"}  # only a snippet asks for a member


@pytest.mark.parametrize("step", ["step9", "step10"])
def test_a_students_variables_may_be_named_like_builtins(write, step):
    names = "list type next map dir vars str object callable isinstance getattr hasattr globals"
    file = write(step, after=" = ".join([*names.split(), "None"]))
    assert steps.check(step, file).status == "passed"


def test_a_shoe_may_print_itself_at_every_deal(write):
    file = write("step10", "return self.cards.pop()", "print('x' * 3000); return self.cards.pop()")
    assert steps.check("step10", file).status == "passed"


def test_a_crash_after_the_classes_are_defined_costs_nothing(write):
    assert steps.check("step10", write("step10", after="1 / 0")).status == "passed"


def test_a_file_with_no_classes_is_told_of_the_first_only(tmp_path):
    file = tmp_path / "step10.py"
    file.write_text("print('hello')\n", encoding="utf-8")
    assert mistakes("step10", file) == ["missing-class"]


def test_a_class_that_works_earns_its_points_while_another_is_missing(write):
    report = steps.check("step10", write("step10", "class Hand:", "class Fist:"))
    assert (report.score, [f.mistake for f in report.findings]) == (5, ["missing-class"])


def test_a_hand_that_keeps_its_first_value_fails(write):
    kept = "def value(self):\n        return vars(self).setdefault('kept', self.work_out())\n"
    old = 'def value(self):\n        """Return the hand'
    file = write("step10", old, f'{kept}\n    def work_out(self):\n        """Return the hand')
    assert mistakes("step10", file) == ["wrong-answer"]


def test_of_two_mistakes_in_one_function_one_is_named(write):
    no_push = "if hand_value(player) == hand_value(dealer):"
    file = write("step9", "hand_value(dealer) > 21 or ", "", no_push, "if False:")
    assert mistakes("step9", file) == ["push-payout"]


def test_mistakes_in_unrelated_functions_are_each_named(write):
    file = write("step11", "index > 8", "index >= 8", "max(1, ", "max(0, ")
    assert mistakes("step11", file) == ["no-minimum-bet", "insures-at-eight"]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.one_in(3)
def test_one_cell_that_is_out_by_one_fails(write, table):
    rows = getattr(thorp_tables, table)
    cells = [(row, up) for row in rows for up in VALUES if isinstance(rows[row][up - 2], int)]
    row, up = random.Random(table).choice(cells)
    file = write("step12", after=f"{table}[{row}][{up}] += 1")
    assert steps.check("step12", file).status == "failed"


def test_moving_at_the_number_costs_little(write):
    assert steps.check("step12", write("step12", "index > cell", "index >= cell")).score >= 8


def test_editing_the_tables_beside_the_work_changes_nothing(write, tmp_path):
    (tmp_path / "thorp_tables.py").write_text("SPLIT = {}\n", encoding="utf-8")
    report = steps.check("step12", write("step12"))
    assert report.status == "passed"
    assert "labs simulate blackjack" in report.notes[0]


def test_a_shuffle_gets_the_same_report_every_time(write):
    file = write("step10", sample="wrong/same-shoe-every-time--seeded.py")
    assert steps.check("step10", file) == steps.check("step10", file)


def watched(shuffle, shoes):
    shuffles, chance = Shuffles(DECK, seed=1), random.Random(1)
    for _ in range(shoes):
        shuffles.see(shuffle(chance))
    return shuffles


def test_a_fair_shuffle_is_not_faulted_however_long_it_is_watched():
    assert not watched(lambda chance: chance.sample(DECK, len(DECK)), 1200).evidence()


@pytest.mark.parametrize("dealt", [1, -1])
@pytest.mark.parametrize("swapped", [1, -1])
def test_swapping_with_any_card_is_caught_from_either_end(swapped, dealt):
    def shuffle(chance):
        cards = DECK.copy()
        for here in range(len(cards))[::swapped]:
            there = chance.randrange(len(cards))
            cards[here], cards[there] = cards[there], cards[here]
        return cards[::dealt]

    assert watched(shuffle, 120).is_doubtful()
    assert watched(shuffle, 480).evidence()


def test_a_cut_is_no_shuffle():
    def cut(chance):
        place = chance.randrange(len(DECK))
        return DECK[place:] + DECK[:place]

    assert watched(cut, 120).evidence()
