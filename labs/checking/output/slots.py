"""The answers that stand between two words of a line, less the punctuation that they all have."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from labs.checking.output.lines import WORD, words_in
from labs.checking.output.numbers import NUMBER, is_number
from labs.text import common_start

_ITEM = re.compile(rf"{NUMBER}|{WORD}(?:[ '-]{WORD})*")
_PADDING = re.compile(r"^([^\w\s]*)\s+(?=[-$£€]?\w)")
_SPACED_GAP = re.compile(r"([^\w\s]*\s+(?:[^\w\s]+\s+)*[$£€(]?)")


class Slot(NamedTuple):
    is_number: bool
    alphabet: frozenset[str]  # every character of its answers
    edges: tuple[str, str]  # the model's punctuation before and after it
    may_be_empty: bool
    keeps_margin: bool  # spaces at the start of its line are part of the answer


def slots_in(
    texts: Sequence[str], wording: Set[str], *, is_labelled: bool, repeats: bool
) -> Iterator[tuple[Slot, list[str]]]:
    """Each slot, and its answer in each text. The texts are one part of every line of a kind.

    From `: $5, 2` and `: $12, 1` come two slots, with the answers 5 and 12, and 2 and 1.
    """
    if is_labelled:  # spaces that line a column up are no part of what stands in it
        texts = [_PADDING.sub(r"\1 ", each) for each in texts]
    left = right = ""
    if is_labelled or all(re.search(r"\w", each) for each in texts):  # a drawing is all answer
        left = common_start(*(re.split(rf"{NUMBER}|\w", each)[0] for each in texts))
        right = common_start(*(re.split(r"\w", each[len(left) :][::-1])[0] for each in texts))[::-1]
    middles = (each[len(left) : len(each) - len(right)] for each in texts)
    answers = [_trimmed(each, wording, is_labelled) for each in middles]
    if not any(answers):
        return
    columns = _columns(answers)
    is_drawn = repeats or not all(re.match(r"\S*\w", each) for each in answers)
    keeps_margin = is_drawn and not is_labelled and len(columns) == 1
    for column in columns:
        is_numeric = all(map(is_number, column)) and not keeps_margin
        alphabet = frozenset("".join(column))
        yield Slot(is_numeric, alphabet, (left, right), not all(column), keeps_margin), column


def _trimmed(answer: str, wording: Set[str], is_labelled: bool) -> str:
    """`You win!` and `You lose.` differ in a word. Their last marks are only wording."""
    words = set(words_in(answer))
    if words and words <= wording:
        answer = answer.rstrip(".! ").lstrip(":,= " if is_labelled else "")
    return answer.strip() if is_labelled and re.search(r"\w", answer) else answer.rstrip()


def _columns(answers: list[str]) -> list[list[str]]:
    """`Ann: 12` is two slots, if every answer is a name and a number with just that between."""
    shapes = {_ITEM.sub(lambda item: "#" if is_number(item[0]) else "w", each) for each in answers}
    rows = [_split_at_numbers(answer) for answer in answers]
    if len(shapes) > 1 or len({*map(len, rows)}) > 1:
        return [answers]
    return [list(column) for column in zip(*rows, strict=True)]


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
