"""Reading C or C++ source roughly. Only the compiler's opinion of it can pass or fail a program."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from labs.checking.languages import Language, language_of
from labs.checking.mistakes import Finding, Mistake, SourceLine

Texts = dict[str, str]  # each of a program's files, by its name; the main one is first

_COMMENT = r"//(?:[^\n\\]|\\.)*+|/\*.*?(?:\*/|\Z)"
_LITERAL = (
    r'R"(\w{0,16})\(.*?(?:\)\1"|\Z)|"(?:[^"\\\n]|\\.)*+"?'
    r"|(?<![0-9])'(?:[^'\\\n]|\\.){1,8}'"
)
_SLOW_HEADERS = ("iostream", "random")
_EVERYTHING = "bits/stdc++.h"


class Place(NamedTuple):
    file: str
    line: int


class Definition(NamedTuple):
    place: Place
    name: str
    before_name: str  # its return type, more or less
    parameters: str
    body: slice  # of its file's text, with the braces


def language_in(sources: Texts) -> Language:
    return language_of(next(iter(sources)))


def finding_at(
    mistake: Mistake, sources: Texts, place: Place | None, note: str, **blanks: object
) -> Finding:
    blanks["language"] = language_in(sources).title
    if place is None:
        return mistake.finding(excerpt=(), where="", **blanks)
    return mistake.finding_at(SourceLine.of(sources, *place, note), **blanks)


@lru_cache(maxsize=64)
def code_of(text: str) -> str:
    """The text with comments blanked and only the quotes of its strings left, all in place."""

    def blank(found: re.Match[str]) -> str:
        spaces = re.sub(r"[^\n]", " ", found[0])
        return spaces if found[0][0] == "/" or len(spaces) < 2 else f'"{spaces[1:-1]}"'

    return re.sub(f"{_COMMENT}|{_LITERAL}", blank, text, flags=re.DOTALL)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def line_of(sources: Texts, place: Place) -> str:
    return "".join(sources[place.file].split("\n")[place.line - 1 : place.line])


def search(sources: Texts, pattern: str) -> Iterator[tuple[Place, re.Match[str]]]:
    for file, text in sources.items():
        for found in re.finditer(pattern, code_of(text)):
            yield Place(file, line_at(text, found.start())), found


def definitions(sources: Texts) -> Iterator[Definition]:
    header = r"\b(\w++)\s*+\(([^(){};]{0,300}+)\)\s*+(?:const\s*+|noexcept\s*+|->[^;{]{1,60}+)?\{"
    for place, found in search(sources, header):
        if found[1] not in ("if", "for", "while", "switch", "catch"):
            before = found.string[max(found.start() - 60, 0) : found.start()]
            start = found.end() - 1
            body = slice(start, partners(found.string).get(start, len(found.string)))
            yield Definition(place, found[1], re.split(r"[;{}]", before)[-1], found[2], body)


def may_be_function(name: str, sources: Texts) -> bool:
    return any(search(sources, rf"\b{name}\s*+(\(|=\s*+\[)"))


def joined_texts(sources: Texts) -> Iterator[tuple[Place, str, str]]:
    """Short texts in a list with no comma between them: where, the list's name, and the texts."""
    for place, found in search(sources, r'\b(\w++)\s*+(?:\[\w*+\]\s*+)?=?\s*+\{([\s",]++)\}'):
        text, items = (
            sources[place.file],
            re.compile(r'" *+"').finditer(found.string, *found.span(2)),
        )
        for first, second in pairwise(items):
            is_short = len(first[0] + second[0]) <= 24
            if (
                is_short
                and "," in found[2]
                and "," not in found.string[first.end() : second.start()]
            ):
                written = " and ".join(text[slice(*each.span())] for each in (first, second))
                yield Place(place.file, line_at(text, first.start())), found[1], written


def other_units(sources: Texts, main: str) -> list[str]:
    """The files to compile apart: not those included whole, nor another step's program."""
    included = re.findall(r'#\s*include\s*"(?:[^"\n]*/)?([^"\n/]+)"', "\n".join(sources.values()))
    return [
        name
        for name, text in sources.items()
        if name != main and name.endswith(language_of(main).suffix)
        if name.rpartition("/")[2] not in included
        if not any(each.name == "main" for each in definitions({name: text}))
    ]


def slow_headers(text: str) -> list[str]:
    """Those worth precompiling that it includes before any code, so no missing one is hidden."""
    leading = []
    for line in filter(None, map(str.strip, code_of(text).split("\n"))):
        found = re.fullmatch(r"#\s*include\s*<([\w/+.]+)>", line)
        if found:
            leading.append(found[1])
        elif not re.fullmatch(r"#\s*(pragma .*|define _CRT_\w+.*)", line):
            break
    return [_EVERYTHING] if _EVERYTHING in leading else [h for h in _SLOW_HEADERS if h in leading]


@lru_cache(maxsize=8)
def partners(code: str) -> dict[int, int]:
    """From the offset of each round bracket or brace that opens, to just past its partner."""
    partner, opened = {}, []
    for bracket in re.finditer(r"[(){}]", code):
        if bracket[0] in "({":
            opened.append(bracket.start())
        elif opened:
            partner[opened.pop()] = bracket.end()
    return partner


def enclosing_loops(sources: Texts, place: Place) -> list[tuple[str, Place]]:
    """The keyword and first line of each loop around a line, innermost first."""
    code = code_of(sources[place.file])
    partner = partners(code)
    lines = code.split("\n")
    line_start = sum(len(line) + 1 for line in lines[: place.line - 1])
    line_end = line_start + len("".join(lines[place.line - 1 : place.line]))
    loops = []
    for found in re.finditer(r"\b(while|for)\s*+(?=\()|\b(do)\b", code[:line_end]):
        body = found.end() if found[2] else partner.get(found.end(), len(code))
        body += len(code[body : body + 500]) - len(code[body : body + 500].lstrip())
        end = partner.get(body, 0) if code.startswith("{", body) else code.find(";", body) + 1
        if end > line_start:
            loops.append((found[1] or found[2], found.start()))
    return [(word, Place(place.file, line_at(code, start))) for word, start in loops[:-9:-1]]
