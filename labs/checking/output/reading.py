"""Finding the answers in a student's output, in the model's words or in their own."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from labs.checking.output.forms import ASKS, Form, Part, forms_seen
from labs.checking.output.layout import Item, Kind, Layout, comes_in
from labs.checking.output.lines import Printed, words_in
from labs.checking.output.numbers import Rounding, tokens_of
from labs.checking.output.slots import Slot

_MOST_FORMS = 8  # that are learnt for one kind of line
_EXAMPLES = 6  # cases that are looked through for each


class Mention(NamedTuple):
    """A place where the student prints a line of some kind."""

    form: Form
    answers: Sequence[str]
    line: Printed
    place: int
    is_aside: bool  # as in a prompt: it may give an answer, but is never held against them


class Page:
    """What a student printed in one case, beside what is expected."""

    def __init__(
        self, lines: Sequence[Printed], items: Sequence[Item], given: str, rounding: Rounding
    ) -> None:
        """`given` is all of the case's input."""
        # A flood of output is wrong already, and must not make the reading slow.
        widest = 2 * max([150, *(len(item.line.text) for item in items)])
        self.lines = lines[: 2 * len(items) + 300]
        self.items, self.given, self.rounding = items, given, rounding
        texts = [f"{each.text[:widest]}{ASKS * each.is_prompt}\n" for each in self.lines]
        self.text, self._starts = "".join(texts), [0, *accumulate(map(len, texts))]
        self._found: dict[Form, list[re.Match[str]]] = {}

    def matches(self, form: Form) -> list[re.Match[str]]:
        if form not in self._found:
            found = [
                each for each in form.pattern.finditer(self.text, 0, len(self.text) - 1) if each[0]
            ]
            if form.nth is not None:
                found = [e for e in found if not self.line_at(e.start()).is_early][form.nth :][:1]
            self._found[form] = found
        return self._found[form]

    def line_at(self, place: int) -> Printed:
        return self.lines[bisect_right(self._starts, place) - 1]

    def copies(self) -> Iterator[tuple[Item, int]]:
        """Lines that are just as the model has them, and where each starts."""
        by_text = {item.line.text: item for item in self.items}
        for line, start in zip(self.lines, self._starts, strict=False):
            if line.text in by_text:
                yield by_text[line.text], start

    def gives(self, mention: Mention, item: Item) -> bool:
        return mention.form.kind is item.kind and all(
            map(self.is_same, item.kind.slots, mention.answers, item.answers)
        )

    def is_same(self, slot: Slot, got: str, wanted: str) -> bool:
        if slot.is_number or got == wanted:
            return self.rounding.same_text(got, wanted)
        tokens, right = tokens_of(got), tokens_of(wanted)
        for start in range(len(tokens) - len(right) + 1):
            before, after = tokens[:start], tokens[start + len(right) :]
            if not self._is_free(slot, "".join(before), 0):
                break
            is_whole = self._is_free(slot, "".join(after), 1) and after[:1] not in (["+"], ["-"])
            if is_whole and self.rounding.same_tokens(tokens[start : start + len(right)], right):
                return True
        return False

    def _is_free(self, slot: Slot, edge: str, side: int) -> bool:
        """Punctuation beside an answer is, unless it could be left over from the data.

        The last comma of `a, b, c,` could, and so could spaces that were typed around a name.
        """
        marks, own = edge.replace(" ", ""), slot.edges[side]
        if slot.keeps_margin and side == 0 and not marks and edge not in ("", own):
            return False
        # One space between two parts of a line is not in its edge.
        is_spaced = edge.startswith(" ") if side else edge == " " or edge.endswith("  ")
        if re.search(r"\w", marks) or (is_spaced and re.search(r"(?m)^ | $", self.given)):
            return not re.search(r"\w", marks) and edge == own
        extra = Counter(marks) - Counter(own) - Counter(":" * (1 - side))
        return not any(self._may_be_data(slot, mark, extra[mark], side) for mark in extra)

    def _may_be_data(self, slot: Slot, mark: str, count: int, side: int) -> bool:
        beside_a_word = rf"{re.escape(mark)}(?!\S)" if side else rf"(?<!\S){re.escape(mark)}"
        only_ends_a_sentence = mark in ".!'\"" and count == 1
        is_typed = re.search(beside_a_word, self.given) is not None
        return is_typed or (mark in slot.alphabet and not only_ends_a_sentence)


class _Tally(NamedTuple):
    """How well some forms read one kind of line."""

    hits: int
    surplus: int  # how many more are read than are due
    lacking: list[tuple[Page, Item]]  # the first that is not found, on each page


class Reader:
    """Reads one program's pages. It learns the program's own wording from all of them."""

    def __init__(self, layout: Layout, pages: Sequence[Page], literals: Collection[str]) -> None:
        """`literals` are the words that the student's source spells out."""
        self.layout, self.pages, self.literals = layout, pages, literals
        self._own = {kind: Form(kind, kind.parts) for kind in layout.kinds}
        self._constant = _in_all([line.text for line in page.lines] for page in pages)
        self._expected = _in_all([item.line.text for item in page.items] for page in pages)
        self.forms = list(self._own.values())
        self._read: dict[Page, list[Mention]] = {}  # by the forms learnt so far
        for kind in sorted(layout.kinds, key=lambda kind: (not kind.slots, -len(kind.words))):
            for _ in range(_MOST_FORMS):
                if not (form := self._better_form(kind)):
                    break
                self.forms.append(form)
                self._read.clear()

    def mentions(self, page: Page) -> list[Mention]:
        if page not in self._read:
            self._read[page] = self._mentions(page, self.forms)
        return self._read[page]

    def _mentions(self, page: Page, forms: Sequence[Form]) -> list[Mention]:
        """In order. Where two forms fit the same text, the one with more to go on has it."""
        found, taken = [], bytearray(len(page.text))

        def add(form: Form, answers: Sequence[str], spans: list[tuple[int, int]]) -> None:
            if not any(1 in taken[start : max(end, start + 1)] for start, end in spans):
                for start, end in spans:
                    taken[start : max(end, start + 1)] = b"\1" * max(end - start, 1)
                line = page.line_at(max(spans[-1][0], spans[-1][1] - 1))
                is_aside = line.is_prompt or line.is_early or self._is_chatter(form, answers, line)
                # A prompt that says `odd or even?` in every case has answered none of them.
                if not (is_aside and line.text in self._constant) or self._always(page, form.kind):
                    found.append(Mention(form, answers, line, spans[0][0], is_aside))

        for item, start in page.copies():
            add(self._own[item.kind], item.answers, [(start, start + len(item.line.text))])
        for form in sorted(forms, key=_precedence):
            for match in page.matches(form):
                spans = [match.span(group + 1) for group in range(len(match.groups()))]
                add(form, match.groups(), spans or [match.span()])
        return sorted(found, key=lambda mention: mention.place)

    def _always(self, page: Page, kind: Kind) -> bool:
        return any(item.kind is kind and item.line.text in self._expected for item in page.items)

    def _is_chatter(self, form: Form, answers: Sequence[str], line: Printed) -> bool:
        """Whether a slot that takes any text has only met other text of the student's."""
        kind = form.kind
        for slot, answer in zip(kind.slots, answers, strict=True):
            if slot.is_number:
                continue
            foreign = [
                w for w in words_in(answer) if w in self.literals and w not in kind.answer_words
            ]
            if form.words:  # `Grade points: 4` has another label than `Grade: A`
                is_labelled = re.match(r"[:=]", answer) and line.text not in self._constant
                return bool(foreign) and not is_labelled
            is_drawn, is_drawing = (
                not re.search(r"\w", it) for it in (answer, "".join(slot.alphabet))
            )
            if foreign or (is_drawing and not is_drawn):
                return True
            if is_drawn and slot.alphabet.isdisjoint(answer.replace(" ", "")):
                return True
        return False

    def _better_form(self, kind: Kind) -> Form | None:
        """The one that finds the most answers of this kind that are not found yet."""
        before = self._tally(kind)
        lacking = before.lacking
        barred = kind.answer_words & self.layout.wording
        proposed: Counter[tuple[Part, ...]] = Counter()
        for page, item in lacking[:: len(lacking) // _EXAMPLES + 1]:
            seen = forms_seen(item, page.text, self.literals, barred, page.rounding)
            proposed.update(dict.fromkeys(seen, 1))
        best, most = None, (0, False)
        forms = [Form(kind, parts) for parts, _ in proposed.most_common(12)]
        if kind.words and not kind.repeats:
            unlabelled = (form.parts for form in forms[:] if not form.words)
            forms += [Form(kind, parts, nth) for parts in unlabelled for nth in range(_MOST_FORMS)]
        for form in (each for each in forms if not self._is_misleading(each)):
            after = self._tally(kind, form)
            hits, surplus = after.hits - before.hits, after.surplus - before.surplus
            uses = sum(
                not p.line_at(e.end() - 1).is_early for p in self.pages for e in p.matches(form)
            )
            is_likely = 2 * hits > uses or (
                isinstance(form.parts[-1], Slot) and not form.has_other_words
            )
            if is_likely and hits > surplus and (hits - surplus, not form.has_other_words) > most:
                best, most = form, (hits - surplus, not form.has_other_words)
        return best

    def _is_misleading(self, form: Form) -> bool:
        """The right answer under another answer's label is a wrong one."""
        if not form.has_other_words:
            return False
        if len(form.kind.slots) > 1 and {*form.kind.words} <= {*form.words}:
            return True
        # A line in every case is no message for some of them, and one that is always due costs
        # its point whether it is reworded or left out.
        is_everywhere = self.layout.varies and all(page.matches(form) for page in self.pages)
        if not form.kind.slots and (form.kind.is_steady or is_everywhere):
            return True
        others = (kind.words for kind in self.layout.kinds if kind is not form.kind)
        return any(words and comes_in(words, form.words) for words in others)

    def _tally(self, kind: Kind, on_trial: Form | None = None) -> _Tally:
        hits, surplus, lacking = 0, 0, []
        for page in self.pages:
            read = (
                self._mentions(page, [*self.forms, on_trial]) if on_trial else self.mentions(page)
            )
            mentions = [each for each in read if each.form.kind is kind]
            items, unfound = [item for item in page.items if item.kind is kind], []
            for item in items:
                near = mentions[:20]  # enough to pass over a few stray lines
                if found := next((each for each in near if page.gives(each, item)), None):
                    mentions.remove(found)
                else:
                    unfound.append((page, item))
            hits += len(items) - len(unfound)
            surplus += max(0, sum(not each.is_aside for each in mentions) - len(unfound))
            lacking += unfound[:1]
        return _Tally(hits, surplus, lacking)


def _precedence(form: Form) -> tuple[bool, bool, int, int]:
    return not form.words, form.has_other_words, -len(form.words), -len(form.parts)


def _in_all(cases: Iterator[list[str]]) -> set[str]:
    return set.intersection(*map(set, cases))
