"""Rules of the comparison that hold for any layout of labelled lines."""

import random
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from labs.checking.cases.side_by_side import side_by_side
from labs.checking.output.comparison import Outputs, compare_outputs
from labs.checking.output.lines import words_in
from labs.checking.output.numbers import Rounding, halves

LINES = [
    "Total: ${:.2f}",
    "Total with tip: {:.1f}",
    "{:.0f} chips are left.",
    "You won {:.0f} times!",
    "Speed = {:.3f} km/h",
    "{:.0f}",
]
layouts = st.lists(st.sampled_from(LINES), min_size=1, max_size=4, unique=True)


def outputs(layout, seed):
    rng = random.Random(seed)
    return ["".join(f"{line}\n".format(rng.uniform(-99, 999)) for line in layout) for _ in range(8)]


def compared(got, wanted, prompt="Number? "):
    def words(texts):
        return lambda: set(words_in(" ".join(texts)))

    cases = [
        Outputs([prompt, g], ["Type it: ", w], "", Rounding())
        for g, w in zip(got, wanted, strict=True)
    ]
    return compare_outputs(cases, words([prompt, *got]), words(wanted))


@given(
    layouts, st.integers(), st.sampled_from([str.upper, str.lower]), st.sampled_from(["", "Hi!\n"])
)
@settings(max_examples=60)
def test_capitals_punctuation_and_other_text_are_free(layout, seed, recase, banner):
    restyled = [
        recase(re.sub(r"^([^{]*)[:=]", r"\1 -> ", line)).replace("F}", "f}") for line in layout
    ]
    got = [f"{banner}{text}Bye now\n" for text in outputs(restyled, seed)]
    assert compared(got, outputs(layout, seed)) == [None] * 8


@given(layouts, st.integers(), st.integers(0, 7), st.integers(0, 99))
@settings(max_examples=60)
def test_one_wrong_digit_fails_its_own_case_and_no_other(layout, seed, case, which):
    wanted = outputs(layout, seed)
    places = [found.start() for found in re.finditer(r"\d", wanted[case])]
    at, got = places[which % len(places)], list(wanted)
    got[case] = got[case][:at] + str((int(got[case][at]) + 3) % 10) + got[case][at + 1 :]
    found = compared(got, wanted)
    assert [bool(each) for each in found] == [place == case for place in range(8)]
    assert not found[case].is_wording


texts = st.lists(st.text("aB1.-$: \n\t,é#ßİ", max_size=30), min_size=3, max_size=3)


@given(texts, texts)
@settings(max_examples=200)
def test_any_output_can_be_compared_and_shown(got, wanted):
    assert compared(wanted, wanted) == [None] * 3
    for mismatch, *sides in zip(compared(got, wanted), wanted, got, strict=True):
        rows = side_by_side(*([*enumerate(each.split("\n"), 1)] for each in sides), mismatch)
        assert not mismatch or any(cell.end for row in rows for cell in row)


def test_only_a_number_on_a_half_may_go_either_way():
    found = halves("2.67 and 2.67, 7 of 7.5", "2.6749999999999998 and 2.6710000000, 6.5 of 7.4950")
    assert set(found) == {"2.67", "7", "7.5"}
    rounding = Rounding(found, rounds=True)
    assert [rounding.same_number(each, "2.67") for each in ("2.68", "2.66", "2.675")] == [1, 0, 0]
    assert rounding.same_number("7.49", "7.5") and not rounding.same_number("2.68", "2.69")
