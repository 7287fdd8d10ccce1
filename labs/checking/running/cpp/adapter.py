"""The code that follows a student's file, through which the runtime calls its functions."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from labs.checking.languages import CPP, C, Language
from labs.checking.program import Function
from labs.checking.running.cpp import source
from labs.checking.running.cpp.source import Texts
from labs.checking.running.cpp.values import Type, why_uncallable

_ANSWERS = {"x": "Anything", "?": "Truth", "c": "Letter", "s": "Text"}  # and otherwise "Number"
_WHOLE = {"b": "char", "h": "short", "i": "int", "l": "long", "q": "long long"}
_SPELLINGS = {
    **{code: f"signed {name}" for code, name in _WHOLE.items()},
    **{code.upper(): f"unsigned {name}" for code, name in _WHOLE.items()},
    **{"f": "float", "d": "double", "c": "char"},
}
# C only warns of these, but each means that the prototype is not the one that was asked for.
_MISFITS = ("int-conversion", "incompatible-pointer-types")


class Attempt(NamedTuple):
    """One way to reach a function. It may not compile, and then it is left out."""

    number: int  # of the function, among those that the step asks for
    declarations: str
    statement: str


def attempts(functions: Sequence[Function], sources: Texts, language: Language) -> list[Attempt]:
    make = _in_c if language is C else _in_cpp
    return [
        attempt
        for number, function in enumerate(functions)
        for name in sorted({*function.spellings})  # camel case first
        if source.may_be_function(name, sources)
        for attempt in make(number, name, function, sources)
    ]


def adapted(path: str, text: str, made: Sequence[Attempt], language: Language) -> str:
    """The student's file, untouched, and then those attempts. The first that fits is used."""
    lines = [f'#include "adapter_{language.name}.h"', f'#include "{path}"']
    lines += [f"#undef {word}" for word in ("int", "long", "float", "double")]
    if language is C:
        lines += [f'#pragma GCC diagnostic error "-W{name}"' for name in _MISFITS]
        if re.search(r"\b(void|float|double)\s++main\b", source.code_of(text)):
            lines.append("char vegas_labs_has_void_main;")  # so what it returns is no status
    lines += [each.declarations for each in made]
    lines.append(
        "void vegas_labs_find(long vegas_labs_n, struct vegas_labs_function* vegas_labs_found) {"
    )
    lines += [
        f"if (vegas_labs_n == {each.number} && !vegas_labs_found->call) {each.statement}"
        for each in made
    ]
    return "\n".join([*lines, "}\n"])


def _in_cpp(number: int, name: str, function: Function, _: Texts) -> Iterator[Attempt]:
    if why_uncallable(function, CPP):  # it can still be watched
        function = Function(name, return_type="int")
    result = Type.named(function.return_type)
    answer = f"vegas_labs::{_ANSWERS.get(result.code, 'Number')}"
    answer = f"vegas_labs::List<{answer}>" if result.form == "vector" else answer
    shapes = [
        [answer, *(_cpp_argument(*each, text) for each in enumerate(function.parameter_types))]
        for text in ("Built<{}, std::string>", "Plain<{}, char*>")
    ]
    for shape in dict.fromkeys(map(", ".join, shapes)):
        yield Attempt(number, f"VEGAS_LABS_STAND_IN({name})", f"VEGAS_LABS_TRY({name}, {shape})")


def _cpp_argument(position: int, written: str, text: str) -> str:
    code, form = Type.named(written)
    item = (_SPELLINGS | {"?": "bool", "s": "std::string"})[code]
    if form == "vector":
        return f"vegas_labs::Built<{position}, std::vector<{item}>>"
    if code == "s":
        return f"vegas_labs::{text.format(position)}"
    return f"vegas_labs::Plain<{position}, {item}{'*' * (form == 'array')}>"


def _in_c(number: int, name: str, function: Function, sources: Texts) -> Iterator[Attempt]:
    defined = [each for each in source.definitions(sources) if each.name == name]
    # C would let `int f()` be called with anything.
    takes_none = function.parameters and any(not each.parameters.strip() for each in defined)
    if not takes_none and not why_uncallable(function, C):
        yield _c_call(number, name, function)
    yield Attempt(number, "", f"vegas_labs_found->address = (void*){name};")  # to count its calls


def _c_call(number: int, name: str, function: Function) -> Attempt:
    types, given = [], []
    for position, (code, form) in enumerate(map(Type.named, function.parameter_types)):
        item = (_SPELLINGS | {"?": "_Bool", "s": "char"})[code]
        is_pointer = code == "s" or form != "single"
        types.append(item + "*" * is_pointer)
        given.append(f"{'' if is_pointer else '*'}({item}*)vegas_labs_given[{position}].bytes")
    passed = [f"vegas_labs_{position}" for position in range(len(types))]
    parameters = [f"{kind} {each}" for kind, each in zip(types, passed, strict=True)] or ["void"]
    lists = ", ".join(f"({', '.join(each)})" for each in (parameters, passed, given))
    answer = _ANSWERS.get(Type.named(function.return_type).code, "Number")
    named = f"{number}_{name}, {name}"
    return Attempt(
        number, f"VEGAS_LABS_ADAPT({named}, {answer}, {lists})", f"VEGAS_LABS_TRY({named})"
    )
