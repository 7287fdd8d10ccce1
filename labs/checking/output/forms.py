"""Ways to write one kind of line: the model's own, and those that a student is seen to use."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from labs.checking.output.layout import Item, Kind, comes_in
from labs.checking.output.lines import WORD, folded
from labs.checking.output.numbers import NUMBER, Rounding
from labs.checking.output.slots import Slot

ASKS = "\0"  # ends a prompt, so that no form runs on past a question
_SIGN = r"(?<![\w)])-[$£€]?\d"
_GAP = rf"(?:(?!{_SIGN})[^\w\0]|_)*+"  # spacing and punctuation, new lines included
_MARGIN = rf"(?:(?!{_SIGN})[^\w\0\n])*+"
_END = r"(?![^\n\0])"
_LETTER = r"[^\W\d_]"
_MOST_ECHOES = 4
_NEGATIONS = {"no", "not", "never"}


class Echo(NamedTuple):
    """Data that a student prints beside an answer, such as what was typed."""

    mark: str = ""  # the punctuation that parts it from the answer, where no word does


Part = str | Slot | Echo


class Form:
    def __init__(self, kind: Kind, parts: Sequence[Part], nth: int | None = None) -> None:
        """Lines with no label are told apart by their order: this is the `nth` of them."""
        self.kind, self.parts, self.nth = kind, tuple(parts), nth
        self.words = [part for part in parts if isinstance(part, str)]
        self.has_other_words = not comes_in(kind.words, self.words)
        self.pattern = re.compile(_pattern(self.parts), re.IGNORECASE | re.MULTILINE)


def forms_seen(
    item: Item, text: str, literals: Collection[str], barred: Collection[str], rounding: Rounding
) -> Iterator[tuple[Part, ...]]:
    """The parts of each line of a student's `text` that could be this item.

    `literals` are the words that their source spells out. Those that are `barred` are answers.
    """
    if not item.kind.slots:
        for line in re.findall(r"[^\n\0]+", text)[:40]:
            own = tuple(_parts_of(line, literals))
            if any(isinstance(part, str) for part in own):
                yield own
        return
    places = [
        _places(*each, text, rounding) for each in zip(item.kind.slots, item.answers, strict=True)
    ]
    for last in dict.fromkeys([*reversed(places[-1][-4:]), *places[-1][:4]]):
        spans = [last]
        for earlier in reversed(places[:-1]):
            spans[:0] = [span for span in earlier if span[1] <= spans[0][0]][-1:]
        start, end = text.rfind("\n", 0, spans[0][0]) + 1, text.find("\n", last[1])
        if len(spans) == len(places) and text.count("\n", start, end) < len(places):
            parts = _around(item.kind, spans, text[:end].rstrip(ASKS), start, literals)
            added = {part for part in parts or () if isinstance(part, str)} - {*item.kind.words}
            has_text = not all(slot.is_number for slot in item.kind.slots)
            if parts and not (has_text and added & {*barred, *_NEGATIONS}):
                yield parts


def _places(slot: Slot, answer: str, text: str, rounding: Rounding) -> list[tuple[int, int]]:
    if slot.is_number:
        numbers = re.finditer(NUMBER, text)
        return [each.span() for each in numbers if rounding.same_number(each[0], answer)]
    if not re.search(r"\w", answer):
        return []
    found = re.finditer(rf"(?<!\w){re.escape(answer.strip())}(?!\w)", text, re.IGNORECASE)
    return [each.span() for each in found]


def _around(
    kind: Kind,
    spans: Sequence[tuple[int, int]],
    text: str,
    start: int,
    literals: Collection[str],
) -> tuple[Part, ...] | None:
    """None if other data runs on into an answer, as the 0 does in `0 1 2 3` for `1 2 3`."""
    parts: list[Part] = []
    for slot, (begins, ends) in zip([*kind.slots, None], [*spans, (len(text), 0)], strict=True):
        between = text[start:begins]
        own = _parts_of(between, literals)
        if parts and own[:1] == [Echo()]:
            if not (mark := re.match(r"\s*([(:=]|->)", between)):
                return None
            own[0] = Echo(mark[1])
        if slot and own and isinstance(own[-1], Echo):
            if not (mark := re.search(r"([:=>).])\s*[$£€]?$", between)):
                return None
            own[-1] = Echo(mark[1])
        if not slot and kind.slots[-1].is_number and any(isinstance(e, str) for e in parts):
            # Whatever follows a number with a label is free, past the model's own last word.
            own = own[: own.index(kind.parts[-1]) + 1] if kind.parts[-1] in own else []
        parts += [*own, slot] if slot else own
        start = ends
    return tuple(parts) if sum(isinstance(each, Echo) for each in parts) <= _MOST_ECHOES else None


def _parts_of(text: str, literals: Collection[str]) -> list[Part]:
    parts: list[Part] = []
    for token in re.findall(rf"{NUMBER}|{WORD}", folded(text[:300])):
        if token in literals and token.isalpha():
            parts.append(token)
        elif parts[-1:] != [Echo()]:
            parts.append(Echo())
    return parts


def _pattern(parts: Sequence[Part]) -> str:
    """It has a group for each slot. One for text takes in the punctuation on both sides."""
    has_label = any(isinstance(part, str) for part in parts)
    pattern = "^"
    for at, part in enumerate(parts):
        before, is_last = parts[at - 1] if at else None, at == len(parts) - 1
        if not (
            _is_text(part) or (_is_text(before) and isinstance(part, str)) or _mark(part, before)
        ):
            pattern += _GAP if at else _MARGIN
        if isinstance(part, str):
            joined = isinstance(before, str), not is_last and isinstance(parts[at + 1], str)
            edge = r"\d" if part.isdigit() else _LETTER
            pattern += f"(?<!{edge})" * (not joined[0]) + re.escape(part)
            pattern += f"(?!{edge})" * (not joined[1])
        elif isinstance(part, Echo):
            mark = re.escape(part.mark)
            is_first = isinstance(before, Slot) and part.mark in ("(", ":", "=", "->")
            pattern += rf" *{mark}[^\n\0]{{1,80}}?" if is_first else rf"[^\n\0]{{1,80}}?{mark}"
            pattern += " ?" * bool(mark)
        elif not part.is_number:
            on_next_line = isinstance(before, str) and not part.may_be_empty
            pattern += r"(?:[:= ]*\n)?" * on_next_line + " ?" * bool(at) + r"([^\n\0]*?)"
            pattern += " ?" * (not is_last)
        elif is_last and has_label:  # more numbers after it, or a word for it, make a wrong answer
            more = rf"(?:(?:[ ,]+{NUMBER})+(?={_MARGIN}{_END}))?"
            pattern += (
                rf"((?<![\d.]){NUMBER}{more}|(?:(?<=[:=] )|(?<=[$£€]))\w+(?=\.?{_END})|(?<=:)\Z)"
            )
        else:
            pattern += rf"((?<!\d){NUMBER})"
    is_open = has_label and not any(map(_is_text, parts[-1:] if len(parts) < 3 else parts[-2:]))
    return pattern + ("" if is_open else _END if _is_text(parts[-1]) else _MARGIN + _END)


def _is_text(part: Part | None) -> bool:
    return isinstance(part, Slot) and not part.is_number


def _mark(part: Part, before: Part | None) -> bool:
    """Whether it is data that follows an answer, and so begins with its own punctuation."""
    return isinstance(part, Echo) and bool(part.mark) and isinstance(before, Slot)
