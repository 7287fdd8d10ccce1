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

from labs.checking.output.lines import WORD, Printed, words_and_digits, words_in
from labs.checking.output.slots import Slot, slots_in

_ENOUGH_CASES = 10  # for a word in all of them to be wording, wherever it came from
_MOST_KEYS = 300  # beyond which the lines are data, whatever the source spells out

Key = tuple[str, ...]
_Seen = tuple[int, Printed]  # the case, and one of its lines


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
        self,
        outputs: Sequence[Sequence[Printed]],
        inputs: Sequence[str],
        literals: Collection[str],
        refusals: Collection[int] = (),
    ) -> None:
        """For each case, what the model printed and all that it was given.

        `refusals` are the cases in which it exits with a failure.
        """
        lines = [(at, e) for at, case in enumerate(outputs) for e in case if not e.is_prompt]
        self._literals, self._refusals = literals, refusals
        self._given = [set(words_in(text)) for text in inputs]
        self._everywhere = set(range(len(outputs)))
        self._asking = {at for at, case in enumerate(outputs) if any(e.is_early for e in case)}
        self.wording, self._labels = self._wording(lines)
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

    def _wording(self, lines: list[_Seen]) -> tuple[set[str], set[str]]:
        """The words that are not data, and among them those that come whatever is typed."""
        cases: dict[str, set[int]] = {}
        for case, line in lines:
            for word in words_in(line.text):
                cases.setdefault(word, set()).add(case)
        wording, labels = set(), set()
        for word, found in cases.items():
            unasked = sum(word not in self._given[case] for case in found)
            is_everywhere = found == self._everywhere and len(found) >= _ENOUGH_CASES
            if unasked and (word in self._literals or is_everywhere):
                wording.add(word)
                labels |= {word} if 2 * unasked > sum(word not in e for e in self._given) else set()
        return wording, labels

    def _key(self, case: int, line: Printed) -> Key:
        """A line whose only wording was also its input has echoed that."""
        key = tuple(word for word in words_in(line.text) if word in self.wording)
        return () if self._given[case] - self._labels >= set(key) else key

    def _is_a_refusal(self, group: list[_Seen]) -> bool:
        """Such as `Too few arguments`, or the `Invalid` before a second try. It is no answer."""
        is_asked_again = all(line.asks_next for _, line in group)
        is_always = {case for case, _ in group} == self._everywhere
        return (is_asked_again and not is_always) or all(at in self._refusals for at, _ in group)

    def _groups(self, lines: list[_Seen]) -> Iterator[tuple[Key, list[_Seen]]]:
        """Each kind's lines, with the words that they all have."""
        by_key: dict[Key, list[_Seen]] = {}
        for case, line in lines:
            by_key.setdefault(self._key(case, line), []).append((case, line))
        if len(by_key) > _MOST_KEYS:
            yield (), lines
            return
        cases = {key: {case for case, _ in group} for key, group in by_key.items()}
        family = {key: [key] for key in by_key}
        answers = [key for key, group in by_key.items() if not self._is_a_refusal(group)]
        for one, other in combinations(answers, 2):
            # `Tip` and `Total with tip` come together, where `Grade A` stands in for `Grade B`.
            come_together = cases[one] <= cases[other] or cases[other] <= cases[one]
            if family[one] is not family[other] and _are_alike(one, other) and not come_together:
                family[one] += family[other]
                family |= dict.fromkeys(family[other], family[one])
        for keys in {id(each): each for each in family.values()}.values():
            yield _shared(keys), [seen for key in keys for seen in by_key[key]]

    def _is_one_word_answer(self, group: list[_Seen]) -> bool:
        """Such as `Valid` or `Fizz`."""
        if not all(re.fullmatch(rf"\W*{WORD}\W*", line.text) for _, line in group):
            return False
        counts = Counter(case for case, _ in group)
        is_constant = set(counts) == self._everywhere and len(set(counts.values())) == 1
        is_opening = all(line.is_early for _, line in group)
        return not (is_constant or is_opening or self._is_a_refusal(group))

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
        cases = {case for case, _ in group}
        is_labelled, repeats = bool(words), len(cases) < len(group)
        parts: list[str | Slot] = []
        columns = []
        for at, texts in enumerate(regions):
            fixed = words_and_digits(texts[0])  # such as `100` in `out of 100`
            is_meant = cases == self._everywhere or all(each in self._literals for each in fixed)
            if is_labelled and self.varies and is_meant and len({*map(_squeezed, texts)}) == 1:
                parts += fixed
            else:
                for slot, answers in slots_in(
                    texts, self.wording, is_labelled=is_labelled, repeats=repeats
                ):
                    parts.append(slot)
                    columns.append(answers)
            parts += words[at : at + 1]
        rows = [(case, [each[at] for each in columns]) for at, (case, _) in enumerate(group)]
        kind = Kind(parts, rows)
        for (case, answers), (_, line) in zip(rows, group, strict=True):
            self.items[case].append(Item(kind, answers, line))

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


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold()
