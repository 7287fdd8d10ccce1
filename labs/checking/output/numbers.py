"""When two numbers, as printed, are the same answer."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

NUMBER = r"(?:(?<![\w)])-)?(?:\d{1,3}(?:,\d{3})++(?!,?\d)|\d++)(?:\.\d++)?(?:e[-+]?\d++)?"
_TOKEN = re.compile(rf"{NUMBER}|.", re.DOTALL)


class Rounding(NamedTuple):
    """What is known of the arithmetic behind one case's numbers."""

    unrounded: Mapping[str, float] = {}  # by the model's number, where it lay on a half
    rounds: bool = False  # the model chooses its number of decimals
    is_single: bool = False  # one of the programs has C's `float`, with about seven digits

    def same_number(self, got: str, wanted: str) -> bool:
        if got == wanted:
            return True
        one, other = value_of(got), value_of(wanted)
        digits, tolerance = (6, 1e-5) if self.is_single else (12, 1e-9)
        is_alike = decimals_of(got) == decimals_of(wanted) and ("," in got) == ("," in wanted)
        # Where every digit is shown, the last ones depend on the order of the arithmetic.
        is_long = any("." in each and _digits(each) >= digits for each in (got, wanted))
        is_close = math.isclose(one, other, rel_tol=tolerance, abs_tol=tolerance / 1000)
        if is_long and is_close and (is_alike or not self.rounds):
            return True
        if one == other:
            return is_alike and "." in got and got.lstrip("-") == wanted.lstrip("-")  # -0.00
        # round() drops the zero from 2.70, whose neighbour is 2.69.
        is_alike |= "." in got and "." in wanted and "0" not in (got[-1], wanted[-1])
        return is_alike and self.is_a_tie(one, wanted)

    def is_a_tie(self, got: float, wanted: str) -> bool:
        """Whether the model's number lay halfway between what it printed and `got`."""
        middle = (got + value_of(wanted)) / 2
        tolerance = 2e-6 if self.is_single else 1e-11
        return math.isclose(self.unrounded.get(wanted, math.nan), middle, rel_tol=tolerance)

    def same_tokens(self, got: list[str], wanted: list[str]) -> bool:
        return len(got) == len(wanted) and all(
            one == other or (is_number(one) and is_number(other) and self.same_number(one, other))
            for one, other in zip(got, wanted, strict=True)
        )

    def same_text(self, got: str, wanted: str) -> bool:
        return got == wanted or self.same_tokens(tokens_of(got), tokens_of(wanted))


def halves(printed: str, unrounded: str) -> dict[str, float]:
    """The numbers in `printed` that could have been rounded either way, and what they were.

    `unrounded` is the same output, from a model that was made to show many more decimals.
    """
    short, long = re.findall(NUMBER, printed), re.findall(NUMBER, unrounded)
    found = {}
    for text, exact in (
        zip(short, map(value_of, long), strict=True) if len(short) == len(long) else ()
    ):
        # Half of the last place is a 5 and then nothing, however many zeros were dropped.
        if (lost := abs(exact - value_of(text))) and lost < 1:
            half = 5 * 10 ** round(math.log10(lost / 5))
            if abs(lost - half) <= 2e-6 * abs(exact):
                found[text] = exact
    return found


def has_every_digit(text: str) -> bool:
    """Whether it shows a number that was not rounded at all, such as 0.30000000000000004."""
    return re.search(r"\.\d{12}", text) is not None


def tokens_of(text: str) -> list[str]:
    """Each number, and each other character."""
    return _TOKEN.findall(text)


def is_number(text: str) -> bool:
    return re.fullmatch(NUMBER, text) is not None


def value_of(number: str) -> float:
    return float(number.replace(",", ""))


def decimals_of(number: str) -> int:
    return len(number.partition("e")[0].partition(".")[2])


def _digits(number: str) -> int:
    return len(re.sub(r"\D", "", number.partition("e")[0]).lstrip("0"))
