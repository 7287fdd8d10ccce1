"""A program's statements, in one form for every language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

# "declaration" is C's. "other" is all that has no value of its own: an import, a `try`, a class.
Kind = Literal[
    "def", "if", "elif", "switch", "while", "for", "return", "jump", "plain", "declaration", "other"
]
Place = tuple[str, int]  # a file, and a line

NAME = r"[^\W\d]\w*+"
_TARGETS = r"([\w ,]++)(?::[^=]++)?=(?!=)|for\s([\w ,()]+?)\sin\b|for\s*\(([\w &]++):"
_ASSIGNED = rf"\b({NAME})(?:\[[^=;]*\])?\s*+(?:[-+*/%|&]|//)?=(?!=)"
_CHANGED_IN_PLACE = (
    rf"\b({NAME})(?:\[[^;]*?\])?(?:\+\+|--|\.(?:append|add|extend|insert|pop|remove|clear|erase"
    rf"|sort|reverse|push_back|pop_back|emplace_back|update)\()|(?:\+\+|--|>>|shuffle\(|, *&)\s*+"
    rf"(?:self\.)?({NAME})"
)
_KEYWORDS = frozenset(
    "and auto bool char const def double elif else false False float for if in int is long None "  # noqa: SIM905
    "not or return self std str string true True unsigned void while".split()
)
_DRAWS = (
    r"\b(rand|randint|randrange|random|randbelow|choices?|sample|uniform|shuffle)\s*\("
    r"|_distribution\b|\.random\b"
)
_SEEDS = r"\b(srand\w*|seed|Random|mt19937\w*|default_random_engine)\b[ \w]*[({]|\.seed\b"
_LONGEST = 400  # characters of one statement that are looked at


@dataclass(frozen=True, eq=False)
class File:
    name: str
    text: str
    code: str  # the same, with its comments and the insides of its strings blanked
    is_c: bool


@dataclass(eq=False)
class Statement:
    file: File
    kind: Kind
    span: slice  # of its file, with all of its blocks
    head: slice  # without them
    value: slice | None = None  # its test, what it returns or starts with, or else all of it
    name: str = ""  # of a "def"
    blocks: list[list["Statement"]] = field(default_factory=list)  # the second is an `else`
    parent: "Statement | None" = None
    block: list["Statement"] = field(default_factory=list)  # the one that it is in

    @cached_property
    def line(self) -> int:
        return self.file.text.count("\n", 0, self.head.start) + 1

    @property
    def place(self) -> Place:
        return self.file.name, self.line

    @property
    def text(self) -> str:
        return self.file.text[self.span]

    @property
    def margin(self) -> str:
        """What stands before it on its line."""
        return self.file.text[: self.span.start].rpartition("\n")[2]

    @cached_property
    def code(self) -> str:
        return " ".join(self.file.code[self.head].split())[:_LONGEST]

    @property
    def is_loop(self) -> bool:
        return self.kind in ("while", "for")

    @property
    def decides(self) -> bool:
        return self.is_loop or self.kind in ("if", "elif", "switch")

    @property
    def draws(self) -> bool:
        """A random number."""
        return bool(re.search(_DRAWS, self.code))

    @property
    def seeds(self) -> bool:
        return bool(re.search(_SEEDS, self.code))

    def around(self) -> Iterator["Statement"]:
        """Those that hold it, innermost first."""
        outer = self.parent
        while outer:
            yield outer
            outer = outer.parent

    def inside(self) -> Iterator["Statement"]:
        """Itself, and all that it holds."""
        yield self
        for block in self.blocks:
            for each in block:
                yield from each.inside()

    @cached_property
    def function(self) -> "Statement | None":
        return next((each for each in (self, *self.around()) if each.kind == "def"), None)

    @property
    def loop(self) -> "Statement | None":
        """The innermost one that it is in."""
        outer = next((each for each in self.around() if each.is_loop or each.kind == "def"), None)
        return outer if outer and outer.is_loop else None

    @cached_property
    def writes(self) -> list[str]:
        code = self.code
        if self.kind == "def":
            listed = code.partition("(")[2].rpartition(")")[0].split(",")
            named = (_names(re.split(r"=|(?<!:):(?!:)", each)[0]) for each in listed)
            return [each[-1] for each in named if each]
        if self.kind == "other":
            return []
        if targets := re.match(_TARGETS, code):
            code = code[targets.end() :]
        first = _names(" ".join(filter(None, targets.groups()))) if targets else []
        if self.file.is_c:  # or else an `=` within brackets only names an argument
            first += re.findall(_ASSIGNED, code)
        elif assigned := re.match(rf"[\w.]*?{_ASSIGNED}", self.code):
            first.append(assigned[1])
        return [*dict.fromkeys([*first, *map("".join, re.findall(_CHANGED_IN_PLACE, self.code))])]

    @cached_property
    def reads(self) -> list[str]:
        if self.kind in ("def", "other"):
            return []
        targets = re.match(_TARGETS, self.code)
        rest = self.code[targets.end() :] if targets else self.code
        return _names(re.sub(rf"\b{NAME}\s*+=(?!=)", "", rest))


def _names(code: str) -> list[str]:
    return [name for name in dict.fromkeys(re.findall(rf"\b{NAME}", code)) if name not in _KEYWORDS]
