"""Making a variable that is never set show itself.

The compiler fills every unset variable with one pattern. That hides some bugs: two counters start
equal, so their difference is right, and a flag is false by luck. So each plain declaration of a
local variable is followed by a call that gives it a value of its own (runtime/unset.h).
A program that sets its variables before it reads them cannot tell.
"""

import re

from labs.checking.running.cpp.source import Texts, code_of

_BUILT_IN = r"(?:(?:unsigned|signed|short|long|int|char|bool|float|double|size_t|time_t)\s++)++"
_BARE = re.compile(r"\s*+(\w++)\s*+(?:\[\s*+(?:\d++|[A-Z_]{2,}+)\s*+\]\s*+)*+")
_OPENS_FUNCTION = re.compile(r"\)\s*+(?:const\s*+|noexcept\s*+|->[\w:<>\s]++)*+$")
_OPENS_TYPE = re.compile(r"\b(?:struct|class|union|enum|namespace)\b[^()]*+$")
_SEEDING = r"\b(?:srand\w*|\w*[sS]eed\w*|mt19937\w*|\w+_engine)\b[^;{]{0,200}+"
_LONGEST = 500  # characters of one statement that are looked at


def with_unset_values(sources: Texts) -> Texts:
    """The files that need such calls, with the calls put in. Every line keeps its number."""
    named = r"\b(?:struct|class|enum)\s++(\w++)\s*+\{"
    own_types = {name for text in sources.values() for name in re.findall(named, code_of(text))}
    edited = {name: _edited(text, own_types) for name, text in sources.items()}
    return {name: text for name, text in edited.items() if text != sources[name]}


def _edited(text: str, own_types: set[str]) -> str:
    code = code_of(text)
    # An unset seed is left alone. If it changed with each game, it would pass for a good one.
    seeds = set(re.findall(r"\w+", " ".join(re.findall(_SEEDING, code))))
    in_function = [False]  # for each brace that is open
    pieces, copied, start = [], 0, 0
    for mark in re.finditer(r"[;{}]", code):
        statement, start = code[start : mark.start()], mark.end()
        if mark[0] == "{":
            header = statement[-_LONGEST:]
            is_code = in_function[-1] or bool(_OPENS_FUNCTION.search(header))
            in_function.append(is_code and not _OPENS_TYPE.search(header))
        elif mark[0] == "}":
            in_function = in_function[:-1] or [False]
        elif in_function[-1]:
            names = [name for name in _unset_in(statement.strip(), own_types) if name not in seeds]
            pieces += [text[copied:start], *(f"vegas_labs_unset({name});" for name in names)]
            copied = start
    return "".join([*pieces, text[copied:]])


def _unset_in(statement: str, own_types: set[str]) -> list[str]:
    """The variables that it declares with no value. One that is `static` starts at 0."""
    kind = re.match(rf"{_BUILT_IN}|(?:struct\s++|enum\s++)?(\w++)\s++", statement)
    if not kind or (kind[1] and kind[1] not in own_types) or len(statement) > _LONGEST:
        return []
    declarators, removed = statement[kind.end() :], 1
    while removed:  # a comma within brackets parts no two variables
        declarators, removed = re.subn(r"\([^()]*+\)|<[^<>]*+>", "=", declarators)
    names = [found[1] for found in map(_BARE.fullmatch, declarators.split(",")) if found]
    # One that is named again may be set by now, as in `int n, count = scanf("%d", &n)`.
    return [name for name in names if re.findall(r"\w+", statement).count(name) == 1]
