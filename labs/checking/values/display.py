"""Values as a report shows them: alike on every run, and so that a difference can be seen."""

import math
from collections import deque
from collections.abc import Sequence
from typing import Any

from labs.checking.mistakes import Line
from labs.checking.values.codec import DEEPEST, Keywords, Opaque
from labs.checking.values.comparison import ABSENT, Difference, kind_of
from labs.text import common_start

_WIDEST, _WIDEST_ARGUMENT = 80, 400
_AROUND = 24  # characters that are shown on each side of a difference
_MOST_BITS = 2000  # Python can be set to refuse to write an int that is much longer


def written(value: Any, depth: int = 0) -> str:
    """As `repr`, with a set's items in order, and with no failure on a huge number."""
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:
        digits, sign = int(math.log10(abs(value))) + 1, "-" * (value < 0)
        return f"{sign}<about {digits:,} digits, ending {abs(value) % 10**12:012}>"
    if not isinstance(value, list | tuple | dict | set | frozenset | deque):
        try:
            return repr(value)
        except ValueError:  # a Fraction or a range of huge numbers
            return f"<a huge {type(value).__name__}>"
    if depth > DEEPEST:
        return "..."
    parts = [written(item, depth + 1) for item in value]
    if isinstance(value, dict):
        pairs = zip(parts, value.values(), strict=True)
        parts = [f"{key}: {written(item, depth + 1)}" for key, item in pairs]
    return _in_brackets(value, parts)


def shown(value: object, widest: int = _WIDEST) -> str:
    text = written(value)
    if len(text) <= widest:
        return text
    text = text[: widest - 3]
    return f"{text.rpartition(', ')[0]}, ..." if ", " in text[-_AROUND:] else f"{text}..."


def described(value: object) -> str:
    """Its kind. A beginner who wrote `return a, b` may not know the word for what that makes."""
    is_several = isinstance(value, tuple) and len(value) > 1
    return "a tuple of several values" if is_several else kind_of(value)


def call_text(name: str, arguments: Sequence[object]) -> str:
    parts = []
    for each in arguments:
        if isinstance(each, Keywords):
            parts += [f"{key}={shown(value, _WIDEST_ARGUMENT)}" for key, value in each.items()]
        else:
            parts.append(shown(each, _WIDEST_ARGUMENT))
    return f"{name}({', '.join(parts)})"


def contrast(
    asked: str, got: object, wanted: object, found: Difference, verb: str = "returned"
) -> list[Line]:
    """What a call returned and what it should have. A second line points out what is easily missed.

    total([1, 2]) returned 4        <- should be 3

    evens(200) returned a list of 100 items
    result[57] is 115               <- should be 114
    """
    texts = written(got), written(wanted)
    if max(map(len, texts)) > _WIDEST:
        summary = texts[0] if len(texts[0]) <= _WIDEST else _summary(got)
        return [Line(f"{asked} {verb} {summary}"), _detail(found)]
    if texts[0] == texts[1]:
        return [Line(f"{asked} {verb} {texts[0]}"), _detail(found)]
    whole = Line(f"{asked} {verb} {texts[0]}", f"should be {texts[1]}")
    is_long = max(map(len, texts)) > _WIDEST // 2
    is_buried = bool(found.path) and (is_long or kind_of(found.got) != kind_of(found.wanted))
    return [whole, _detail(found)] if is_buried or _is_unseen(found) else [whole]


def _in_brackets(value: Any, parts: list[str]) -> str:
    name = type(value).__name__
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return f"{name}({', '.join(map('{}={}'.format, value._fields, parts))})"
    if isinstance(value, tuple):
        return f"({', '.join(parts)}{',' * (len(parts) == 1)})"
    if isinstance(value, set | frozenset):
        if not parts:
            return f"{name}()"
        parts.sort(key=lambda part: (len(part), part) if part.isdigit() else (math.inf, part))
    text = ", ".join(parts).join("[]" if isinstance(value, list | deque) else "{}")
    return text if type(value) in (list, set, dict) else f"{name}({text})"


def _summary(value: Any) -> str:
    if isinstance(value, list | tuple | dict | set | frozenset | deque | str):
        return f"{kind_of(value)} of {_count(value)}"
    return shown(value, _AROUND)


def _count(value: Any) -> str:
    unit = "character" if isinstance(value, str) else "key" if isinstance(value, dict) else "item"
    return f"{len(value):,} {unit}{'s' * (len(value) != 1)}"


def _is_unseen(found: Difference) -> bool:
    """Whether they are texts that differ in spaces, or in letters that may be drawn alike."""
    got, wanted = found.got, found.wanted
    if not (isinstance(got, str) and isinstance(wanted, str)):
        return False
    at = len(common_start(got, wanted))
    return got.split() == wanted.split() or not (got[at : at + 1] + wanted[at : at + 1]).isascii()


def _detail(found: Difference) -> Line:
    place = "result" + "".join(f"[{shown(each, _AROUND)}]" for each in found.path)
    got, wanted = found.got, found.wanted
    if found.member is not ABSENT:
        member = ("the key " if isinstance(wanted, dict) else "") + shown(found.member)
        if found.is_extra:
            return Line(f"{place} has {member}", "should be left out")
        return Line(f"{place} lacks {member}", "should be there")
    if kind_of(got) != kind_of(wanted) or isinstance(got, Opaque):
        return Line(f"{place} is {_with_kind(got)}", f"should be {_with_kind(wanted)}")
    if isinstance(got, list | tuple | deque):
        return Line(f"{place} has {_count(got)}", f"should be {_count(wanted)}")
    if isinstance(got, str):
        return _text_detail(place, found)
    texts = written(got), written(wanted)
    if texts[0] == texts[1] and isinstance(got, int) and isinstance(wanted, int):
        return Line(f"{place} is {texts[0]}", f"is out by {shown(abs(got - wanted))}")
    at = len(common_start(*texts)) if max(map(len, texts)) > _WIDEST else 0
    return Line(f"{place} is {_near(texts[0], at)}", f"should be {_near(texts[1], at)}")


def _text_detail(place: str, found: Difference) -> Line:
    got, wanted = found.got, found.wanted
    at = len(common_start(got, wanted))
    start, end = max(at - _AROUND, 0), at + _AROUND
    if _is_unseen(found):
        has, needs = (_character(text[at : at + 1]) for text in (got, wanted))
        after = f"after {got[start:at]!r}" if at else "at its start"
        return Line(f"{place} has {has} {after}", f"should be {needs}")
    if start or max(len(got), len(wanted)) > end:
        place += f"[{start}:{end}]"
    return Line(f"{place} is {got[start:end]!r}", f"should be {wanted[start:end]!r}")


def _character(character: str) -> str:
    names = {"": "nothing", " ": "a space", "\t": "a tab", "\n": "a new line"}
    code = f" (U+{ord(character):04X})" if not character.isascii() else ""
    return names.get(character, repr(character) + code)


def _with_kind(value: object) -> str:
    is_plain = value is None or isinstance(value, bool)
    return shown(value) if is_plain else f"{shown(value, _WIDEST // 2)} ({kind_of(value)})"


def _near(text: str, at: int) -> str:
    """Cut down to what stands around this place."""
    if len(text) <= _WIDEST and at <= _AROUND:
        return text
    start, end = max(at - _AROUND, 0), at + _AROUND
    return "..." * bool(start) + text[start:end] + "..." * (end < len(text))
