"""What the stock steps forgive in a returned value, as `normalize` for `expect`."""

from typing import Any


def as_yes_or_no(got: object) -> object:
    """1 and 0 will do for True and False."""
    return bool(got) if got in (0, 1) else got


def as_number(got: Any) -> object:
    """False will do for 0, as from `won and 2 * bet`. A Decimal is made to mix with floats."""
    if type(got).__name__ == "Decimal" and got.is_finite() and abs(got.adjusted()) < 100:
        from fractions import Fraction

        return Fraction(got)
    return int(got) if isinstance(got, bool) else got
