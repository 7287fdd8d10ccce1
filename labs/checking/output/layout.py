"""Learning from the model's output which of it is wording, and which is the answer.

Lines are sorted into kinds by the words that the model's source spells out. What all the lines of
a kind share is wording, and the rest are its slots. `Tip: $7.50` and `Tip: $0.15` are one kind,
with the word `tip` and one slot. A line with no wording, such as a row of stars, is all slot.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from labs.checking.output.lines import WORD, Printed, folded, words_in
from labs.checking.output.numbers import NUMBER, is_number
from labs.text import common_start

_MOST_KEYS = 300  # beyond which the lines are data, whatever the source spells out
_ITEM = re.compile(rf"{NUMBER}|{WORD}(?:[ '-]{WORD})*")
_PADDING = re.compile(r"^([^\w\s]*)\s+(?=[-$£€]?\w)")
_SPACED_GAP = re.compile(r"([^\w\s]*\s+(?:[^\w\s]+\s+)*[$£€(]?)")

Key = tuple[str, ...]
_Seen = tuple[int, Printed]  # the case, and one of its lines


class Slot(NamedTuple):
    is_number: bool
    alphabet: frozenset[str] = frozenset()  # every character of its answers
    edges: tuple[str, str] = ("", "")  # the model's punctuation before and after it
    may_be_empty: bool = False
    keeps_margin: bool = False  # spaces at the start of its line are part of the answer


class Kind:
    """One sort of line that the model prints."""

    def __init__(self, parts: Sequence[str | Slot], items: Sequence[tuple[int, Sequence[str]]]):
        """`items` has the case and the answers of each of its lines."""
        self.parts = parts
        self.words = [part for part in parts if isinstance(part, str)]
        self.slots = [part for part in parts if isinstance(part, Slot)]
        counts = Counter(case for case, _ in items)
        self.cases, self.repeats = set(counts), max(counts.values()) > 1
        self.answer_words = {w for _, answers in items for each in answers for w in words_in(each)}
        self.is_steady = False  # it has no slot, and comes once wherever there is an answer


class Item(NamedTuple):
    """One line that a case must have."""

    kind: Kind
    answers: Sequence[str]
    line: Printed


class Layout:
    def __init__(
        self, outputs: Sequence[Sequence[Printed]], inputs: Sequence[str], literals: Collection[str]
    ) -> None:
        """For each case, what the model printed and all that it was given."""
        lines = [
            (at, each) for at, case in enumerate(outputs) for each in case if not each.is_prompt
        ]
        self._everywhere = set(range(len(outputs)))
        self._asking = {at for at, case in enumerate(outputs) if any(e.is_early for e in case)}
        self.wording = _wording(lines, inputs, literals)
        self.varies = len({tuple(e.text for e in case if not e.is_prompt) for case in outputs}) > 1
        self.items: list[list[Item]] = [[] for _ in outputs]
        bare = []
        for words, group in self._groups(lines):
            if words and not self._is_one_word_answer(group):
                self._add(words, group)
            else:
                bare += group
        if bare := self._without_rulers(bare):
            self._add((), bare)
        for items in self.items:
            items.sort(key=lambda item: item.line.row)
        self._drop_banners()
        self.kinds = list(dict.fromkeys(item.kind for items in self.items for item in items))

    def _groups(self, lines: list[_Seen]) -> Iterator[tuple[Key, list[_Seen]]]:
        """Each kind's lines, with the words that they all have."""
        by_key: dict[Key, list[_Seen]] = {}
        for case, line in lines:
            key = tuple(word for word in words_in(line.text) if word in self.wording)
            by_key.setdefault(key, []).append((case, line))
        if len(by_key) > _MOST_KEYS:
            yield (), lines
            return
        cases = {key: {case for case, _ in group} for key, group in by_key.items()}
        family = {key: [key] for key in by_key}
        for one, other in combinations(by_key, 2):
            # `Tip` and `Total with tip` come together, where `Grade A` stands in for `Grade B`.
            come_together = cases[one] <= cases[other] or cases[other] <= cases[one]
            if family[one] is not family[other] and _are_alike(one, other) and not come_together:
                family[one] += family[other]
                family |= dict.fromkeys(family[other], family[one])
        for keys in {id(each): each for each in family.values()}.values():
            yield _shared(keys), [seen for key in keys for seen in by_key[key]]

    def _is_one_word_answer(self, group: list[_Seen]) -> bool:
        """Such as `Valid` or `Fizz`. The `Invalid` before a second try is only a message."""
        if not all(re.fullmatch(rf"\W*{WORD}\W*", line.text) for _, line in group):
            return False
        counts = Counter(case for case, _ in group)
        is_constant = set(counts) == self._everywhere and len(set(counts.values())) == 1
        asks_again = all(line.asks_next for _, line in group)
        return not (is_constant or asks_again or all(line.is_early for _, line in group))

    def _without_rulers(self, bare: list[_Seen]) -> list[_Seen]:
        """A row of dashes in every case is decoration, unless the other rows are drawn with it."""
        cases: dict[str, list[int]] = {}
        for case, line in bare:
            cases.setdefault(line.text, []).append(case)
        rulers = {
            text
            for text, found in cases.items()
            if not re.search(r"\w", text) and len(text) > 2 and set(found) == self._everywhere
            if len(set(Counter(found).values())) == 1
        }
        drawing = {
            mark for text in cases.keys() - rulers if not re.search(r"\w", text) for mark in text
        }
        rulers = {text for text in rulers if self.varies and drawing.isdisjoint(text.strip())}
        return [(case, line) for case, line in bare if line.text not in rulers]

    def _add(self, words: Key, group: list[_Seen]) -> None:
        regions = zip(*(_between(words, line.text) for _, line in group), strict=True)
        is_proven = self.varies and len({case for case, _ in group}) > 1
        repeats = len({case for case, _ in group}) < len(group)
        parts: list[str | Slot] = []
        columns = []
        for at, texts in enumerate(regions):
            if words and is_proven and len({*map(_squeezed, texts)}) == 1:
                parts += re.findall(rf"\d+|{WORD}", folded(texts[0]))  # such as `out of 100`
            else:
                for slot, answers in self._slots(texts, bool(words), repeats):
                    parts.append(slot)
                    columns.append(answers)
            parts += words[at : at + 1]
        rows = [(case, [each[at] for each in columns]) for at, (case, _) in enumerate(group)]
        kind = Kind(parts, rows)
        for (case, answers), (_, line) in zip(rows, group, strict=True):
            self.items[case].append(Item(kind, answers, line))

    def _slots(
        self, texts: Sequence[str], is_labelled: bool, repeats: bool
    ) -> Iterator[tuple[Slot, list[str]]]:
        """What stands between two words of a kind, in each of its lines."""
        if is_labelled:  # spaces that line a column up are no part of what stands in it
            texts = [_PADDING.sub(r"\1 ", each) for each in texts]
        left = right = ""
        if is_labelled or all(re.search(r"\w", each) for each in texts):
            left = common_start(*[re.split(rf"{NUMBER}|\w", each)[0] for each in texts])
            backwards = [re.split(r"\w", each[len(left) :][::-1])[0] for each in texts]
            right = common_start(*backwards)[::-1]
        answers = [
            self._trimmed(each[len(left) : len(each) - len(right)], is_labelled) for each in texts
        ]
        if not any(answers):
            return
        columns = _columns(answers)
        is_drawn = repeats or not all(re.match(r"\S*\w", each) for each in answers)
        keeps_margin = is_drawn and not (is_labelled or columns[1:])
        for column in columns:
            is_numeric = all(map(is_number, column)) and not keeps_margin
            alphabet = frozenset("".join(column))
            yield Slot(is_numeric, alphabet, (left, right), not all(column), keeps_margin), column

    def _trimmed(self, answer: str, is_labelled: bool) -> str:
        """`You win!` and `You lose.` differ in a word. Their last marks are only wording."""
        words = words_in(answer)
        if words and self.wording.issuperset(words):
            answer = answer.rstrip(".! ")
            answer = answer.lstrip(":,= ") if is_labelled else answer
        return answer.strip() if is_labelled and re.search(r"\w", answer) else answer.rstrip()

    def _drop_banners(self) -> None:
        """A line with no answer in it is free if it only ever opens the program, or its answers."""
        answered = {at for at, items in enumerate(self.items) if any(e.kind.slots for e in items)}
        early: dict[Kind, set[int]] = {}
        late = set()
        for case, items in enumerate(self.items):
            for at, item in enumerate(items):
                if item.line.is_early:
                    early.setdefault(item.kind, set()).add(case)
                if any(each.kind.slots for each in items[:at][:50]):
                    late.add(item.kind)
        banners = set()
        for kind in {item.kind for items in self.items for item in items if not item.kind.slots}:
            kind.is_steady = bool(answered) and answered <= kind.cases and not kind.repeats
            opens_answers = kind.is_steady and kind.cases == self._everywhere and kind not in late
            if self.varies and (opens_answers or early.get(kind, set()) >= self._asking > set()):
                banners.add(kind)
        self.items = [[item for item in items if item.kind not in banners] for items in self.items]


def _wording(lines: list[_Seen], inputs: Sequence[str], literals: Collection[str]) -> set[str]:
    """Words in every case, and those that the source spells out and that are no echo of input."""
    cases: dict[str, set[int]] = {}
    for case, line in lines:
        for word in words_in(line.text):
            cases.setdefault(word, set()).add(case)
    given = [set(words_in(text)) for text in inputs]
    return {
        word
        for word, found in cases.items()
        if any(word not in given[case] for case in found)
        if word in literals or len(found) == len(inputs) > 9
    }


def _are_alike(one: Key, other: Key) -> bool:
    if not (one and other):
        return False
    same_places = len(one) == len(other) and any(map(str.__eq__, one, other))
    return one[0] == other[0] or one[-1] == other[-1] or same_places


def _shared(keys: Sequence[Key]) -> Key:
    """Words that come in every key, in the same order."""
    shared: Key = ()
    for word in min(keys, key=len):
        if all(comes_in((*shared, word), key) for key in keys):
            shared += (word,)
    return shared


def comes_in(words: Sequence[str], among: Sequence[str]) -> bool:
    """Whether all these are there in this order, with anything between."""
    rest = iter(among)
    return all(word in rest for word in words)


def _between(words: Key, text: str) -> list[str]:
    """The text before, between and after these words of it."""
    regions, start, found = [], 0, re.finditer(WORD, text)
    for word in words:
        place = next(each for each in found if word in words_in(each[0]))
        regions.append(text[start : place.start()])
        start = place.end()
    return [*regions, text[start:]]


def _columns(answers: list[str]) -> list[list[str]]:
    """`Ann: 12` is two slots, if every answer is a name and a number with just that between."""
    if len({_ITEM.sub(lambda item: "#" if is_number(item[0]) else "w", e) for e in answers}) > 1:
        return [answers]
    rows = [_split_at_numbers(answer) for answer in answers]
    return (
        [list(each) for each in zip(*rows, strict=True)]
        if len({*map(len, rows)}) == 1
        else [answers]
    )


def _split_at_numbers(answer: str) -> list[str]:
    """At each gap with a space in it that has a number on one side."""
    first, *rest = _SPACED_GAP.split(answer)
    chunks = [first]
    for gap, chunk in zip(rest[::2], rest[1::2], strict=True):
        if chunk and chunks[-1] and (is_number(chunk) or is_number(chunks[-1])):
            chunks.append(chunk)
        else:
            chunks[-1] += gap + chunk
    return chunks


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold()
