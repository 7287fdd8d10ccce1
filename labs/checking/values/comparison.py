"""Whether a result is the same as the right answer, and if not, where the two part."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from labs.checking.values.codec import Opaque, as_result, pack_result, unpack_result

_KINDS = {
    "NoneType": "None",
    "bool": "True or False",
    **dict.fromkeys(("int", "float", "Fraction", "Decimal"), "a number"),
    "complex": "a complex number",
    "str": "a string",
    **dict.fromkeys(("bytes", "bytearray"), "bytes"),
    "frozenset": "a set",
}
_NUMBERS = ("a number", "a complex number")
_SEQUENCES = ("a list", "a tuple", "a deque")
_HOLDERS = (list, tuple, deque, set, frozenset)
ABSENT = Opaque("", "nothing")  # stands for the item or key that one side lacks


class Tolerance(NamedTuple):
    """Floats are the same if they are within either of these, as for `math.isclose`."""

    relative: float = 1e-9
    absolute: float = 1e-12


USUAL = Tolerance()
SINGLE_PRECISION = Tolerance(1e-5, 1e-6)  # C's float has about seven digits


class Difference(NamedTuple):
    """The first place where two values differ: `[3, "a"]` is their `[3]["a"]`."""

    path: list[object]
    got: Any
    wanted: Any
    member: object = ABSENT  # the key, or the item of a set, that only one of them has
    is_extra: bool = False  # it is `got` that has it


def same(got: object, wanted: object, tolerance: float | None = None) -> bool:
    """Whether a result is right, as `expect` would judge it.

    >>> same({"mean": 0.1 + 0.2}, {"mean": 0.3}), same([1, 2], (1, 2)), same(1, True)
    (True, False, False)
    """
    within = USUAL if tolerance is None else Tolerance(tolerance, tolerance)
    return difference(unpack_result(pack_result(got)[0]), as_result(wanted)[0], within) is None


def tolerance_for(answers: Iterable[object]) -> Tolerance:
    """The usual one, unless the answers are so tiny, as in physics, that it would pass anything.

    What is left of `0.1 + 0.2 - 0.3` is tiny too, but it has only a few bits, and stands for 0.
    """
    sizes = set()
    for number in _floats_in(answers):
        if abs(number) > 1e-9:
            return USUAL
        if abs(number) > 0 and abs(number).as_integer_ratio()[0] > 2**24:
            sizes.add(abs(number))
    return USUAL._replace(absolute=min(sizes) * USUAL.relative) if len(sizes) > 1 else USUAL


def kind_of(value: object) -> str:
    """In a beginner's words. Values of different kinds are never the same."""
    if isinstance(value, Opaque):
        name = value.type_name
    elif (name := type(value).__name__) in _KINDS:
        return _KINDS[name]
    return f"{'an' if name.lower().startswith(tuple('aeio')) else 'a'} {name}"


def difference(got: Any, wanted: Any, within: Tolerance = USUAL) -> Difference | None:
    """None if they are the same. Both are as the codec unpacks them."""
    if type(got) is type(wanted) and type(got) in (int, str, bool, float) and got == wanted:
        return None
    kind = kind_of(wanted)
    if isinstance(got, Opaque):
        is_same = False
    elif kind in _NUMBERS and kind_of(got) in _NUMBERS:
        is_same = _is_close(got, wanted, within)
    elif kind_of(got) != kind:
        is_same = False
    elif kind in _SEQUENCES:
        pairs = zip(range(len(got)), got, wanted, strict=False)
        found = _first_difference(pairs, within)
        if found or len(got) == len(wanted):
            return found
        is_same = False
    elif kind in ("a dict", "a set"):
        return _difference_by_member(got, wanted, within)
    else:
        is_same = got == wanted
    return None if is_same else Difference([], got, wanted)


def _first_difference(
    pairs: Iterable[tuple[object, object, object]], within: Tolerance
) -> Difference | None:
    for place, got, wanted in pairs:
        if found := difference(got, wanted, within):
            found.path.insert(0, place)
            return found
    return None


def _is_close(got: Any, wanted: Any, within: Tolerance) -> bool:
    if got == wanted or (got != got and wanted != wanted):
        return True
    if not (isinstance(got, float | complex) or isinstance(wanted, float | complex)):
        return False
    if type(wanted) is int and type(got) is float and got.is_integer():
        return False  # another whole number, however large the two are
    try:
        first, second = complex(got), complex(wanted)
        apart = abs(first - second)
        allowed = max(within.relative * max(abs(first), abs(second)), within.absolute)
    except OverflowError:
        return False
    return math.isfinite(apart) and apart <= allowed


def _difference_by_member(got: Any, wanted: Any, within: Tolerance) -> Difference | None:
    """For two dicts or two sets. Members that hashing cannot pair, such as floats, are sought."""
    twins = {member: member for member in got}
    pairs, unpaired = [], []
    for member in wanted:
        if member in twins and not difference(twins[member], member, within):
            pairs.append((twins.pop(member), member))
        else:
            unpaired.append(member)
    spare = _in_order(twins.values())
    for member in reversed(_in_order(unpaired)):  # from the end, where a list is quick to shorten
        places = reversed(range(len(spare)))
        place = next((at for at in places if not difference(spare[at], member, within)), None)
        if place is None:
            return Difference([], got, wanted, member)
        pairs.append((spare.pop(place), member))
    if spare:
        return Difference([], got, wanted, spare[0], is_extra=True)
    if not isinstance(wanted, dict):
        return None
    return _first_difference(((own, got[own], wanted[key]) for own, key in pairs), within)


def _in_order(members: Iterable[object]) -> list[object]:
    """Alike on every run, and with numbers that are nearly equal in the same places."""
    return sorted(members, key=_rank)


def _rank(member: Any) -> tuple[str, list[Any]]:
    kind = kind_of(member)
    if isinstance(member, tuple):
        return kind + "()", [*map(_rank, member)]
    if isinstance(member, frozenset):
        return kind + "()", sorted(map(_rank, member))
    if isinstance(member, int | float):
        is_finite = -1e300 < member < 1e300
        return kind, [float(f"{member:.7g}") if is_finite else math.inf]
    return kind + "?", [repr(member) if isinstance(member, str | bytes | Opaque) else ""]


def _floats_in(values: Iterable[object]) -> Iterator[float | complex]:
    for value in values:
        if isinstance(value, float | complex):
            yield value
        elif isinstance(value, dict):
            yield from _floats_in(value.values())
        elif isinstance(value, _HOLDERS):
            yield from _floats_in(value)
