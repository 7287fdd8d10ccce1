"""What each line of a program does, read roughly and alike in both languages."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from labs.checking.languages import language_of

Kind = Literal["header", "test", "loop", "return", "jump", "setup", "plain"]

_LONGEST = 400  # characters of one statement that are looked at
_PYTHON_TEXT = (
    r"#[^\n]*+|(?:\b([fF])[rR]?)?(?:'''.*?(?:'''|\Z)|\"\"\".*?(?:\"\"\"|\Z)"
    r"|'(?:[^'\\\n]|\\.)*+'?|\"(?:[^\"\\\n]|\\.)*+\"?)"
)
_KINDS: dict[Kind, str] = {
    "loop": r"\W*(while|for)\b",
    "test": r"\W*(else\s+)?(if|elif|switch|match)\b|.+\bif\b.*\belse\b|.*\?.*:",
    "return": r"(.*\W)?return\b",
    "jump": r"(break|continue)\b",
    "header": r"def\b",
    "setup": r"(import|from|class|global|try|pass|using)\b|[@#]|[\W_]*$|\W*(else|do)\W*$",
}
_NAME = r"[^\W\d]\w*+"
_ASSIGNED = rf"\b({_NAME})(?:\[[^=;]*\])?\s*+(?:[-+*/%|&]|//)?=(?!=)"
_CHANGED_IN_PLACE = (
    rf"\b({_NAME})(?:\[[^;]*?\])?(?:\+\+|--|\.(?:append|add|extend|insert|pop|remove|clear|erase"
    rf"|sort|reverse|push_back|pop_back|emplace_back|update)\()|(?:\+\+|--|>>|shuffle\()\s*+"
    rf"(?:self\.)?({_NAME})"
)
_PASSING_ON = r"return \w++;?|(?:return |[\w ]++= *+)?(?!print)\w++\([\w, ]*+\);?"
_KEYWORDS = frozenset(
    "and auto bool char const def double elif else false False for if in int is long None not or "  # noqa: SIM905
    "return self std str string true True unsigned void while".split()
)


class Statement(NamedTuple):
    line: int  # its first
    code: str  # with no comment, and nothing between its quotes
    kind: Kind
    function: str  # the one that it is in, or ""
    reads: frozenset[str]
    writes: frozenset[str]

    @property
    def passes_on(self) -> bool:
        """It only hands a value from one function to another."""
        return self.kind == "header" or bool(re.fullmatch(_PASSING_ON, self.code))

    @property
    def decides(self) -> bool:
        return self.kind in ("test", "loop")


@lru_cache(maxsize=16)
def statements(file: str, text: str) -> dict[int, Statement]:
    """For each line, the statement that it is part of."""
    is_cpp = language_of(file).is_compiled
    headers: dict[int, str] = {}
    if is_cpp:
        from labs.checking.running.cpp.source import code_of, definitions

        code = code_of(text)
        headers = {each.place.line: each.name for each in definitions({file: text})}
    else:
        code = re.sub(_PYTHON_TEXT, _blanked, text, flags=re.DOTALL)
    found: dict[int, Statement] = {}
    function, level, braces = "", 0, 0
    for lines, whole in _logical_lines(code, "([" if is_cpp else "([{"):
        short = whole.strip()[:_LONGEST]
        depth = braces if is_cpp else len(whole) - len(whole.lstrip())
        braces += whole.count("{") - whole.count("}")
        if short.strip("{") and depth <= level:
            function = ""
        defined = re.match(r"def\s+(\w+)", short)
        if name := headers.get(lines[0]) or (defined and defined[1]):
            function, level = name, depth
        kinds = (kind for kind, pattern in _KINDS.items() if re.match(pattern, short))
        kind: Kind = "header" if name else next(kinds, "plain")
        statement = Statement(lines[0], short, kind, function, *_names(short, kind))
        found |= dict.fromkeys(lines, statement)
    return found


def _blanked(found: re.Match[str]) -> str:
    """A string keeps only its line breaks, and the values that an f-string shows."""
    if found[0].startswith("#"):
        return ""
    values = " ".join(re.findall(r"\{([^{}\n]*+)\}", found[0])) if found[1] else ""
    shown = re.findall(r"\w+|[-+*/%]", values)
    return '("' + " ".join(shown) + "\n" * found[0].count("\n") + '")'


def _logical_lines(code: str, brackets: str) -> Iterator[tuple[range, str]]:
    """Lines, joined for as long as a bracket is open."""
    closing = brackets.translate(str.maketrans("([{", ")]}"))
    lines, first, depth = code.split("\n"), 0, 0
    for index, line in enumerate(lines):
        depth += sum(map(line.count, brackets)) - sum(map(line.count, closing))
        if (depth <= 0 and not line.endswith("\\")) or index == len(lines) - 1:
            yield range(first + 1, index + 2), " ".join(lines[first : index + 1])
            first, depth = index + 1, 0


def _names(code: str, kind: Kind) -> tuple[frozenset[str], frozenset[str]]:
    """Those that it reads, and those that it gives a value."""

    def names(text: str) -> frozenset[str]:
        return frozenset(re.findall(rf"\b{_NAME}", text)) - _KEYWORDS

    if kind == "header":
        return frozenset(), names(code.partition("(")[2].partition(")")[0])
    targets = re.match(r"([\w ,]++)=(?!=)|for\s([\w ,()]+?)\sin\b|for\s*\(([\w &]++):", code)
    writes = names(" ".join(filter(None, targets.groups()))) if targets else frozenset()
    writes |= {*re.findall(_ASSIGNED, code), *map("".join, re.findall(_CHANGED_IN_PLACE, code))}
    rest = code[targets.end() :] if targets else code
    return names(re.sub(rf"\b{_NAME}\s*+=(?!=)", "", rest)), writes
