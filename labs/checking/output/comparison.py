"""Whether each case's output is right, and if not, where it first parts from the model's."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Literal, NamedTuple

from labs.checking.games.transcript import screen_lines
from labs.checking.output.lines import Pieces, lines_of
from labs.checking.output.numbers import Rounding, decimals_of, has_every_digit, is_number, value_of

if TYPE_CHECKING:
    from labs.checking.output.layout import Item
    from labs.checking.output.reading import Mention, Page

Literals = Callable[[], Collection[str]]  # the words that a program's source spells out


class Outputs(NamedTuple):
    """Of one case."""

    got: Pieces
    wanted: Pieces
    given: str  # all of its input
    rounding: Rounding
    is_exact: bool = False
    is_refusal: bool = False  # the model exits with a failure


# An answer differs in its value, or only in one of the next three ways. Or a line is amiss.
What = Literal[
    "answer", "decimals", "capitals", "spacing", "missing", "extra", "second", "blank",
    "words", "left out", "order", "letter",
]  # fmt: skip


class Mismatch(NamedTuple):
    """Rows count the lines of a transcript. One is None where that side has nothing."""

    what: What
    got_row: int | None
    wanted_row: int | None
    got: str = ""
    wanted: str = ""

    @property
    def is_wording(self) -> bool:
        """If so, the answers are right."""
        return self.what in ("words", "left out", "order", "letter")


def compare_outputs(
    cases: Sequence[Outputs], own: Literals, models: Literals
) -> list[Mismatch | None]:
    """These must be all the cases that print alike, since they show what is wording."""
    if all(case.got == case.wanted for case in cases):
        return [None] * len(cases)
    if any(has_every_digit(piece) for case in cases for piece in case.wanted):
        cases = [each._replace(rounding=each.rounding._replace(rounds=False)) for each in cases]
    found = _by_meaning(cases, own, models)
    for at, case in enumerate(cases):
        if case.is_exact and (difference := to_the_letter(case.got, case.wanted, case.rounding)):
            is_wrong = (mismatch := found[at]) and not mismatch.is_wording
            found[at] = mismatch if is_wrong else difference
        elif case.is_exact:
            found[at] = None
    return found


def to_the_letter(got: Pieces, wanted: Pieces, rounding: Rounding) -> Mismatch | None:
    """The first line that differs. Where the questions come is free."""
    lines = zip_longest(_whole_lines(got), _whole_lines(wanted), fillvalue=(None, ""))
    for (got_row, one), (wanted_row, other) in lines:
        if not rounding.same_text(one, other):
            return Mismatch("letter", got_row, wanted_row, one, other)
    return None


def _whole_lines(pieces: Pieces) -> Iterator[tuple[int | None, str]]:
    """Each with its new line, and the first row that it has text on."""
    row, first, begun = 0, 0, ""
    for piece in pieces:
        *ended, rest = screen_lines(piece)
        for text in ended:
            yield first if begun else row, f"{begun}{text}\n"
            row, begun = row + 1, ""
        first, begun, row = first if begun else row, begun + rest, row + 1
    if begun:
        yield first, begun


def _by_meaning(cases: Sequence[Outputs], own: Literals, models: Literals) -> list[Mismatch | None]:
    got, wanted = lines_of([each.got for each in cases]), lines_of([each.wanted for each in cases])
    said = (
        [[(e.text, e.blanks_above or 0) for e in case if not e.is_prompt] for case in side]
        for side in (got, wanted)
    )
    if list.__eq__(*said):
        return [None] * len(cases)
    from labs.checking.output.layout import Layout
    from labs.checking.output.reading import Page, Reader

    refusals = [at for at, case in enumerate(cases) if case.is_refusal]
    layout = Layout(wanted, [each.given for each in cases], models(), refusals)
    pages = [
        Page(lines, items, case.given, case.rounding)
        for lines, items, case in zip(got, layout.items, cases, strict=True)
    ]
    reader = Reader(layout, pages, own())
    mentions = [reader.mentions(page) for page in pages]
    unsaid = {kind for kind in layout.kinds if kind.is_steady}
    unsaid -= {each.form.kind for case in mentions for each in case}
    found = []
    for page, seen in zip(pages, mentions, strict=True):
        left_out = next((item for item in page.items if item.kind in unsaid), None)
        mismatch = _mismatch(page, seen, [item for item in page.items if item.kind not in unsaid])
        if not mismatch or mismatch.is_wording:
            mismatch = _stray_none(page) or mismatch
        if left_out and not mismatch:
            mismatch = Mismatch("left out", None, left_out.line.row, "", left_out.line.text)
        found.append(mismatch)
    return found


def _stray_none(page: "Page") -> Mismatch | None:
    """It is nobody's own text: it comes of printing a function that returns nothing."""
    strays = [line for line in page.lines if line.text == "None"]
    is_due = any("none" in item.line.text.lower() for item in page.items)
    return Mismatch("extra", strays[0].row, None, "None") if strays and not is_due else None


def _mismatch(page: "Page", seen: "list[Mention]", items: "list[Item]") -> Mismatch | None:
    plain = [each for each in seen if not each.is_aside]
    mismatch = _in_turn(page, plain, items)
    if mismatch and not mismatch.is_wording and len(plain) < len(seen):
        mismatch = _in_turn(page, seen, items)
    if (
        not mismatch
        or mismatch.is_wording
        or any(e.kind.repeats or not e.kind.words for e in items)
    ):
        return mismatch
    # Each line has a label of its own, so in another order they would still say the same.
    places = {item.kind: at for at, item in enumerate(items)}
    in_order = _in_turn(
        page, sorted(seen, key=lambda each: places.get(each.form.kind, len(items))), items
    )
    if in_order and not in_order.is_wording:
        return mismatch if mismatch.got_row and mismatch.wanted_row else in_order
    return Mismatch("order", plain[0].line.row if plain else None, items[0].line.row)


def _in_turn(page: "Page", seen: "list[Mention]", items: "list[Item]") -> Mismatch | None:
    done, reworded, near = 0, None, None
    may_repeat: list[Item] = []
    for at, mention in enumerate(seen):
        due = items[done] if done < len(items) else None
        if due and page.gives(mention, due):
            blanks = mention.line.blanks_above, due.line.blanks_above
            is_next_row = done and items[done - 1].kind is due.kind and not mention.form.words
            if is_next_row and None not in blanks and blanks[0] != blanks[1]:
                return Mismatch(
                    "blank", mention.line.row, due.line.row, str(blanks[0]), str(blanks[1])
                )
            if mention.form.has_other_words:
                texts = mention.line.text, due.line.text
                reworded = reworded or Mismatch("words", mention.line.row, due.line.row, *texts)
            may_repeat += [due] if due.kind.slots and not due.kind.repeats else []
            done, near = done + 1, None
        elif again := next((item for item in may_repeat if page.gives(mention, item)), None):
            may_repeat.remove(again)
        elif not mention.is_aside:
            return _wrong(page, seen[at:], items, done)
        elif due and mention.form.kind is due.kind and not mention.line.is_prompt:
            near = mention
    if done < len(items):
        return _wrong(page, [near] if near else [], items, done)
    return reworded


def _wrong(page: "Page", rest: "list[Mention]", items: "list[Item]", done: int) -> Mismatch:
    """`rest` begins with the first mention that is not due, after `done` items were right."""
    due = items[done:]
    if not rest:
        return Mismatch("missing", None, due[0].line.row, "", due[0].line.text)
    mention, kind = rest[0], rest[0].form.kind
    plain = [each for each in rest if not each.is_aside]
    spare = plain[1 : max(len(plain) - len(due), 0) + 1]
    comes_later = due and any(page.gives(each, due[0]) for each in spare)
    if not due or comes_later or (kind is not due[0].kind and len(plain) > len(due)):
        is_second = kind.slots and not kind.repeats and any(item.kind is kind for item in items)
        return Mismatch(
            "second" if is_second else "extra", mention.line.row, None, mention.line.text
        )
    item = due[0]
    if len(plain) < len(due) and any(page.gives(mention, each) for each in due[1:4]):
        return Mismatch("missing", None, item.line.row, "", item.line.text)
    texts = mention.line.text, item.line.text
    if kind is item.kind:
        pairs = zip(kind.slots, mention.answers, item.answers, strict=True)
        slot, got, wanted = next(each for each in pairs if not page.is_same(*each))
        if mention.form.words:
            got = re.sub(r"^[:=,] ?", "", got).removesuffix(slot.edges[1])
        texts = got, wanted
    return Mismatch(_how_it_differs(*texts), mention.line.row, item.line.row, *texts)


def _how_it_differs(got: str, wanted: str) -> What:
    if is_number(got) and is_number(wanted):
        fewer, more = sorted([decimals_of(got), decimals_of(wanted)])
        allowed = 0.51 * 10**-fewer if fewer else 0  # 7 for 7.25 has lost more than its format
        is_same_value = abs(value_of(got) - value_of(wanted)) <= allowed
        return "decimals" if is_same_value and fewer < more else "answer"
    if "".join(got.split()) == "".join(wanted.split()):
        return "spacing"
    return "capitals" if got.casefold().split() == wanted.casefold().split() else "answer"
